"""Gathers the cards to print: the chosen faces, rule cards and backs, once for each set."""

import colorsys
from dataclasses import replace

from deckmaker.cards.backs import Back, back_art
from deckmaker.cards.faces import Artwork, Face
from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import rectangle
from deckmaker.drawing.glyphs import CAP_HEIGHT
from deckmaker.drawing.graphics import WHITE, Shape, Text
from deckmaker.drawing.ink import in_ink
from deckmaker.pipeline import sheet_plan
from deckmaker.pipeline.request import Request
from deckmaker.sheets.pieces import Piece, Stack
from deckmaker.typeset.lettering import lettered, lettered_width
from deckmaker.typeset.twemoji import looks_like_emoji
from deckmaker.wording import in_alphabet, phrase

_GOLDEN_TURN = 0.381966
"""Steps of this share of the colour wheel keep any number of hues well apart."""


def back_of(design: Back, copy: int, copies: int, pile: str | None = None) -> Back:
    """The back of one pile of one set, with a colour and a badge of its own."""
    badge = " ".join(filter(None, [in_alphabet(pile or ""), str(copy) if copies > 1 else ""]))
    steps = copy - 1 + (copies if pile == "B" else 0)
    return replace(design, colour=_turned(design.colour, steps), badge=badge)


def stack(request: Request, artwork: Artwork, design: Back) -> Stack:
    game, with_backs, copies = request.game, request.with_backs, request.printing.copies
    shape, bleed = game.card_shape(), sheet_plan.bleed(request.printing, request.plan)
    fronts = [
        (f"{card.number:03}", artwork.faces[card.number], card.pile) for card in request.cards
    ]
    fronts += [(f"rules-{n}", face, None) for n, face in enumerate(request.rule_cards, 1)]
    own = {f"{number:03}": face for number, face in artwork.backs.items()}
    pieces, backs = [], dict[str, Face]()
    for copy in range(1, copies + 1):
        prefix = f"set{copy:02}-" if copies > 1 else ""
        mark = _set_mark(copy, back_of(design, copy, copies).colour, shape) if copies > 1 else ()
        for name, face, pile in fronts:
            back = "-".join(filter(None, [f"{prefix}back", pile])) if with_backs else None
            if name in own:
                back = f"{name}-back"
                backs[back] = in_ink(own[name], game.ink) if copy == 1 else backs[back]
            elif back and back not in backs:
                art = back_art(back_of(design, copy, copies, pile), shape, bleed)
                backs[back] = in_ink(art, game.ink)
            pieces.append(Piece(prefix + name, in_ink(face + mark, game.ink), back, name in own))
    has_emoji = looks_like_emoji(design.title + design.dedication)
    credit = phrase("credits", "twemoji") if has_emoji else artwork.credit
    return Stack(shape, tuple(pieces), backs, bleed, credit, artwork.bleeds)


def _turned(colour: str, steps: int) -> str:
    if not steps:
        return colour
    hue, lightness, saturation = colorsys.rgb_to_hls(*(n / 255 for n in bytes.fromhex(colour[1:])))
    # Black, white and grey have no hue to turn, and a third way to differ helps a large class.
    lightness = min(max(lightness, 0.28), 0.4) + 0.05 * (steps % 3 - 1)
    turned = colorsys.hls_to_rgb((hue + steps * _GOLDEN_TURN) % 1, lightness, max(saturation, 0.6))
    return "#" + bytes(round(255 * channel) for channel in turned).hex()


def _set_mark(copy: int, colour: str, shape: CardShape) -> Face:
    """A tiny label in the clear edge at the foot of the card, so the face stays as it was."""
    text, size, height = phrase("deck", "set_mark", number=copy), 1.75, 1.7
    width, middle = lettered_width(text, size, "bold") + height, shape.height / 2
    while shape.depth((width / 2 - height / 2, middle)) < 1.9:
        middle -= 0.05
    pill = rectangle(-width / 2, middle - height / 2, width, height, height / 2)
    baseline = middle + CAP_HEIGHT * size / 2
    return Shape(pill, colour), lettered(Text(text, 0, baseline, size, "bold", WHITE, "middle"))
