"""What can be asked of the packer. Importing this loads no numerical library."""

from dataclasses import dataclass

MOST_SYMBOLS = 20
"""On one card. The search's tables have this size."""
_USUAL_COVERAGE = 0.53


@dataclass(frozen=True)
class Effort:
    hops: int
    """How many times a card of usual coverage tries to rearrange itself."""
    pixels: int
    """The side of a square drawing's mask. Partly inked pixels count whole, so finer is tighter."""
    allowance: float
    """Extra clearance for what springs yield and fields misjudge. Less means more repairs."""
    daring: float
    """The share of its ink that an early hop may lose."""

    def hops_for(self, coverage: float) -> int:
        """More for a card that promises less, since the emptiest is the one that players notice."""
        return round(self.hops * min(max(1 + (_USUAL_COVERAGE - coverage) / 0.08, 0.5), 2))


EFFORTS = {
    "draft": Effort(hops=1, pixels=160, allowance=0.1, daring=0.0),
    "normal": Effort(hops=7, pixels=352, allowance=0.04, daring=0.02),
    "best": Effort(hops=260, pixels=768, allowance=0.03, daring=0.03),
}


@dataclass(frozen=True)
class Packing:
    gap: float = 2
    """The least distance between the ink of two symbols."""
    margin: float = 3
    """The least distance from ink to the cut."""
    size_ratio: float = 2
    """The size of a card's largest symbol over that of its smallest."""
    rotation: float = 180
    """How many degrees a symbol may turn either way from upright. From 180 it turns freely."""
    effort: str = "normal"
    seed: int = 0
    footer: float = 0
    """The height, from the card's lowest point, of a strip that stays free for a label."""
    min_size: float = 0
    """The diameter that every symbol's enclosing circle should reach."""
