"""Writes the cuts alone for cutting machines, as SVG and DXF, with steps for a Silhouette."""

import io
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Lock

import ezdxf
from ezdxf import path as dxf_path
from ezdxf.enums import InsertUnits
from ezdxf.filemanagement import new

from deckmaker.drawing.geometry import Matrix, Path, Point, rectangle
from deckmaker.drawing.graphics import Group, Page, Shape
from deckmaker.drawing.svg import to_svg
from deckmaker.messages import about_output, routine
from deckmaker.sheets.marks import INSET, MAT, THICKNESS, arm_length
from deckmaker.sheets.pages import Sheet
from deckmaker.writers import STEPS, Files, Job

_TOLERANCE = 0.01
"""How far the straight pieces of a DXF curve may stray from it."""
# Each layer's colour in SVG and in DXF, by the lasers' custom: red cuts and blue scores.
_LAYERS = {"cut": ("#ff0000", 1), "fold": ("#0000ff", 5), "page": ("#00ff00", 3)}
_setting_options = Lock()

_SILHOUETTE_STEPS = """\
Cutting these cards with a Silhouette

Print the sheets at 100% or "actual size", and measure the scale bar. They have their marks
already, so print nothing from Silhouette Studio. There, with the units set to millimetres:

1. In Preferences, Import, set DXF to open As-is. Otherwise it may be resized.
2. Open the DXF file for your sheet, from the list below.
3. In Page Setup, set the media's size and orientation to those in the list, and the
   cutting mat to {mat}.
4. Turn on the registration marks, of the type with one square and two corners. Set
   Length {arm} mm, Thickness {thickness:g} mm, and every Inset {inset:g} mm.
5. Select everything, group it, and check that it is as large as the page. Choose Center to Page.
6. Ungroup it, and delete the green frame. That is the paper's edge, and must not be cut.
7. Put the sheet on the mat, front up and with the black square at the top left, and send.

Try the first sheet on plain paper, and measure a card ({shape}).
{folds}
{files}
"""
_SILHOUETTE_FOLDS = (
    "The box's blue lines are folds. Send by line colour, and score those or turn them off.\n"
)


def write(job: Job) -> Files:
    for name, used_for, sheet in _different_cuts(job.sheets):
        job.notes.append(about_output(f"The {name} files, SVG and DXF, are for {used_for}."))
        yield f"{name}.svg", _svg(_layers(sheet), sheet.page, f"{job.title}: cuts for {used_for}")
        yield f"{name}.dxf", _to_dxf(sheet)


def write_for_silhouette(job: Job) -> Files:
    files = []
    for name, used_for, sheet in _different_cuts(job.sheets):
        width, height = sheet.page.width, sheet.page.height
        # Studio places a drawing by its extent, so the frame is what keeps the cuts in place.
        yield f"{name}.dxf", _to_dxf(sheet, frame=rectangle(0, 0, width, height))
        way = "landscape" if width > height else "portrait"
        files.append(f"  {name}.dxf: {used_for}, {way}, {width:g} mm wide and {height:g} mm high")
        job.notes.append(routine(f"The {name} DXF file is for {used_for}."))
    steps = _SILHOUETTE_STEPS.format(
        arm=arm_length(job.sheets, job.stack.bleed),
        thickness=THICKNESS,
        inset=INSET,
        mat=_mat(job.sheets[0].page),
        shape=job.stack.shape,
        folds=_SILHOUETTE_FOLDS if any(sheet.folds for sheet in job.sheets) else "",
        files="\n".join(files),
    )
    yield STEPS, steps.encode()
    job.notes.append(
        about_output(f"The file that ends in {STEPS} says how to set up Silhouette Studio.")
    )


def _mat(page: Page) -> str:
    is_long = round(max(page.width, page.height), 1) > MAT.width
    return "12 x 24 in, as the usual one is too short" if is_long else "12 x 12 in"


def _different_cuts(sheets: Sequence[Sheet]) -> Iterator[tuple[str, str, Sheet]]:
    """For each way that sheets are cut: a name, which sheets those are, and the first of them."""
    alike: dict[tuple[Path, ...], list[Sheet]] = defaultdict(list)
    for sheet in sheets:
        if sheet.cuts:
            alike[sheet.cuts].append(sheet)
    for first, *rest in alike.values():
        used_for = (
            f"sheets {first.number} to {rest[-1].number}" if rest else f"sheet {first.number}"
        )
        yield f"cut-{first.number:02}", used_for, first


def _svg(layers: dict[str, tuple[Path, ...]], page: Page, title: str) -> bytes:
    groups = tuple(
        Group(tuple(Shape(path, None, _LAYERS[name][0], 0.1) for path in paths), layer=name)
        for name, paths in layers.items()
        if paths
    )
    return to_svg(Page(page.width, page.height, groups), title).encode()


def _layers(sheet: Sheet) -> dict[str, tuple[Path, ...]]:
    return {"cut": tuple(_each_edge_once(sheet.cuts)), "fold": sheet.folds}


def _each_edge_once(outlines: Sequence[Path]) -> Iterator[Path]:
    """Drops the repeats of edges that cards share, which a second pass would fray or burn."""
    done: set[frozenset[Point]] = set()
    for outline in outlines:
        (_, (start,)), *rest = outline.steps
        here, steps, is_whole = start, [outline.steps[0]], True
        for verb, points in rest:
            end = points[-1] if points else start
            # The odd offset keeps round lengths away from where rounding could go either way.
            edge = frozenset((round(x + 1e-5, 3), round(y + 1e-5, 3)) for x, y in (here, end))
            if verb == "C":
                steps.append((verb, points))
            elif edge in done and len(edge) == 2:
                steps.append(("M", (end,)))
                is_whole = False
            elif len(edge) == 2:
                steps.append(("L", (end,)))
                done.add(edge)
            here = end
        yield from [outline] if is_whole else (p for p in Path(tuple(steps)).parts if p.steps[1:])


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
def _to_dxf(sheet: Sheet, frame: Path | None = None) -> bytes:
    layers = _layers(sheet) | ({"page": (frame,)} if frame else {})
    drawing = new("R2000", units=InsertUnits.Millimeters)
    space, y_up = drawing.modelspace(), Matrix(d=-1, f=sheet.page.height)
    for name, paths in layers.items():
        drawing.layers.add(name, color=_LAYERS[name][1])
        # Not every program looks up a layer's colour.
        look = {"layer": name, "color": _LAYERS[name][1]}
        for path in (path.transformed(y_up) for path in paths):
            if _is_circle(path):
                left, top, right, bottom = path.bounds
                centre = (left + right) / 2, (top + bottom) / 2
                space.add_circle(centre, (right - left) / 2, dxfattribs=look)
            else:
                curve = _as_dxf(path)
                points = [(p.x, p.y) for p in curve.flattening(_TOLERANCE)]
                corners = points[:-1] if curve.is_closed else points
                space.add_lwpolyline(corners, close=curve.is_closed, dxfattribs=look)
    drawing.write(text := io.StringIO())
    return text.getvalue().encode()


def _is_circle(path: Path) -> bool:
    """Whether the path is a circle, which cuts more smoothly as one than as short lines."""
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
