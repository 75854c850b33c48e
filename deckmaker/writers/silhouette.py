"""What a Silhouette needs beside the printed sheets: their cuts, and how to set them up."""

from deckmaker.drawing.geometry import rectangle
from deckmaker.sheets.silhouette import INSET, THICKNESS, arm_length
from deckmaker.writers import STEPS, Files, Job
from deckmaker.writers.cut_paths import different_cuts, to_dxf

_STEPS = """\
Cutting these cards with a Silhouette

Print the sheets at 100% or "actual size", and measure the scale bar. They have their marks
already, so print nothing from Silhouette Studio. There, with the units set to millimetres:

1. In Preferences, Import, set DXF to open As-is. Otherwise it may be resized.
2. Open the DXF file for your sheet, from the list below.
3. In Page Setup, set the media's size and orientation to those in the list.
4. Turn on the registration marks, of the type with one square and two corners. Set
   Length {arm} mm, Thickness {thickness:g} mm, and every Inset {inset:g} mm.
5. Select everything, group it, and check that it is as large as the page. Choose Center to Page.
6. Ungroup it, and delete the green frame. That is the paper's edge, and must not be cut.
7. Put the sheet on the mat, front up and with the black square at the top left, and send.

Try the first sheet on plain paper, and measure a card ({shape}).
{folds}
{files}
"""
_FOLDS = "The box's blue lines are folds. Send by line colour, and score those or turn them off.\n"


def write(job: Job) -> Files:
    files = []
    for name, used_for, sheet in different_cuts(job.sheets):
        width, height = sheet.page.width, sheet.page.height
        # Studio places a drawing by its extent, so the frame is what keeps the cuts in place.
        yield f"{name}.dxf", to_dxf(sheet, frame=rectangle(0, 0, width, height))
        way = "landscape" if width > height else "portrait"
        files.append(f"  {name}.dxf: {used_for}, {way}, {width:g} mm wide and {height:g} mm high")
        job.notes.append(f"The {name} DXF file is for {used_for}.")
    steps = _STEPS.format(
        arm=arm_length(job.sheets, job.stack.bleed),
        thickness=THICKNESS,
        inset=INSET,
        shape=job.stack.shape,
        folds=_FOLDS if any(sheet.folds for sheet in job.sheets) else "",
        files="\n".join(files),
    )
    yield STEPS, steps.encode()
    job.notes.append(f"The file that ends in {STEPS} says how to set up Silhouette Studio.")
