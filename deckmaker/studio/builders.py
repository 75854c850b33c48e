"""The downloads that any game may have."""

import zipfile
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from deckmaker.messages import DeckmakerError, mention
from deckmaker.options import options_from
from deckmaker.options.common import InLanguage
from deckmaker.pipeline.build import build
from deckmaker.pipeline.documents import build_calibration, build_handout, build_rules
from deckmaker.pipeline.vocabulary import Vocabulary
from deckmaker.printing import Handout, TwoSided, unused_for
from deckmaker.progress import Progress
from deckmaker.project import Project
from deckmaker.project.manifest import OF_ONE_PRINTING
from deckmaker.safe_write import Report
from deckmaker.studio.command import matching_command
from deckmaker.studio.design import Design
from deckmaker.studio.uploads import upload_name
from deckmaker.writers import FORMATS


def _deck(design: Design, folder: Path, progress: Progress) -> Report:
    printing = design.printing
    fills_folder = FORMATS[printing.format_for(None)].folder
    output = folder / design.kind.name if fills_folder else folder
    return build(design.game, output, printing, progress=progress)


def _project(design: Design, folder: Path, progress: Progress) -> Report:
    project = Project(design.game, design.printing, design.name, design.left_out)
    path = folder / upload_name(f"{design.name or design.kind.name}.deck".replace("/", "_"))
    notes = [
        f"A project does not hold {mention(name)}. Give it when you print."
        for name in OF_ONE_PRINTING
        if name in design.values
    ]
    try:
        project.save(path, progress=progress)
    except DeckmakerError as error:
        project.save(path, dealt=False, progress=progress)
        notes.append(f"It is unfinished, so it holds no cards yet. {error.message}")
    return Report((path,), "", tuple(notes), ())


def _unused_in_print(design: Design) -> Collection[str]:
    return unused_for(design.game, design.printing)


def _handout(design: Design, folder: Path, progress: Progress) -> Report:
    return build_handout(
        design.game, folder, options_from(Handout, design.values), progress=progress
    )


def _vocabulary(design: Design, folder: Path, progress: Progress) -> Report:
    handout = options_from(Handout, design.values)
    return build_handout(Vocabulary.of(design.game), folder, handout, progress=progress)


def _rules(design: Design, folder: Path, progress: Progress) -> Report:
    printing = design.printing
    return build_rules(design.game, folder, paper=printing.paper, title=printing.title)


def _calibration(design: Design, folder: Path, progress: Progress) -> Report:
    language = options_from(InLanguage, design.values).language
    return build_calibration(folder, options_from(TwoSided, design.values), language=language)


def _inputs(design: Design, folder: Path, progress: Progress) -> Report:
    bundle = zipped(matching_command(design).files, folder / f"{design.kind.name}-files.zip")
    return Report((bundle,), "", ("Unzip it, and run the command in the same folder.",), ())


@dataclass(frozen=True)
class Offer:
    """A button that starts a download with these choices."""

    label: str
    choices: Mapping[str, Any]
    heading: str = "For the classroom"


@dataclass(frozen=True)
class Builder:
    build: Callable[[Design, Path, Progress], Report]
    unused: Callable[[Design], Collection[str]] = lambda design: design.kind.sheet_options
    """The options of the form that this download has no use for."""
    offers: tuple[Offer, ...] = ()

    def prepared(self, design: Design, choices: dict[str, Any]) -> tuple[Design, list[str]]:
        """The design with a download's choices, and the options that it has lost as unused."""
        if "only" in choices:
            extras = {*design.printing.beyond_the_cards("pdf"), *design.kind.sheet_options}
            design = replace(
                design, values={k: design.values[k] for k in design.values.keys() - extras}
            )
        chosen = replace(design, values=design.values | choices)
        unused = [name for name in self.unused(chosen) if name in design.values]
        values = {name: design.values[name] for name in design.values if name not in unused}
        return replace(design, values=values | choices), unused


BUILDERS = {
    "deck": Builder(_deck, _unused_in_print),
    "project": Builder(_project, _unused_in_print),
    "handout": Builder(_handout),
    "vocabulary": Builder(_vocabulary),
    "rules": Builder(_rules),
    "calibration": Builder(_calibration, lambda design: ()),
    "inputs": Builder(_inputs, lambda design: ()),
}


def zipped(files: dict[str, Path], bundle: Path) -> Path:
    with zipfile.ZipFile(bundle, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, file in files.items():
            archive.write(file, name)
    return bundle
