"""The classes behind every command: how each lays out its --help, and how it refuses."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import click

from deckmaker.messages import DeckmakerError
from deckmaker.options import GROUPS
from deckmaker.safe_write import naming_a_full_disk

_FROM_A_LIST = {
    "Your words and their pictures": "words.txt --illustrate",
    "Questions and answers": "tables.csv",
    "Built-in pictures and their names": "animals",
}
_VERSIONS = {"Two versions of the harder worksheet": "--level advanced --versions 2"}

EXAMPLES: dict[str, dict[str, str]] = {
    "": {
        "A game from your photos": "spotit photos",
        "Words and their pictures": "bingo words.txt --illustrate",
    },
    "spotit": {
        "From a folder of pictures": "photos",
        "A small deck for young children": "animals --symbols 5",
        "A gift": 'photos --gift "Our year" -o gift.pdf',
        "Your words and their pictures": "words.txt --illustrate",
        "Times tables for two groups": "tables.csv --copies 2",
    },
    "proset": {"The deck, with backs and rule cards": "--backs --rules --paper letter"},
    "hamilternion": {
        "The deck, with rule cards": "--four-colour --rules --paper letter",
        "An ordinary pack, with photos on the court cards": "--plain --courts photos",
    },
    "memory": _FROM_A_LIST,
    "bingo": _FROM_A_LIST | {"Small boards for a group": "food --grid 3 --boards 6"},
    "dominoes": _FROM_A_LIST,
    "jigsaw": _FROM_A_LIST | {"Square pieces": "tables.csv --shape square"},
    "flashcards": _FROM_A_LIST,
    "lesson": {
        "For a class of 28": "words.txt --pupils 28",
        "With other parts": "animals --with spotit --without bingo,harder",
    },
    "cards": {
        "Write a template and a sample sheet, to edit": "--starter my-game --template game",
        "Print them": "my-game/game.csv --template my-game/game.svg -o my-game.pdf",
    },
    "build": {
        "Print a saved deck on other paper": "gift.deck --paper letter -o gift.pdf",
        "Reprint two lost cards": "gift.deck --only 2,5",
    },
    "handout spotit": {"For a deck with four symbols a card": "--symbols 4"} | _VERSIONS,
    "handout proset": _VERSIONS,
    "handout hamilternion": _VERSIONS,
    "handout vocabulary": _FROM_A_LIST | _VERSIONS,
    "rules spotit": {"Illustrated with the cards of your deck": "animals --symbols 5"},
}


_MATERIAL = "MATERIAL is any mix of folders, zips, pictures, lists, built-in sets and emoji."
_MOST_SHOWN = 12
_TOO_FEW_TO_HIDE = 4
_ALWAYS_SHOWN = "--output --paper"
_OFTEN_NEEDED = "--title --backs --box --rules --size --copies --ink --language --save --verbose"
"""In order of need. They fill what room the options of a command's examples leave."""
_IN_FULL = "deckmaker.help_all"


class GroupedOption(click.Option):
    def __init__(
        self, *args: Any, group: str, optional_values: tuple[str, ...] = (), **settings: Any
    ) -> None:
        super().__init__(*args, **settings)
        self.group = group
        self.optional_values = optional_values
        """Unless one of these follows the flag, it stands for the first."""


class _Helpful(click.Command):
    """Has examples in its help, and a --help-all."""

    def __init__(self, *args: Any, **settings: Any) -> None:
        super().__init__(*args, **settings)
        self._help_all = click.Option(
            ["--help-all"],
            is_flag=True,
            is_eager=True,
            expose_value=False,
            callback=_show_all_help,
            help="Show every option and exit.",
        )

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        return [*super().get_params(ctx), self._help_all]

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_help_text(ctx, formatter)
        if any(parameter.name == "material" for parameter in self.params):
            formatter.write_paragraph()
            with formatter.indentation():
                formatter.write_text(_MATERIAL)
        command = _typed_name(ctx)
        if examples := EXAMPLES.get(command):
            with formatter.section("Examples"):
                for purpose, arguments in examples.items():
                    line = " ".join(filter(None, ["deckmaker", command, arguments]))
                    formatter.write(f"  # {purpose}\n  {line}\n")


class Command(_Helpful):
    """A command that groups its options, and ends on one plain line when a request is refused."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Left to click, an optional value would swallow the file in `--illustrate week3.xlsx`.
        options = (each for each in self.params if isinstance(each, GroupedOption))
        optional = {flag: each.optional_values for each in options for flag in each.opts}
        completed = [
            f"{word}={values[0]}"
            if (values := optional.get(word)) and following.lower() not in values
            else word
            for word, following in pairwise([*args, ""])
        ]
        return super().parse_args(ctx, completed)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with naming_a_full_disk():
                return super().invoke(ctx)
        except DeckmakerError as error:
            raise _Refused(str(error)) from None

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = [p for p in self.get_params(ctx) if _is_listed(p)]
        if ctx.meta.get(_IN_FULL):
            for name in GROUPS:
                members = [o for o in options if getattr(o, "group", GROUPS[-1]) == name]
                _write_options(ctx, formatter, name, members)
        elif len(options) <= _MOST_SHOWN + _TOO_FEW_TO_HIDE:
            _write_options(ctx, formatter, "Options", options)
        else:
            _write_options(ctx, formatter, "Most used options", _most_used(ctx, options))
            formatter.write(f"\n--help-all lists all {len(options)} options.\n")


class Group(_Helpful, click.Group):
    command_class = Command

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Click would cut each description short."""
        with formatter.section("Commands"):
            formatter.write_dl([(name, each.help or "") for name, each in self.commands.items()])


def _is_listed(parameter: click.Parameter) -> bool:
    return isinstance(parameter, click.Option) and not parameter.hidden


def _most_used(ctx: click.Context, options: Sequence[click.Parameter]) -> list[click.Parameter]:
    by_flag = {flag: option for option in options for flag in option.opts}
    examples = EXAMPLES.get(_typed_name(ctx), {}).values()
    words = " ".join([_ALWAYS_SHOWN, *examples, _OFTEN_NEEDED]).split()
    return list(dict.fromkeys(by_flag[word] for word in words if word in by_flag))[:_MOST_SHOWN]


def _write_options(
    ctx: click.Context,
    formatter: click.HelpFormatter,
    name: str,
    options: Sequence[click.Parameter],
) -> None:
    if records := [record for option in options if (record := option.get_help_record(ctx))]:
        with formatter.section(name):
            formatter.write_dl(records, col_max=26)


def _show_all_help(ctx: click.Context, _: click.Parameter, is_asked: bool) -> None:
    if is_asked and not ctx.resilient_parsing:
        ctx.meta[_IN_FULL] = True
        click.echo("\n\n".join(_help_pages(ctx)))
        ctx.exit()


def _help_pages(ctx: click.Context) -> Iterator[str]:
    """A command's help, and that of every command under it."""
    yield ctx.get_help()
    if isinstance(ctx.command, click.Group):
        for name, command in ctx.command.commands.items():
            yield from _help_pages(click.Context(command, parent=ctx, info_name=name))


def _typed_name(ctx: click.Context) -> str:
    """Such as "handout spotit"."""
    return f"{_typed_name(ctx.parent)} {ctx.info_name}".strip() if ctx.parent else ""


class _Refused(click.ClickException):
    exit_code = 2  # As for a usage error; 1 is kept for a deck that fails its check.
