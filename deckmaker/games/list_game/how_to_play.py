"""A list game's rules, from the catalogue that has its name, as cards and as a sheet."""

from deckmaker.cards.faces import Face
from deckmaker.cards.miniature import card_box
from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.graphics import Page
from deckmaker.games.list_game import ListGame
from deckmaker.handouts.rule_cards import lay_out_cards
from deckmaker.handouts.rule_sheet import Band, RuleSheet, lay_out_sheet
from deckmaker.handouts.rule_text import Paragraph, Section, section
from deckmaker.items.symbols import credits
from deckmaker.progress import unreported
from deckmaker.typeset.boxes import row
from deckmaker.units import Size
from deckmaker.wording import wording

_EXAMPLE_SIDE = 78.0


def rule_cards(game: ListGame, shape: CardShape) -> list[Face]:
    return lay_out_cards([section(wording(game.name)["idea"]), _usual_way(game)], shape)


def rule_sheet(game: ListGame, paper: Size, title: str | None) -> Page:
    words, shape, cards = wording(game.name), game.card_shape(), game.example_cards()
    artwork = game.draw(cards, shape, unreported)
    faces = [artwork.faces[card.number] for card in cards]
    if artwork.backs:
        faces = [faces[0], artwork.backs[cards[0].number]]
    figure = row(*(card_box(face, shape, _EXAMPLE_SIDE) for face in faces), gap=4)
    idea = Section(None, (*section(words["idea"]).blocks, figure, Paragraph(words["example"])))
    others = [[section(way)] for way in words["ways"][1:]]
    bands = [Band([[idea]]), Band([[_usual_way(game)]]), Band(others, words["more"])]
    credit = credits(symbol for symbols in game.selection().by_item for symbol in symbols)
    small_print = [Paragraph("{credit}", {"credit": credit})] if credit else []
    title = title or words["idea"]["heading"]
    return lay_out_sheet(RuleSheet(title, words["tagline"], bands, small_print), paper)


def _usual_way(game: ListGame) -> Section:
    words = wording(game.name)
    further = (Paragraph(words[key]) for key in game.further_rules())
    return section(words["ways"][0]).followed_by(*further)
