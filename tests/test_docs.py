import re
import runpy
import shutil
from pathlib import Path

import pytest

import deckmaker
from deckmaker.cli.help import EXAMPLES
from deckmaker.options import UNLISTED, declared_options
from deckmaker.packing.settings import EFFORTS
from tests.benchmarks.pictures import synthetic_photo

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path for path in [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/*.md"))]}
TEXTS = {name: path.read_text(encoding="utf-8") for name, path in PAGES.items()}
REGENERATE = runpy.run_path(str(ROOT / "docs/regenerate.py"))


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def command_lines(text):
    return re.findall("^deckmaker (.*)", "".join(blocks(text, "sh")), re.MULTILINE)


def links(text):
    return re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", text)


def anchors(text):
    headings = re.findall("^#+ (.*)", text.lower(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


@pytest.fixture
def readers_files(run, monkeypatch):
    monkeypatch.setitem(EFFORTS, "normal", EFFORTS["draft"])
    for name, text in REGENERATE["LISTS"].items():
        Path(name).write_text(text, encoding="utf-8")
    shutil.copytree(ROOT / "docs/examples", "docs/examples")
    Path("photos").mkdir()
    for number, name in enumerate(["gran", "rex", *"abcde"]):
        synthetic_photo(number, (400, 300)).save(f"photos/{name}.jpg")


@pytest.mark.parametrize(
    "page", [name for name, text in TEXTS.items() if command_lines(text) or blocks(text, "python")]
)
def test_the_documented_commands_and_programs_run(run, readers_files, page):
    for line in command_lines(TEXTS[page]):
        assert run(line)
    for program in blocks(TEXTS[page], "python"):
        exec(program, {})


def test_help_leads_with_examples_that_run_and_the_options_that_they_use(run, readers_files):
    for command in EXAMPLES:
        examples, _, rest = run(f"{command} --help").partition("ptions:\n")
        lines = re.findall("^  # .*\n  deckmaker (.*)", examples, re.MULTILINE)
        assert len(lines) == len(EXAMPLES[command])
        if command:
            listed = re.findall("^  (-[a-z-]+)", rest, re.MULTILINE)
            assert set(listed) >= set(re.findall(" (-[a-z-]+)", " ".join(lines)))
        for line in lines:
            assert "Wrote" in run(line)


def test_the_documented_json_is_a_sound_deck(run):
    Path("typed.json").write_text(*blocks(TEXTS["deck-json.md"], "json"))
    assert "is sound" in run("check typed.json")


def test_the_reference_lists_the_real_options():
    assert TEXTS["commands.md"] == REGENERATE["reference"](), "run python docs/regenerate.py"


def test_the_python_page_names_the_whole_public_interface():
    words = set(re.findall(r"\w+", TEXTS["python.md"]))
    assert [name for name in deckmaker.__all__ if name not in words] == []
    assert all(getattr(deckmaker, name) for name in deckmaker.__all__)


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere_and_options_exist(page):
    for file, anchor in links(TEXTS[page]):
        assert (PAGES[page].parent / file).exists()
        assert not anchor or anchor in anchors(TEXTS[Path(file).name or page])
    flags = set(re.findall(r"`(--[a-z-]+)", TEXTS[page]))
    # How to upgrade is all that may speak of an option which is offered nowhere.
    unlisted = {o.flag for o in declared_options(deckmaker.Game) if o.group == UNLISTED}
    offered = set(re.findall("--[a-z-]+", TEXTS["commands.md"]))
    assert not offered & unlisted
    assert flags - offered <= (unlisted if page == "CHANGELOG.md" else set())


def test_the_readme_leads_to_every_page():
    linked = {Path(file).name for file, _ in links(TEXTS["README.md"])}
    assert PAGES.keys() - linked == {"README.md"}


def test_ci_runs_the_readmes_test_command():
    (command,) = (block.strip() for block in blocks(TEXTS["README.md"], "sh") if "pytest" in block)
    assert command in (ROOT / ".ci/run").read_text()
