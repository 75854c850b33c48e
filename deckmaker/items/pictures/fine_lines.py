"""A drawing made only of fine lines gets bolder ones, which still show at a symbol's size."""

import numpy as np
from PIL import Image, ImageOps

from deckmaker.drawing.pixels import on_white
from deckmaker.items.pictures import content

_FINE = 0.007
"""As a share of the picture's longer side: 0.14 mm on a symbol of 20 mm."""
_BOLD = 0.013
_MOST_COVER = 0.16
"""Lines that would cover more of the picture than this run together."""


def is_sparse(image: Image.Image) -> bool:
    """Whether there is so little ink that it could all be fine lines."""
    glance = image.resize((64, 64), Image.Resampling.NEAREST)
    return bool(content.darkest_channel(on_white(glance)).mean() > 255 * (1 - _MOST_COVER / 2))


def emboldened(image: Image.Image) -> Image.Image | None:
    """None if the picture's lines will do as they are."""
    if not is_sparse(image):
        return None
    darkness = 1 - content.darkest_channel(on_white(image)).astype(np.float32) / 255
    # A line has two edges, so its width is its ink over half of all the steps in darkness.
    steps = np.hypot(np.diff(darkness, axis=0)[:, 1:], np.diff(darkness, axis=1)[1:]).sum()
    if not steps or not (inked := darkness[darkness > 0.08]).size:
        return None
    width, side = 2 * darkness.sum() / steps, max(image.size)
    wanted = min(_BOLD * side, width * _MOST_COVER * darkness.size / inked.size)
    reach = round((wanted - width) / 2)
    if width >= _FINE * side or reach < 1:
        return None
    from deckmaker.items.pictures import regions  # Large, and most decks do without.

    image = ImageOps.expand(image.convert("RGBA"), reach)
    ink = regions.highest(255 - np.asarray(on_white(image), np.float32), reach)
    # Scaling down has paled the finest lines, and pencil was pale to begin with.
    ink *= np.clip(0.85 / np.percentile(inked, 90), 1, 4)
    bold = Image.fromarray((255 - regions.blurred(ink, 0.7)).clip(0, 255).astype(np.uint8))
    alpha = regions.highest(np.asarray(image.getchannel("A"), np.float32), reach)
    bold.putalpha(Image.fromarray(np.where(alpha > 20, 255, 0).astype(np.uint8)))
    return bold
