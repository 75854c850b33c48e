"""Copies a one-page PDF into a reportlab canvas, through its internals."""

import io
from typing import Any

from pypdf import PdfReader, generic
from reportlab.pdfbase import pdfdoc


def add_page_as_form(canvas: Any, name: str, pdf: bytes, width: float, height: float) -> None:
    """Define a form that fills the box from (0, 0) to (width, height), with y pointing down."""
    page = PdfReader(io.BytesIO(pdf)).pages[0]
    page_width, page_height = float(page.mediabox.width), float(page.mediabox.height)
    entries = {
        "Type": pdfdoc.PDFName("XObject"),
        "Subtype": pdfdoc.PDFName("Form"),
        "BBox": pdfdoc.PDFArray([0, 0, page_width, page_height]),
        "Matrix": pdfdoc.PDFArray([width / page_width, 0, 0, -height / page_height, 0, height]),
        # Without its own resources a form stays valid, but its gradients turn black.
        "Resources": _copied(page["/Resources"], canvas._doc),
    }
    contents = page.get_contents()
    canvas._doc.addForm(name, _stream(entries, b"" if contents is None else contents.get_data()))


def _copied(source: Any, document: Any) -> Any:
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
