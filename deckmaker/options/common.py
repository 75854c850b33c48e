"""Options that unrelated commands share, so that each takes the same values everywhere."""

from dataclasses import dataclass
from typing import Any

from deckmaker.messages import mention
from deckmaker.options import Options, option, refuse
from deckmaker.options.kinds import Choice, Whole, Words
from deckmaker.wording import ENGLISH, languages

SCHOOL_FONT = "school"
"""The name of the built-in font whose letters are as children learn to write them."""


def ink_option(
    group: str, help: str = "Outline is black line art, for photocopying and colouring in."
) -> str:
    return option("colour", Choice("colour", "grey", "outline"), help, group)


def refuse_without_colour(options: Options, ink: str, name: str) -> None:
    if ink != "colour":
        refuse(options, [name], mention("ink", ink) + " has no colours. Leave one of them out.")


def seed_option(group: str, result: str) -> int:
    return option(0, Whole(0, 2**32 - 1), f"Another number gives {result}.", group)


def title_option(group: str, help: str = "Your own heading for it.") -> str | None:
    return option(None, Words(80), help, group)


class Language(Choice):
    def __init__(self) -> None:
        super().__init__(*languages())

    def read(self, value: Any) -> str:
        return Choice(*languages()).read(value)


@dataclass(frozen=True, kw_only=True)
class InLanguage(Options):
    language: str = option(
        ENGLISH,
        Language(),
        "The language of rules, worksheets and all else that is printed.",
        "Output",
        environment="DECKMAKER_LANGUAGE",
    )


@dataclass(frozen=True, kw_only=True)
class WithWords(InLanguage):
    """For whatever prints the names of built-in pictures."""

    word_language: str | None = option(
        None,
        Language(),
        "The language of your words, and of the names of built-in pictures and emoji.",
        "Symbols",
        unset="recognised, or the same as the rest",
    )

    @property
    def language_of_words(self) -> str:
        return self.word_language or self.language
