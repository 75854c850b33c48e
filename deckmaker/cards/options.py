"""The options that give cards their shape and size."""

from dataclasses import dataclass, replace
from typing import ClassVar

from deckmaker.cards.shapes import CARD_SIZES, SHAPES, CardShape
from deckmaker.errors import mention
from deckmaker.options import Options, option, refusal, refuse
from deckmaker.options.kinds import Choice
from deckmaker.options.lengths import Length, Measurements
from deckmaker.units import Size, parse_size


@dataclass(frozen=True, kw_only=True)
class ShapeOptions(Options):
    usual_shape: ClassVar[str] = "rectangle"
    usual_width: ClassVar[float] = 70
    """The size of circles, squares and hexagons."""
    usual_size: ClassVar[Size] = CARD_SIZES["poker"]
    """The size of rectangles."""

    shape: str | None = option(
        None, Choice(*SHAPES), "The shape of the cards.", "Cards", unset="the game's own"
    )
    size: str | None = option(
        None,
        Measurements(CARD_SIZES, least=25, most=600),
        f"The size of the cards: 85mm, 3in, 63x88mm, {', '.join(CARD_SIZES)}.",
        "Cards",
        unset="the game's own",
    )
    corner_radius: float = option(0, Length(0, 30), "Round the cards' corners.", "Cutting")

    def __post_init__(self) -> None:
        super().__post_init__()
        self.card_shape()

    def card_shape(self) -> CardShape:
        shape = self._sharp_shape()
        if SHAPES[shape.name].fully_round:
            refuse(self, ["corner_radius"], f"a {shape.name} has no corners.")
        if self.corner_radius > shape.inradius:
            raise refusal("corner_radius", f"a {shape} allows at most {shape.inradius:g} mm.")
        return replace(shape, corner_radius=self.corner_radius)

    def _sharp_shape(self) -> CardShape:
        """The shape and size, each inferred from the other where only one is given."""
        name = self.shape or self.usual_shape
        if self.size is None:
            usual = Size(self.usual_width, self.usual_width)
            return CardShape(name, usual if SHAPES[name].regular else self.usual_size)
        return self._shape_of(parse_size(self.size, CARD_SIZES))

    def _shape_of(self, size: Size) -> CardShape:
        name = self.shape or self.usual_shape
        if size.width == size.height:
            return CardShape(name if SHAPES[name].regular else "square", size)
        if self.shape and SHAPES[name].regular:
            raise refusal(
                "size",
                f"a {name} takes one length, such as 85mm. For {size}, use "
                f"{mention('shape', 'rectangle')}.",
            )
        return CardShape("rectangle", size)
