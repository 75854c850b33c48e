"""SVG's paints become the flat colours that type is set in."""

from tinycss2.color4 import parse_color

from deckmaker.drawing.colours import from_channels
from deckmaker.games.cards.template import Template
from deckmaker.items.pictures.svg.parsing import linked_elements


def flat_colour(paint: str, template: Template) -> str | None:
    """A gradient gives its first colour."""
    if paint.startswith("url(#"):
        source = template.by_id.get(paint[5:].partition(")")[0])
        sources = [] if source is None else [source, *linked_elements([source], template.by_id)]
        stops = (stop.get("stop-color", "black") for one in sources for stop in one.iter("stop"))
        paint = next(stops, "black")
    if (colour := parse_color(paint)) is None:
        return None
    return from_channels(255 * share for share in colour.to("srgb").coordinates)
