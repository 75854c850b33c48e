"""What is refused before any of the user's pictures is read."""

from collections.abc import Iterable

from deckmaker.items.item import Form
from deckmaker.items.pictures.finding import PictureFile
from deckmaker.items.pictures.options import PictureOptions
from deckmaker.items.symbols import Look
from deckmaker.options import declared_options, refuse


def refuse_for_pictures(options: PictureOptions, forms: Iterable[Form], look: Look) -> None:
    """More pixels than memory holds, or the options for photos where there are none."""
    if files := [form.content for form in forms if isinstance(form.content, PictureFile)]:
        from deckmaker.items.pictures.memory import refuse_too_many_pixels

        refuse_too_many_pixels(files, look.treatment.longest_side)
    else:
        treatments = [*(option.name for option in declared_options(PictureOptions)), "ring"]
        refuse(options, treatments, "it applies to your own photos, and this deck has none.")
