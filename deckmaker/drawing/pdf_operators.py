"""Paths, matrices and colours, as the operators of a PDF's content stream."""

from functools import lru_cache

from PIL import ImageColor

from deckmaker.drawing.geometry import Matrix, Path
from deckmaker.drawing.graphics import Shape

_STEPS = {"M": "%.3f %.3f m", "L": "%.3f %.3f l", "C": "%.3f %.3f " * 3 + "c", "Z": "h"}


def trace(path: Path) -> str:
    numbers = [number for _, points in path.steps for point in points for number in point]
    return " ".join([_STEPS[verb] for verb, _ in path.steps]) % tuple(numbers)


def transform(matrix: Matrix) -> str:
    return "%.6f %.6f %.6f %.6f %.4f %.4f cm" % matrix  # noqa: UP031 (twice as quick)


@lru_cache(maxsize=1024)
def colours(fill: str | None, stroke: str | None = None) -> str:
    return " ".join(
        " ".join([*(f"{level / 255:.4f}" for level in ImageColor.getrgb(colour)[:3]), operator])
        for colour, operator in ((fill, "rg"), (stroke, "RG"))
        if colour
    )


def painting(fill: str | None, stroke: str | None) -> str:
    return ("B" if stroke else "f") if fill else ("S" if stroke else "n")


def painted(shape: Shape) -> str:
    if not shape.path.steps:
        return ""
    paint = colours(shape.fill, shape.stroke)
    if shape.stroke:
        dash, ends = " ".join(f"{length:.4f}" for length in shape.dash), int(shape.rounded)
        paint += f" {shape.weight:.5f} w [{dash}] 0 d {ends} J {ends} j"
    return f"{paint} {trace(shape.path)} {painting(shape.fill, shape.stroke)}"
