r"""Reads the markup of rules text: bold, italic, `\n`, and pictures named in braces."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

import regex

from deckmaker.formulas.reading import LATEX

_HELD = "\ufffc"
"""Stands in for each token while Markdown looks for emphasis."""
_SPACED_LETTER = r"[\p{Cased}\p{N}]"
_TOKEN = regex.compile(
    rf"""
      (?P<insert> (?-x:{LATEX}) | \{{[^{{}}\n/\\:*][^{{}}\n:*]*\}} )
    | [ ]*\\n(?:e|eq|eg|u|i|ot|otin|abla|less|gtr|leq|geq|mid)\b(?![\s]\p{{L}}{{2}})  # bare LaTeX
    | (?P<break> [ ]*\\n[ ]* )
    | \\[a-zA-Z]+(?:\{{[^{{}}]*\}})+
    | (?P<tag> (?i: <(?P<name>[bi])>(?=.*</(?P=name)>) | </(?P<name>[bi])> ) )
    | (?<={_SPACED_LETTER}|[)\]}}])(?<!\\n)\*(?={_SPACED_LETTER}|[(\[{{])  # a product
    | (?<=\d)\*\*(?=\d)
    | __+ | {_HELD}
    """,
    regex.VERBOSE | regex.DOTALL,
)
_SIGN = regex.compile(r"[*_<{$\\]")
_EMPHASIS = {"strong": "b", "em": "i"}


class Run(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False
    is_insert: bool = False
    """Whether it is LaTeX or a name in braces, and so may stand for a picture."""


@lru_cache(maxsize=4096)
def read_markup(text: str) -> tuple[Run, ...]:
    """Splits a text into runs of one style. What is not markup stays as it was typed.

    >>> [(run.text, run.bold) for run in read_markup("**Pay** 2*3*4 {coin}")]
    [('Pay', True), (' 2*3*4 ', False), ('{coin}', False)]
    """
    if not _SIGN.search(text):
        return (Run(text),) if text else ()
    runs: list[Run] = []
    for run in _runs(text):
        if runs and not run.is_insert and runs[-1][1:] == run[1:]:
            run = run._replace(text=runs.pop().text + run.text)
        runs += [run] if run.text else []
    return tuple(runs)


def without_markup(text: str) -> str:
    return "".join(run.text for run in read_markup(text))


def has_markup(text: str) -> bool:
    """Whether it has bold, italic or a typed line break."""
    return without_markup(text) != text


def _runs(text: str) -> Iterator[Run]:
    tokens, depth = _TOKEN.finditer(text), {"b": 0, "i": 0}

    def run(text: str, is_insert: bool = False) -> Run:
        return Run(text, depth["b"] > 0, depth["i"] > 0, is_insert)

    for part in _markdown().parseInline(_TOKEN.sub(_HELD, text))[0].children:
        if part.nesting:
            depth[_EMPHASIS[part.tag]] += part.nesting
        first, *others = part.content.split(_HELD)
        yield run(first)
        for words, token in zip(others, tokens, strict=False):
            name, closes = (token["name"] or "").lower(), token[0].startswith("</")
            if name and (depth[name] or not closes):
                depth[name] += -1 if closes else 1
            else:
                yield run("\n" if token["break"] else token[0], bool(token["insert"]))
            yield run(words)


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable("emphasis")
