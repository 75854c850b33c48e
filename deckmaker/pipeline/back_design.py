"""The look of backs and box, from the options and the deck's artwork."""

from dataclasses import replace
from pathlib import Path

from deckmaker.cards.backs import Back
from deckmaker.cards.faces import Artwork
from deckmaker.drawing.graphics import Placed, Raster, placements
from deckmaker.drawing.pixels import on_white, rasterise
from deckmaker.errors import mention
from deckmaker.games.game import Game
from deckmaker.options import refusal
from deckmaker.pipeline.options import Printing
from deckmaker.units import photo_pixels

_MOST_BACK_PIXELS = 4000
"""Along its longer side. A PDF keeps no more of any picture."""
_FACE_FINDING_PIXELS = 1280


def back_design(game: Game, printing: Printing, artwork: Artwork) -> Back:
    back = Back(
        game.back_art,
        printing.back_colour or game.colour,
        printing.title or "",
        light=game.ink == "outline",
        dedication=printing.dedication or "",
    )
    if printing.back_style == "pictures":
        if not artwork.pictures:
            raise refusal(
                "back_style",
                f"this deck has no pictures to show. For one of your own, use "
                f"{mention('back_image')}.",
            )
        return replace(back, pictures=artwork.pictures)
    return _with_image(back, game, Path(printing.back_image)) if printing.back_image else back


def _with_image(back: Back, game: Game, path: Path) -> Back:
    from deckmaker.items.pictures.faces import find_faces
    from deckmaker.items.pictures.finding import picture_file
    from deckmaker.items.pictures.picture import Treatment
    from deckmaker.items.pictures.reading import read_pictures

    # A wide photo that covers a tall card needs more pixels than the card is long.
    side = min(photo_pixels(2 * max(game.card_shape().size)), _MOST_BACK_PIXELS)
    files, treatment = [picture_file(path.expanduser())], Treatment(ink=game.ink, longest_side=side)
    (picture,) = read_pictures(files, treatment)
    if not picture.is_photo:
        return replace(back, picture=picture.art)
    if not picture.frame:
        # A portrait against a pale wall was cut out, and a back wants the wall too.
        (picture,) = read_pictures(files, replace(treatment, background="keep"))
    # Without its frame, whose round corners would show on the card.
    pieces = (piece.art for piece in placements([Placed(picture.art)]))
    photo = next((art for art in pieces if isinstance(art, Raster)), picture.art)
    pixels = min(_FACE_FINDING_PIXELS, round(max(photo.width, photo.height)))
    faces = find_faces(on_white(rasterise(photo, pixels)))
    return replace(back, picture=photo, cover=True, faces=faces)
