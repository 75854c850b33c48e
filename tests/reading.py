"""Reads output files back, with none of the code that wrote them."""

import json
from pathlib import Path
from xml.etree import ElementTree

import cv2
import numpy as np
import pypdfium2

MM = 72 / 25.4


def as_array(image, dtype=np.uint8):
    """Rows, columns and channels. Each channel is one block, which makes `min(axis=2)` fast."""
    return np.stack(image.split(), dtype=dtype).transpose(1, 2, 0)


def near(image, colour, within):
    """Where red, green and blue each differ from the colour's by less than that."""
    channels = np.moveaxis(np.asarray(image), 2, 0)
    close = [(channels[n] > c - within) & (channels[n] < c + within) for n, c in enumerate(colour)]
    return close[0] & close[1] & close[2]


def filled(mask):
    """With its holes filled."""
    outside = np.pad(mask, 1).astype(np.uint8, order="C")
    cv2.floodFill(outside, None, (0, 0), 2)
    return outside[1:-1, 1:-1] != 2


def depths(mask):
    """Each pixel's distance from the nearest one outside the mask."""
    return cv2.distanceTransform(mask.astype(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)


def pixels(pdf, page=0, per_mm=10):
    """A page as an RGB array. The scale is a hair short, because pdfium rounds the size up."""
    with pypdfium2.PdfDocument(pdf) as document:
        return _pixels(document[page], per_mm)


def pixels_of_pages(pdf, per_mm):
    with pypdfium2.PdfDocument(pdf) as document:
        return [_pixels(page, per_mm) for page in document]


def _pixels(page, per_mm):
    bitmap = page.render(scale=per_mm / MM * (1 - 1e-6))
    blue, green, red, *_ = cv2.split(bitmap.to_numpy())
    return np.stack([red, green, blue]).transpose(1, 2, 0)


def texts(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [page.get_textpage().get_text_bounded() for page in document]


def text_on(pdf, page):
    with pypdfium2.PdfDocument(pdf) as document:
        return document[page].get_textpage().get_text_bounded()


def page_sizes(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        sizes = map(document.get_page_size, range(len(document)))
        return [tuple(round(side / MM, 1) for side in size) for size in sizes]


def cards_on(pdf, page=0, per_mm=20, smallest=24):
    """Left, top, width and height in mm of each area that cut lines close in, in reading order."""
    with pypdfium2.PdfDocument(pdf) as document:
        grey = document[page].render(scale=per_mm / MM * (1 - 1e-6), grayscale=True)
        ink = np.pad(grey.to_numpy() <= 215, 1, constant_values=True).view(np.uint8)
    # An area of paper is a hole in the ink, whose outline runs a pixel outside it.
    outlines, (links,) = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    holes = [line for line, (*_, parent) in zip(outlines, links, strict=True) if parent >= 0]
    areas = (np.reshape(list(map(cv2.boundingRect, holes)), (-1, 4)) - (0, 0, 2, 2)) / per_mm
    boxes = [tuple(box) for box in areas.tolist() if box[0] > 0 and min(box[2:]) > smallest]

    def holds(outer, inner):
        return outer != inner and all(
            outer[n] <= inner[n] and inner[n] + inner[n + 2] <= outer[n] + outer[n + 2]
            for n in (0, 1)
        )

    cards = [box for box in boxes if not any(holds(other, box) for other in boxes)]
    return sorted(cards, key=lambda box: (round(box[1]), box[0]))


def svg_symbols(folder):
    """The names of the symbols on each card, in the order of the files' names."""
    return [
        [e.get("data-symbol") for e in ElementTree.parse(file).iter() if e.get("data-symbol")]
        for file in sorted(Path(folder).glob("*.svg"))
    ]


def deck_json(path):
    return json.loads(Path(path).read_text(encoding="utf-8"))
