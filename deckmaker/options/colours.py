"""The kinds of option that take colours, by name or by code."""

import re
from typing import Any

from deckmaker.errors import DeckmakerError
from deckmaker.options.kinds import Kind


class Colour(Kind):
    metavar = "COLOUR"

    def read(self, value: Any) -> str:
        from PIL import ImageColor

        text = str(value).replace(" ", "")
        try:
            channels = ImageColor.getrgb("#" * bool(re.fullmatch("[0-9a-fA-F]{6}", text)) + text)
            return "#" + bytes(channels[:3]).hex()
        except ValueError:
            raise DeckmakerError(
                f"{value!r} is not a colour. Give a name such as teal, or a code such as '#1f4e8c'."
            ) from None


class Colours(Kind):
    """Several colours. Those given by name keep it, so that messages can use it."""

    metavar = "LIST"

    def read(self, value: Any) -> tuple[str, ...]:
        """
        >>> Colours().read("Teal, light blue, rgb(255, 0, 0); 1F4E8C #abc")
        ('teal', 'lightblue', '#ff0000', '#1f4e8c', '#aabbcc')
        """
        is_list = isinstance(value, list | tuple)
        parts = value if is_list else re.split(r"[,;](?![^(]*\))|(?<=\w) +(?=#)", str(value))
        names = ["".join(str(part).lower().split()) for part in parts]
        codes = [Colour().read(str(part).strip()) for part in parts]
        return tuple(
            name if name.isalpha() and f"#{name}" != code else code
            for name, code in zip(names, codes, strict=True)
        )

    def show(self, value: Any) -> str:
        return ",".join(value)
