import re

import click
import pytest
from pypdf import PdfReader

from .recorded import recorded

RELEASE = recorded("commands")


def find(program, name):
    command, context = program, click.Context(program, **program.context_settings)
    for word in name.split():
        command = command.get_command(context, word)
        assert command, f"no command {name}"
        context = click.Context(command, parent=context)
    return command, context


@pytest.mark.parametrize("name", RELEASE["commands"])
def test_a_command_keeps_its_options(program, name):
    command, context = find(program, name)
    options = {flag: p for p in command.get_params(context) for flag in p.opts}
    for key in RELEASE["commands"][name]["options"]:
        then = RELEASE["options"][key]
        for flag in then["flags"]:
            assert flag in options
            now = options[flag]
            assert now is options[then["flags"][0]]
            assert (now.is_flag, now.nargs, now.required) == (then["takes"] == "nothing", 1, False)
            assert now.multiple or then["takes"] != "values", flag
        # The library applies choices and defaults, so click knows them only as help.
        usage, about = now.get_help_record(context)
        assert set(then.get("choices", ())) <= set(re.findall(r"[\w-]+", f"{usage} {about}")), key
        if "default" in then:
            assert re.search(rf"default\W+{re.escape(then['default'])}(?![\w.])", about), key


@pytest.mark.parametrize("name", RELEASE["commands"])
def test_a_command_keeps_its_arguments(program, name):
    command, context = find(program, name)
    then = RELEASE["commands"][name]
    needed = ["x" for argument in then["arguments"] if not argument.startswith("[")]
    if not isinstance(command, click.Group):
        for words in needed, ["x"] * len(then["arguments"]):
            command.make_context(name, list(words), parent=context.parent)
    else:
        assert command.list_commands(context)


@pytest.mark.parametrize(("line", "code", "files"), RELEASE["runs"])
def test_a_line_keeps_its_exit_code_and_files(
    command_line, tmp_path, monkeypatch, line, code, files
):
    monkeypatch.chdir(tmp_path)
    assert command_line(line) == code
    written = {p.relative_to(tmp_path).as_posix() for p in tmp_path.rglob("*") if p.is_file()}
    assert set(files) <= written if files else not written


def test_product_takes_left_then_right(command_line, capsys):
    for line, product in RELEASE["products"].items():
        assert command_line(f"product {line}") == 0
        assert capsys.readouterr().out.strip() == product


def test_a_broken_deck_exits_with_1(command_line, own_files):
    cards = '[{"number": 1, "symbols": ["a"]}, {"number": 2, "symbols": ["b"]}]'
    (own_files / "d.json").write_text(f'{{"format": 1, "game": "spotit", "cards": {cards}}}')
    assert command_line("check d.json") == 1


def test_the_paper_comes_from_the_environment_unless_typed(command_line, own_files, monkeypatch):
    def width(options=""):
        assert command_line(f"proset --dots 3 -o deck.pdf {options}") == 0
        return round(min(PdfReader("deck.pdf").pages[0].mediabox[2:]))

    assert width() == 595
    monkeypatch.setenv("DECKMAKER_PAPER", "letter")
    assert (width(), width("--paper a3")) == (612, 842)


def test_the_back_offset_comes_from_the_environment(command_line, own_files, monkeypatch):
    def backs(options=""):
        assert command_line(f"proset --dots 3 --backs -o deck.pdf {options}") == 0
        return PdfReader("deck.pdf").pages[1].get_contents().get_data()

    unmoved, moved = backs(), backs("--back-offset 1.5,-2")
    monkeypatch.setenv("DECKMAKER_BACK_OFFSET", "1.5,-2")
    assert backs() == moved != unmoved
    # Where it has no use, a standing setting is dropped, not refused.
    assert command_line("proset --dots 3 -o deck.json") == 0
