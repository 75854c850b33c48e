"""A deck's picture with enough white behind it to stand on a coloured ground."""

from deckmaker.cards.back_colours import Tones
from deckmaker.drawing.caching import cached_with_art
from deckmaker.drawing.geometry import Path, Point, at, circle, polygon
from deckmaker.drawing.graphics import WHITE, Art, Group, Placed, Raster, Shape, placements
from deckmaker.drawing.pixels import rasterise

_TRACING_PIXELS = 160
_SOLID = 0.93
"""The share of its hull that a framed photo fills."""
# As shares of the cameo's radius.
_RIM, _EDGE, _ON_DISC = 0.065, 0.025, 0.86


def cameo(art: Art, centre: Point, radius: float, tones: Tones) -> Group:
    """A framed photo gets a white rim, and anything else a white disc."""
    (x, y), reach, hull = _silhouette(art)
    scale = (1 - _RIM if hull else _ON_DISC) / reach
    place = at(-scale * x, -scale * y, scale=scale)
    edge = hull.transformed(place) if hull else circle(0, 0, 1 - _RIM)
    # Drawn in hundredths, as files keep few decimals.
    edge, place = edge.transformed(at(0, 0, scale=100)), at(0, 0, scale=100) @ place
    graphics = (
        Shape(edge, None, tones.ink, 200 * (_RIM + _EDGE), rounded=True),
        Shape(edge, WHITE, WHITE, 200 * _RIM, rounded=True),
        Placed(art, place),
    )
    return Group(graphics, at(*centre, scale=radius / 100 / (1 + _EDGE)))


@cached_with_art
def _silhouette(art: Art) -> tuple[Point, float, Path | None]:
    """The centre and radius of the least circle round the ink, and a framed photo's outline."""
    import cv2
    import numpy as np

    alpha = np.asarray(rasterise(art, _TRACING_PIXELS).getchannel("A"))
    inked = alpha >= min(128, alpha.max())
    pixel = max(art.width, art.height) / _TRACING_PIXELS
    hull = cv2.convexHull(np.argwhere(inked)[:, ::-1].astype(np.float32) + 0.5)
    (x, y), radius = cv2.minEnclosingCircle(hull)
    centre, reach = (pixel * x, pixel * y), pixel * (radius + 0.5)
    has_pixels = any(isinstance(piece.art, Raster) for piece in placements([Placed(art)]))
    if not has_pixels or inked.sum() < _SOLID * cv2.contourArea(hull):
        return centre, reach, None
    if cv2.contourArea(hull) > 0.97 * np.pi * radius**2:
        return centre, reach, circle(*centre, reach)
    return centre, reach, polygon(*((x, y) for x, y in (pixel * hull[:, 0]).tolist()))
