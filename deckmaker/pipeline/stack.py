"""Gathers the cards to print: the chosen faces, rule cards and backs, once for each set."""

from dataclasses import replace

from deckmaker.cards.back_colours import another_colour
from deckmaker.cards.backs import Back, back_art
from deckmaker.cards.faces import Artwork, Face
from deckmaker.cards.set_mark import set_mark
from deckmaker.drawing.ink import in_ink
from deckmaker.pipeline import sheet_plan
from deckmaker.pipeline.request import Request
from deckmaker.sheets.pieces import Piece, Stack
from deckmaker.typeset.twemoji import looks_like_emoji
from deckmaker.wording import in_alphabet, phrase


def back_of(design: Back, copy: int, copies: int, pile: str | None = None) -> Back:
    """The back of one pile of one set, with a colour and a badge of its own."""
    badge = " ".join(filter(None, [in_alphabet(pile or ""), str(copy) if copies > 1 else ""]))
    steps = copy - 1 + (copies if pile == "B" else 0)
    return replace(design, colour=another_colour(design.colour, steps), badge=badge)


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
        mark = set_mark(copy, back_of(design, copy, copies).colour, shape) if copies > 1 else ()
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
