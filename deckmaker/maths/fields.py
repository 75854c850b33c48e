"""Finite fields, built as polynomials over the integers mod a prime."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product

Element = tuple[int, ...]
"""A polynomial's coefficients, constant term first."""


def prime_power(number: int) -> tuple[int, int] | None:
    """The prime p and exponent k with pᵏ = number, if there are any.

    >>> prime_power(8), prime_power(6)
    ((2, 3), None)
    """
    prime = next((p for p in range(2, number + 1) if number % p == 0), None)
    if prime is None:
        return None
    return next(((prime, k) for k in range(1, number) if prime**k == number), None)


@dataclass(frozen=True)
class Field:
    """GF(pᵏ), with `powers` listing 1, g, g², … for a primitive element g."""

    characteristic: int
    powers: tuple[Element, ...]

    @property
    def zero(self) -> Element:
        return (0,) * len(self.powers[0])

    def add(self, left: Element, right: Element) -> Element:
        return tuple((a + b) % self.characteristic for a, b in zip(left, right, strict=True))

    def multiply(self, left: Element, right: Element) -> Element:
        if self.zero in (left, right):
            return self.zero
        return self.power(self.logarithm[left] + self.logarithm[right])

    def power(self, exponent: int) -> Element:
        """g to that exponent."""
        return self.powers[exponent % len(self.powers)]

    @cached_property
    def logarithm(self) -> dict[Element, int]:
        return {element: exponent for exponent, element in enumerate(self.powers)}


@cache
def finite_field(size: int) -> Field:
    """The field with that many elements.

    Each rule xᵏ = (a polynomial of lower degree) is tried until the powers of x run through every
    nonzero polynomial. All of them are then invertible, so they form a field, and x is primitive.
    """
    factors = prime_power(size)
    if factors is None:
        raise ValueError(f"No field has {size} elements.")
    prime, degree = factors
    rules = (rule for rule in product(range(prime), repeat=degree) if rule[0])
    cycles = (_powers_of_x(rule, prime) for rule in rules)
    return Field(prime, next(cycle for cycle in cycles if len(cycle) == size - 1))


def _powers_of_x(rule: Element, prime: int) -> tuple[Element, ...]:
    one = (1,) + (0,) * (len(rule) - 1)
    powers = [one]
    while True:
        *shifted, overflow = 0, *powers[-1]
        following = tuple((a + overflow * b) % prime for a, b in zip(shifted, rule, strict=True))
        if following == one:
            return tuple(powers)
        powers.append(following)
