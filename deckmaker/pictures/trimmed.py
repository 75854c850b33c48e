"""The mark on a picture that holds only what a deck printed of it, and is not framed again."""

import io
import re
from dataclasses import dataclass

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from deckmaker.pictures.decoding import Window

_SHARE = r" -?\d\.\d{1,20}"
_MARK = re.compile(
    rf"deckmaker trimmed (circle|oval|square|rounded|whole|cut-out|sticker)((?:(?:{_SHARE}){{4}})*)"
)


@dataclass(frozen=True)
class Trimmed:
    shape: str
    """A frame's, "cut-out" or "sticker"."""
    faces: tuple[Window, ...] = ()
    """Those that were found in the whole photo, and decide where it lies on a back."""

    @classmethod
    def of(cls, stored: Image.Image) -> "Trimmed | None":
        comment = stored.info.get("comment")
        text = comment.decode("latin-1") if isinstance(comment, bytes) else str(comment)
        if not (match := _MARK.fullmatch(text)):
            return None
        shares = iter(map(float, match[2].split()))
        return cls(match[1], tuple(zip(shares, shares, shares, shares, strict=True)))

    def file(self, image: Image.Image) -> tuple[str, bytes]:
        """The format and the contents of a file that bears this mark."""
        shares = (f"{share:.17f}" for face in self.faces for share in face)
        comment, file = " ".join(["deckmaker trimmed", self.shape, *shares]), io.BytesIO()
        if self.shape not in ("cut-out", "sticker"):
            image.convert("RGB").save(file, "jpeg", quality=95, subsampling=0, comment=comment)
            return "jpeg", file.getvalue()
        (notes := PngInfo()).add_text("comment", comment)
        image.save(file, "png", pnginfo=notes)
        return "png", file.getvalue()
