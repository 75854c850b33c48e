import io
from pathlib import Path
from urllib.parse import quote

import pytest
from PIL import Image, PngImagePlugin

from deckmaker.pictures.decoding import decode

PAGE = '<svg xmlns="http://www.w3.org/2000/svg" width="63mm" height="88mm" viewBox="0 0 100 140">'
DISC = '<circle cx="50" cy="50" r="35" fill="red" filter="url(#f)"/>'
SLOW = f'{PAGE}<filter id="f"><feMorphology radius="10"/></filter>{DISC}</svg>'


def drawing(steps, shapes=DISC):
    slot = '<rect id="Name" x="5" y="100" width="90" height="20"/>'
    Path("c.csv").write_text("Name\nAda\n")
    Path("d.svg").write_text(f'{PAGE}<filter id="f">{steps}</filter>{shapes}{slot}</svg>')


@pytest.mark.parametrize("command", ["memory --emoji 🐶 --icons", "cards c.csv --template"])
@pytest.mark.parametrize(
    ("steps", "copies"),
    [
        ('<feMorphology operator="dilate" radius="10"/>', 1),
        ('<feTurbulence baseFrequency=".1" numOctaves="9999"/>', 1),
        (f'<feConvolveMatrix order="60" kernelMatrix="{"1 " * 3600}"/>', 1),
        ('<feGaussianBlur stdDeviation="3"/>' * 400, 1),
        ('<feGaussianBlur stdDeviation="3"/>', 2000),
    ],
    ids=["morphology", "turbulence", "convolution", "steps", "uses"],
)
def test_a_slow_filter_is_refused(refused, command, steps, copies):
    drawing(steps, DISC * copies)
    assert "d.svg is too complex (filters" in refused(f"{command} d.svg")


@pytest.mark.parametrize("command", ["memory --emoji 🐶 --icons", "cards c.csv --template"])
def test_ordinary_filters_print(run, command):
    dots = (f'<circle cx="{n}" cy="{n}" r="3" filter="url(#f)"/>' for n in range(5, 95))
    drawing('<feMorphology radius=".2"/><feGaussianBlur stdDeviation="1"/>', DISC + "".join(dots))
    run(f"{command} d.svg -o a.pdf")
    assert b"/Subtype /Image" in Path("a.pdf").read_bytes()


@pytest.mark.parametrize(
    "shapes",
    [
        '<circle cx="50" cy="50" r="48" fill-opacity=".1"/>' * 3000,
        '<path d="M0 0L99 99" stroke="red" stroke-width="30" stroke-dasharray=".003"/>',
        f'<image width="100" height="140" href="data:image/svg+xml,{quote(SLOW)}"/>',
    ],
    ids=["layers", "dashes", "embedded"],
)
def test_other_slow_drawings_are_refused(refused, shapes):
    drawing("", shapes)
    assert "d.svg is too complex" in refused("memory --emoji 🐶 --icons d.svg")


def test_a_png_may_have_megabytes_of_metadata():
    (info := PngImagePlugin.PngInfo()).add_itxt("XML:com.adobe.xmp", "history " * 400_000, zip=True)
    Image.new("RGB", (9, 9), "red").save(file := io.BytesIO(), "png", pnginfo=info)
    assert decode(file.getvalue(), 9).image.getpixel((4, 4)) == (255, 0, 0)
