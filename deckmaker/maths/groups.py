"""The two non-commutative groups of order 8, each written as ±1, ±a, ±b, ±ab."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SignedGroup:
    """The group with a² = −1, ba = −ab and b² = ±1.

    Units are numbered 0 to 3 for 1, a, b, ab: bit 0 says whether a is a factor, bit 1 whether b is.
    """

    units: tuple[str, str, str, str]
    b_squared: int

    def multiply(self, left: int, right: int) -> tuple[int, int]:
        """The sign and unit of a product.

        >>> GROUPS["quaternion"].multiply(2, 1)  # ji = −k
        (-1, 3)
        """
        sign = 1
        if left & 2 and right & 1:  # an a moves left past a b
            sign = -sign
        if left & right & 1:
            sign = -sign
        if left & right & 2:
            sign *= self.b_squared
        return sign, left ^ right


GROUPS = {
    "quaternion": SignedGroup(("1", "i", "j", "k"), b_squared=-1),
    # r is a quarter turn of a square, s a reflection, and the half turn r² serves as −1.
    "dihedral": SignedGroup(("1", "r", "s", "rs"), b_squared=1),
}
