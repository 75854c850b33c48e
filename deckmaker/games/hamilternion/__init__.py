"""Hamilternion: playing cards that multiply."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import cast

from deckmaker.cards.shapes import Artwork, CardShape, Face
from deckmaker.deck import Card, Deck, Verdict
from deckmaker.games.game import Dealt, Game, HasLessons, HasRules, Sources
from deckmaker.games.hamilternion.rules import PACK, PlayingCard, Product
from deckmaker.items.options import Photo
from deckmaker.messages import DeckmakerError, advice, counted, listed
from deckmaker.options import option, options_from
from deckmaker.options.common import InLanguage, ink_option, refuse_without_colour, title_option
from deckmaker.options.kinds import Choice, FilePaths, Flag, PathLike
from deckmaker.pictures import Picture, Treatment
from deckmaker.progress import Progress
from deckmaker.sheets.paper import OnPaper
from deckmaker.units import photo_pixels


@dataclass(frozen=True, kw_only=True)
class Suits(Product):
    """A product, and how its suits are coloured: shared by the cards and their tables."""

    four_colour: bool = option(False, Flag(), "Give each suit its own colour.", "Deck")


@dataclass(frozen=True)
class _Pack(Dealt):
    photos: Mapping[PlayingCard, Picture]


@dataclass(frozen=True, kw_only=True)
class Hamilternion(Suits, Game, HasRules, HasLessons):
    """Hamilternion: 52 playing cards, any two of which multiply to give a third."""

    name = "hamilternion"
    label = "Hamilternion"
    colour = "#9c1c2e"
    back_art = "hamilternion"
    has_pictures_for_backs = True

    courts: PathLike | Photo | Sequence[PathLike | Photo] = option(
        (),
        FilePaths(Photo),
        "Photos for the court cards, in a folder or zip. KH.jpg is the king of hearts, and "
        "others fill the rest in order.",
        "Deck",
        unset="drawn figures",
    )
    plain: bool = option(False, Flag(), "Leave the quaternions off, for an ordinary pack.", "Deck")

    def __post_init__(self) -> None:
        super().__post_init__()
        refuse_without_colour(self, self.ink, "four_colour")

    def _deal(self, progress: Progress) -> _Pack:
        photos, sources = dict[PlayingCard, Picture](), Sources()
        if courts := FilePaths(Photo).read(self.courts):
            from deckmaker.games.hamilternion.faces import read_portraits

            photos, sources = read_portraits(courts, self.court_treatment, progress)
        elif self.deck and self.deck.details.get("courts"):
            lost = advice("This deck had photos on its court cards. Add them with --courts.")
            sources = Sources(warnings=(lost,))
        cards = tuple(Card(n, (str(card),)) for n, card in enumerate(PACK, 1))
        new = Deck(self.name, cards, {"courts": list(map(str, photos))} if photos else {})
        return _Pack(self.deck or new, sources, photos)

    @property
    def _photos(self) -> Mapping[PlayingCard, Picture]:
        return cast(_Pack, self.dealt()).photos

    @staticmethod
    def check(deck: Deck) -> Verdict:
        """Checks that the deck holds each of the 52 cards once."""
        problems = []
        numbers: dict[PlayingCard, list[int]] = defaultdict(list)
        for card in deck.cards:
            try:
                numbers[PlayingCard.parse(", ".join(card.symbols))].append(card.number)
            except DeckmakerError as error:
                problems.append(f"Card {card.number}: {error}")
        problems += [f"Cards {listed(n)} are each {c}." for c, n in numbers.items() if len(n) > 1]

        options = deck.details.get("options")
        times = options_from(Product, options if isinstance(options, dict) else {})
        calls = {times.working(*pair).result: pair for pair in product(numbers, repeat=2)}
        for missing in (card for card in PACK if card not in numbers):
            call = ", and {}·{} calls for it".format(*calls[missing]) if missing in calls else ""
            problems.append(f"{missing} is missing{call}.")
        products = counted(len(numbers) ** 2, "product")
        rule = f"every card is there once, and all {products} are in the deck"
        return Verdict(rule, tuple(problems))

    def draw(self, cards: Sequence[Card], shape: CardShape, progress: Progress) -> Artwork:
        faces = {c.number: self.face(PlayingCard.parse(*c.symbols), shape) for c in cards}
        return Artwork(shape, faces, pictures=tuple(photo.art for photo in self._photos.values()))

    def face(self, card: PlayingCard, shape: CardShape) -> Face:
        """A card as this deck prints it."""
        from deckmaker.games.hamilternion.faces import face
        from deckmaker.games.hamilternion.notation import Palette

        palette = Palette(self.four_colour, self.ink)
        return face(card, shape, None if self.plain else self, palette, self._photos.get(card))

    @property
    def court_treatment(self) -> Treatment:
        pixels = photo_pixels(min(self.card_shape().size))
        # The card draws its own shoulders.
        guesses = self.edition == 1
        return Treatment("face", self.ink, pixels, shoulders=False, guesses_frames=guesses)


@dataclass(frozen=True, kw_only=True)
class Cayley(Suits, OnPaper, InLanguage):
    """Hamilternion's reference sheet, with the product of every two cards."""

    large: bool = option(False, Flag(), "Spread the big table over four pages.", "Sheets")
    ink: str = ink_option("Sheets", "Outline prints every suit in black, for photocopying.")
    title: str | None = title_option("Sheets")
    format: str | None = option(
        None,
        Choice("pdf", "csv"),
        "What to write.",
        "Output",
        unset="from the output's extension, else pdf",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        refuse_without_colour(self, self.ink, "four_colour")
