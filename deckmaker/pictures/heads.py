"""How much room a head takes around the face that was found in it."""

_Box = tuple[float, float, float, float]

# Left, top, right and bottom, in widths of the face from its middle.
HEAD: _Box = (-0.82, -1.12, 0.82, 0.86)
"""With hair, ears and chin."""
CLOSE_HEAD: _Box = (-0.64, -0.92, 0.64, 0.7)
"""The same with nothing to spare, for one sitter who nearly fills the picture."""
PORTRAIT: _Box = (-1.35, -1.3, 1.35, 1.4)
"""Head and shoulders."""


def around(face: _Box, size: tuple[float, float], reach: _Box, margin: float = 0) -> _Box:
    """A box in the units of `size`, cut off `margin` faces from the picture's edges.

    >>> around((0.25, 0.25, 0.5, 0.75), (400, 200), (-1, -2, 1, 0.5))
    (50.0, 0.0, 250.0, 150.0)
    """
    width = (face[2] - face[0]) * size[0]
    middle = (face[0] + face[2]) / 2 * size[0], (face[1] + face[3]) / 2 * size[1]
    spare = float(margin * width)
    left, top, right, bottom = (
        min(max(centre + width * way, spare), side - spare)
        for centre, way, side in zip(middle * 2, reach, size * 2, strict=True)
    )
    return left, top, right, bottom
