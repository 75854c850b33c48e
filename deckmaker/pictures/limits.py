"""How much deckmaker takes on, and how it says that one picture cannot be used."""

MEGABYTE = 1_000_000

MOST_FILES = 20_000
MOST_FILE_BYTES = 200 * MEGABYTE
MOST_UNZIPPED_BYTES = 20_000 * MEGABYTE

MOST_PIXELS = 70_000_000
MOST_JPEG_PIXELS = 210_000_000
"""A JPEG can be decoded at an eighth of its size, so it needs far less memory."""


class UnusableError(Exception):
    """What is wrong with a picture and the way out, worded to follow the picture's name."""


def damaged(detail: str) -> UnusableError:
    return UnusableError(f"is damaged ({detail}). Save or copy it again.")


def unsupported(form: str) -> UnusableError:
    return UnusableError(f"is in an unsupported form ({form}). Save it as an ordinary PNG or JPEG.")


def blank() -> UnusableError:
    return UnusableError("is blank: wholly white or transparent. Use one that shows on white.")


def check_bytes(size: int, most: int) -> None:
    if size > most:
        raise UnusableError(f"is over the limit of {most // MEGABYTE} MB. Save a smaller copy.")
