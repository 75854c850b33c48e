"""The cuts alone, for cutting machines: an SVG and a DXF for each different sheet."""

import io
import math
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

import ezdxf
from ezdxf import path as dxf_path
from ezdxf.enums import InsertUnits
from ezdxf.filemanagement import new

from deckmaker.drawing.geometry import Matrix, Path
from deckmaker.drawing.graphics import Group, Page, Shape
from deckmaker.drawing.svg import to_svg
from deckmaker.sheets.pieces import Sheet
from deckmaker.writers import Files, Job

_TOLERANCE = 0.01
"""How far the straight pieces of a DXF curve may stray from it."""
# Each layer's colour in SVG and in DXF, by the lasers' custom: red cuts and blue scores.
_LAYERS = {"cut": ("#ff0000", 1), "fold": ("#0000ff", 5)}
_setting_options = Lock()


def write(job: Job) -> Files:
    alike: dict[tuple[Path, ...], list[Sheet]] = defaultdict(list)
    for sheet in job.sheets:
        if sheet.cuts:
            alike[sheet.cuts].append(sheet)
    for first, *rest in alike.values():
        layers = dict(zip(_LAYERS, (first.cuts, first.folds), strict=True))
        name = f"cut-{first.number:02}"
        used_for = (
            f"sheets {first.number} to {rest[-1].number}" if rest else f"sheet {first.number}"
        )
        job.notes.append(f"The {name} files, SVG and DXF, are for {used_for}.")
        yield f"{name}.svg", _svg(layers, first.page, f"{job.title}: cuts for {used_for}")
        yield f"{name}.dxf", _dxf(layers, first.page)


def _svg(layers: dict[str, tuple[Path, ...]], page: Page, title: str) -> bytes:
    groups = tuple(
        Group(tuple(Shape(path, None, _LAYERS[name][0], 0.1) for path in paths), layer=name)
        for name, paths in layers.items()
        if paths
    )
    return to_svg(Page(page.width, page.height, groups), title).encode()


@contextmanager
def _reproducible() -> Iterator[None]:
    """Leave out the time and random identifiers. ezdxf has only a global switch for that."""
    options = ezdxf.options  # type: ignore[attr-defined]
    with _setting_options:
        before = options.write_fixed_meta_data_for_testing
        options.write_fixed_meta_data_for_testing = True
        try:
            yield
        finally:
            options.write_fixed_meta_data_for_testing = before


@_reproducible()
def _dxf(layers: dict[str, tuple[Path, ...]], page: Page) -> bytes:
    drawing = new("R2000", units=InsertUnits.Millimeters)
    space, y_up = drawing.modelspace(), Matrix(d=-1, f=page.height)
    for name, paths in layers.items():
        drawing.layers.add(name, color=_LAYERS[name][1])
        for path in (path.transformed(y_up) for path in paths):
            if _is_circle(path):
                left, top, right, bottom = path.bounds
                centre = (left + right) / 2, (top + bottom) / 2
                space.add_circle(centre, (right - left) / 2, dxfattribs={"layer": name})
            else:
                curve = _as_dxf(path)
                points = [(p.x, p.y) for p in curve.flattening(_TOLERANCE)]
                corners = points[:-1] if curve.is_closed else points
                space.add_lwpolyline(corners, close=curve.is_closed, dxfattribs={"layer": name})
    drawing.write(text := io.StringIO())
    return text.getvalue().encode()


def _is_circle(path: Path) -> bool:
    """A true circle cuts more smoothly than many short lines."""
    left, top, right, bottom = path.bounds
    only_curves = [verb for verb, _ in path.steps] == ["M", *"C" * 8, "Z"]
    return only_curves and math.isclose(right - left, bottom - top)


def _as_dxf(path: Path) -> dxf_path.Path:
    (_, (start,)), *steps = path.steps
    result = dxf_path.Path(start)
    for verb, points in steps:
        if verb == "C":
            result.curve4_to(points[2], points[0], points[1])
        elif not result.end.isclose(end := points[0] if points else start):
            result.line_to(end)
    return result
