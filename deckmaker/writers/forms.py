"""Puts drawings into a reportlab canvas as forms, through its internals."""

import io
from typing import Any

from reportlab.pdfbase import pdfdoc

from deckmaker.drawing.pdf_shapes import PlainShapes

_FORM = {"Type": pdfdoc.PDFName("XObject"), "Subtype": pdfdoc.PDFName("Form")}


def add_shapes_as_form(
    canvas: Any, name: str, shapes: PlainShapes, width: float, height: float
) -> None:
    states = {
        state: pdfdoc.PDFDictionary({"ca": opacity, "CA": opacity})
        for state, opacity in shapes.opacities.items()
    }
    entries = {
        "BBox": pdfdoc.PDFArray([0, 0, width, height]),
        "Resources": pdfdoc.PDFDictionary({"ExtGState": pdfdoc.PDFDictionary(states)}),
    }
    canvas._doc.addForm(name, _stream(_FORM | entries, shapes.operators.encode()))


def add_page_as_form(canvas: Any, name: str, pdf: bytes, width: float, height: float) -> None:
    """Define a form that fills the box from (0, 0) to (width, height), with y pointing down."""
    from pypdf import PdfReader  # Slow to load, and most decks do without.

    page = PdfReader(io.BytesIO(pdf)).pages[0]
    page_width, page_height = float(page.mediabox.width), float(page.mediabox.height)
    entries = {
        "BBox": pdfdoc.PDFArray([0, 0, page_width, page_height]),
        "Matrix": pdfdoc.PDFArray([width / page_width, 0, 0, -height / page_height, 0, height]),
        # Without its own resources a form stays valid, but its gradients turn black.
        "Resources": _copied(page["/Resources"], canvas._doc),
    }
    contents = page.get_contents()
    data = b"" if contents is None else contents.get_data()
    canvas._doc.addForm(name, _stream(_FORM | entries, data))


def _copied(source: Any, document: Any) -> Any:
    from pypdf import generic

    source = source.get_object()
    if isinstance(source, generic.ArrayObject):
        return pdfdoc.PDFArray([_copied(member, document) for member in source])
    if not isinstance(source, generic.DictionaryObject):
        source.write_to_stream(written := io.BytesIO())
        return written.getvalue()
    entries = {
        key[1:]: _copied(value, document)
        for key, value in source.items()
        if key not in ("/Length", "/Filter", "/DecodeParms")
    }
    if isinstance(source, generic.StreamObject):
        return document.Reference(_stream(entries, source.get_data()))
    return pdfdoc.PDFDictionary(entries)


def _stream(entries: dict[str, Any], data: bytes) -> Any:
    return pdfdoc.PDFStream(pdfdoc.PDFDictionary(entries), data, filters=[pdfdoc.PDFZCompress])
