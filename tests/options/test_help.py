"""What --help and --help-all show, and what a slip of the hand is answered with."""

import re

import click
import pytest
from click.testing import CliRunner

from deckmaker.cli.commands import commands


def named(command, words=()):
    yield " ".join(words), command
    for name, member in getattr(command, "commands", {}).items():
        yield from named(member, (*words, name))


COMMANDS = dict(named(commands))


@pytest.mark.parametrize("name", COMMANDS)
def test_help_fits_one_screen(name):
    result = CliRunner().invoke(commands, [*name.split(), "--help"], terminal_width=98)
    lines = result.output.splitlines()
    assert result.exit_code == 0 and "--help-all" in result.output
    assert len(lines) <= 40 and max(map(len, lines)) <= 100


@pytest.mark.parametrize("name", COMMANDS)
def test_help_all_lists_every_option(run, name):
    options = [
        option
        for _, command in named(COMMANDS[name])
        for option in command.params
        if isinstance(option, click.Option) and not option.hidden
    ]
    listed = re.findall("^  (-[a-z-]+)", run(f"{name} --help-all"), re.MULTILINE)
    assert set(listed) == {option.opts[0] for option in options} | {"-h", "--help-all"}


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("spotit --ilustrate", "--illustrate"),
        ("spotit --size-ration 2", "--size-ratio"),
        ("bingo --helpall", "--help-all"),
        ("spot-it", "spotit"),
        ("handout vocab", "vocabulary"),
    ],
)
def test_a_mistyped_option_or_command_gets_a_suggestion(run, line, meant):
    assert f"'{meant}'" in run(line, code=2).partition("Did you mean")[2]
