"""Paths, matrices and colours, as the operators of a PDF's content stream."""

from functools import lru_cache

from PIL import ImageColor

from deckmaker.drawing.geometry import Matrix, Path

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
