"""Small drawings of our own. Each looks quite different if its feature is missed."""

import base64
import io

from PIL import Image

from tests.pictures.test_pictures import svg

BOX = '<rect x="20" y="30" width="60" height="40" {}/>'
FLAG = '<path d="M20 20h60L50 45v35H20z" {}/>'


def drawing(body, css="", root='viewBox="0 0 100 100"'):
    """Dots in two corners keep the page from being trimmed."""
    dots = '<path d="M0 0h5v5H0zM95 95h5v5h-5z" style="fill:#000!important"/>'
    return svg(f"<style><![CDATA[{css}]]></style>{body}{dots}", root)


def stripes():
    image = Image.new("RGB", (60, 60), "gold")
    for left in range(3, 60, 12):
        image.paste("navy", (left, 0, left + 6, 60))
    image.save(png := io.BytesIO(), "png")
    return f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"


def sheet(css):
    return drawing(f"""<g>{BOX.format('id="a" class="b c" data-part="x" fill="tan"')}</g>""", css)


def styled(css):
    return drawing(FLAG.format(f'fill="teal" style="{css}"'))


def on_root(attributes):
    return drawing(FLAG.format('fill="teal"'), root=f'viewBox="10 10 80 80" {attributes}')


SHEETS = [
    "#a{fill:red}.b.c{fill:blue}",
    "rect{fill:red!important}#a{fill:blue}",
    "[data-part=x]{fill:red}",
    "svg>g :not(.z):first-child{fill:red}rect:hover{fill:blue}",
    "rect{FILL:RED;fill:nonsense}",
    "@media print{rect{fill:blue}}@media screen and (min-width:20px){.b{fill:red}}",
    "rect{fill:red}@media (prefers-color-scheme:dark),(width<=9px){rect{fill:blue}}",
    "@supports (fill:oklch(0 0 0)){rect{fill:red}}@supports not (fill:red){rect{fill:blue}}",
    "@layer x,y;@layer y{rect{fill:red}}@layer x{#a{fill:blue}}",
    "g{fill:blue;.b{fill:red}&>.c{stroke:green;stroke-width:.5em}}",
    ":root{--a:blue}g{--a:red;--b:var(--a)}rect{--a:lime;fill:var(--b)}",
    "g{fill:red}rect{--a:var(--a);fill:var(--a)}",
    "g{fill:currentColor;color:blue}rect{fill:inherit;color:red}",
    "g{stroke:red;stroke-width:9}rect{stroke:initial;fill:unset}",
    "@import 'b.css';/* url(a.png) */.z{fill:url(b.svg#a);zoom:2}@font-face{src:url(a.ttf)}",
    "rect{x:5px;width:calc(50% + 2*10px);rx:20px}",
    ":root{background:gold;border:0}",
]
STYLES = [
    "fill:rebeccapurple",
    "fill:#f008",
    "fill:rgb(255 0 0 / 50%);opacity:80%",
    "fill:hwb(.3turn 10% 20%)",
    "fill:oklch(60% .2 30)",
    "fill:lab(50 40 -60)",
    "fill:color(display-p3 .2 .7 .3)",
    "fill:color-mix(in oklab,red 30%,blue)",
    "fill:light-dark(red,blue)",
    "d:path('M10 90 50 10 90 90z')",
    "transform:rotate(45deg);transform-origin:center;transform-box:fill-box",
    "transform:translate(10%,1em) scaleX(-.8) skewY(.1rad);transform-origin:top center",
    "transform:scaleY(-1);transform-origin:center",
    "transform:rotate(45)",
    "rotate:90deg;scale:.5 1;translate:5px;transform-origin:50px 50px",
    "transform:scale(.5);transform-box:stroke-box;stroke:red;stroke-width:12;stroke-linejoin:round",
    "clip-path:circle(40%)",
    "clip-path:ellipse(30px 20% at left top)",
    "clip-path:inset(10% 5px round 20px 0)",
    "clip-path:polygon(evenodd,0 0,100% 0,0 50%) view-box",
    "clip-path:path('M0 0h40L0 50z')",
    "filter:drop-shadow(9px 9px 0 rebeccapurple)",
    "filter:grayscale(100%)",
    "filter:url(#missing)",
    "mask:url(#missing)",
    "clip-path:url(#missing)",
    "stroke:red;stroke-width:4;vector-effect:non-scaling-stroke;transform:scale(.4)",
]
ROOTS = [
    'width="800" height="800" transform="matrix(-1, 0, 0, 1, 0, 0)"',
    'width="800" height="800" transform="rotate(45)"',
    'width="100" height="100" style="transform:translate(20px) scale(.8)"',
    'width="100" height="100" style="clip-path:circle(30px)"',
]
CORPUS = {css: sheet(css) for css in SHEETS} | {css: styled(css) for css in STYLES}
CORPUS |= {attributes: on_root(attributes) for attributes in ROOTS}
CORPUS |= {
    "each copy has its own variables": drawing(
        '<symbol id="s"><circle cx="25" cy="50" r="20" fill="var(--a)" stroke="currentColor"/>'
        '</symbol><use href="#s" style="--a:red;color:blue;stroke-width:8"/>'
        '<use href="#s" x="50" style="--a:gold;color:green;stroke-width:8"/>'
    ),
    "an id given twice": drawing(
        '<linearGradient id="g"><stop stop-color="red"/></linearGradient>'
        '<linearGradient id="g"><stop stop-color="blue"/></linearGradient>'
        + BOX.format('fill="url(#g)"')
    ),
    "a gradient inherits its transform": drawing(
        '<linearGradient id="a" gradientTransform="rotate(90)"><stop stop-color="red"/>'
        '<stop offset="1" stop-color="blue"/></linearGradient><linearGradient id="b" href="#a"/>'
        '<linearGradient id="c" href="#b"/>' + BOX.format('fill="url(#c)"')
    ),
    "a pattern inherits its transform": drawing(
        '<pattern id="a" width="40" height="40" patternUnits="userSpaceOnUse" '
        'patternTransform="translate(20)"><path d="M0 0h20v40H0z"/></pattern>'
        '<pattern id="b" href="#a"/>' + BOX.format('fill="url(#b)"')
    ),
    "a path ends at a number with a bare point": drawing(
        '<path d="M10 10h80v80H10zM30 30v40. h40V30z"/>'
    ),
    "a path ends at half a segment": drawing('<path d="M10 10 90 10 90 90 10L10 90z"/>'),
    "a tightly written path": drawing('<path d="M1e1.5e2a40 40 0 0180 0l-20.5.5-9,30Z"/>'),
    "a path with plus signs": drawing('<path d="M10+10l80+20-30+60Z"/>'),
    "a blend mode as an attribute": drawing(
        BOX.format('fill="red"') + FLAG.format('fill="blue" mix-blend-mode="multiply"')
    ),
    "a small bitmap enlarged": drawing(f'<image width="100" height="100" href="{stripes()}"/>'),
    "styled gradient": drawing(
        '<linearGradient id="g"><stop/><stop offset="1"/></linearGradient>' + BOX.format(""),
        "stop{stop-color:red}stop+stop{stop-color:rebeccapurple}rect{fill:url('#g')}",
    ),
    "a group turned about its middle": drawing(
        f"""<g>{FLAG.format('transform="scale(.6)"')}<circle cx="60" cy="60" r="9"/></g>""",
        "g{transform:rotate(.5turn);transform-box:fill-box;transform-origin:50% 50%}",
    ),
    "origin as an attribute": drawing(
        FLAG.format('transform="rotate(70)" transform-origin="center"')
    ),
    "what is hidden may be anything": drawing(
        BOX.format("") + FLAG.format('style="display:none;transform:perspective(9px)"')
    ),
}
