"""The classes behind every command: how each lays out its --help, and how it refuses."""

from typing import Any

import click

from deckmaker.messages import DeckmakerError
from deckmaker.options import GROUPS
from deckmaker.safe_write import naming_a_full_disk

_FROM_A_LIST = {
    "Your words and their pictures": "--words words.txt --language es --illustrate mixed",
    "Questions and answers": "--pairs tables.csv --paper letter -o class.pdf",
    "Built-in pictures and their names": "--icons animals",
}

EXAMPLES: dict[str, dict[str, str]] = {
    "spotit": {
        "A small deck for young children": "--icons animals --symbols 5",
        "A gift from photos": "--icons photos --crop face --ring --use-all --box --save gift.deck",
        "Your words and their pictures": "--words words.txt --language es --illustrate mixed",
        "Times tables for two groups": "--pairs tables.csv --copies 2 --paper letter -o class.pdf",
    },
    "proset": {"The deck, with backs and rule cards": "--backs --rules --paper letter"},
    "hamilternion": {
        "The deck, with rule cards": "--four-colour --rules --paper letter",
        "An ordinary pack, with photos on the court cards": "--plain --courts photos",
    },
    "memory": _FROM_A_LIST,
    "bingo": _FROM_A_LIST | {"Small boards for a group": "--icons food --grid 3 --boards 6"},
    "dominoes": _FROM_A_LIST,
    "flashcards": _FROM_A_LIST,
    "cards": {
        "Write a template and a sample sheet, to edit": "--starter my-game --template game",
        "Print them": "my-game/game.csv --template my-game/game.svg -o my-game.pdf",
    },
    "build": {
        "Print a saved deck on other paper": "gift.deck --paper letter -o gift.pdf",
        "Reprint two lost cards": "gift.deck --only 2,5",
    },
    "handout vocabulary": _FROM_A_LIST,
}


_MOST_USED = "Most used"


class GroupedOption(click.Option):
    def __init__(self, *args: Any, group: str, **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.group = group


class Command(click.Command):
    """A command that groups its options, and ends on one plain line when a request is refused."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with naming_a_full_disk():
                return super().invoke(ctx)
        except DeckmakerError as error:
            raise _Refused(str(error)) from None

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        command = _typed_name(ctx)
        examples = EXAMPLES.get(command, {})
        if examples:
            with formatter.section("Examples"):
                for purpose, arguments in examples.items():
                    formatter.write(f"  # {purpose}\n  deckmaker {command} {arguments}\n")
        groups: dict[str, list[tuple[str, str]]] = {name: [] for name in (_MOST_USED, *GROUPS)}
        by_flag = {flag: each for each in self.get_params(ctx) for flag in each.opts}
        most_used = [by_flag[w] for w in " ".join(examples.values()).split() if w in by_flag]
        for parameter in dict.fromkeys([*most_used, *by_flag.values()]):
            group = getattr(parameter, "group", GROUPS[-1])
            if record := parameter.get_help_record(ctx):
                groups[_MOST_USED if parameter in most_used else group].append(record)
        for name, records in groups.items():
            if records:
                with formatter.section(name):
                    formatter.write_dl(records, col_max=26)


class Group(click.Group):
    command_class = Command

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Click would cut each description short."""
        with formatter.section("Commands"):
            formatter.write_dl([(name, each.help or "") for name, each in self.commands.items()])


def _typed_name(ctx: click.Context) -> str:
    """Such as "handout spotit"."""
    return f"{_typed_name(ctx.parent)} {ctx.info_name}".strip() if ctx.parent else ""


class _Refused(click.ClickException):
    exit_code = 2  # As for a usage error; 1 is kept for a deck that fails its check.
