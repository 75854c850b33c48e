"""What can be asked of the packer. Importing this loads no numerical library."""

from dataclasses import dataclass

EFFORTS = {"draft": 2, "normal": 24, "best": 160}
"""How many rearrangements each card tries."""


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
