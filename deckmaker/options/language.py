"""The language of what is printed. Its choices are the folders of templates/wording/."""

from dataclasses import dataclass
from typing import Any

from deckmaker.options import Options, option
from deckmaker.options.kinds import Choice
from deckmaker.wording import ENGLISH, languages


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
        unset="the same as the rest",
    )

    @property
    def language_of_words(self) -> str:
        return self.word_language or self.language
