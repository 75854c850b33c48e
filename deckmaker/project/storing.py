"""A project becomes its files."""

from dataclasses import replace

from deckmaker.cards.layouts import layouts_to_records
from deckmaker.games.game import Game, Sources
from deckmaker.options import file_options
from deckmaker.pipeline.job import assemble
from deckmaker.pipeline.request import resolve_request
from deckmaker.printing import Printing
from deckmaker.progress import Progress
from deckmaker.project import Project
from deckmaker.project.archive import MANIFEST, Files
from deckmaker.project.deals import deal_record
from deckmaker.project.items import item_records, rows_of
from deckmaker.project.manifest import OF_ONE_PRINTING, Table, write_manifest
from deckmaker.project.option_values import option_records
from deckmaker.project.overriding import overridden, source_options
from deckmaker.project.store import Store
from deckmaker.typeset.kept_fonts import Notes, noting
from deckmaker.units import photo_pixels


def stored(project: Project, progress: Progress, *, dealt: bool = True) -> tuple[Files, Sources]:
    """The files, and what there is to say of those that they were made from."""
    game, printing, lettering = project.game, project.printing, Notes()
    made, sources = game, Sources(named=game.enclosed or {})
    if dealt:
        with game.in_force(), noting(lettering):
            made = _rehearsed(game, printing, progress)
        sources = made.sources()
    rows = rows_of(made, sources.items if dealt else None)
    forms = [form for row in (*rows, *(row for _, row in project.left_out)) for form in row]
    pixels = photo_pixels(max(made.card_shape().size))
    store = Store(pixels, lettering, (text for form in forms for text in (form.name, form.label)))
    values: Table = {
        "game": game.name,
        "name": project.name,
        "options": option_records(game, source_options(type(game)), store),
        "printing": {"paper": printing.paper} | option_records(printing, OF_ONE_PRINTING, store),
        "items": item_records(rows, project.left_out, store, progress),
        "pictures": {name: store.picture(file) for name, file in sources.named.items()},
        "fonts": [
            {"file": store.font(font.path), "weight": font.weight}
            | ({"family": font.family, "italic": font.italic} if font.family else {})
            for font in sorted(lettering.fonts)
        ],
    }
    if dealt and not _is_dealt_by_a_file(game):
        values["deal"] = deal_record(made, rows)
        numbers = {card.number for card in made.deal().cards}
        layouts = [layout for layout in made.layouts if layout.number in numbers]
        values["layouts"] = layouts_to_records(layouts)
    return {MANIFEST: write_manifest(values), **store.files}, sources


def _rehearsed(game: Game, printing: Printing, progress: Progress) -> Game:
    """The game laid out, once all of it has been drawn to see that it prints, and in what fonts."""
    printing = overridden(game, replace(printing, only=None, format=None), {})
    # A copy reads its symbols anew, so that their letters are noted.
    request = resolve_request(replace(game), printing, printing.format_for(None), progress)
    request = replace(request, game=request.game.laid_out(progress))
    assemble(request, request.game.draw(request.cards, request.safe_shape, progress), progress)
    return request.game


def _is_dealt_by_a_file(game: Game) -> bool:
    """Such a file is the deal, and editing it changes the cards."""
    return any(getattr(game, n) for n in file_options(type(game)) if n in game.dealing_options)
