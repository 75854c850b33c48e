"""What a command says when it succeeds."""

from pathlib import Path

import pytest

from deckmaker import Printing, SpotIt, build
from deckmaker.messages import Level, Message, advice, listed, routine, terminal_advice

SMALL = "spotit --symbols 3 --effort draft"


def test_a_level_survives_joining():
    note = routine("read 3 items.")
    joined = [
        "a.csv: " + note + advice(" Try --header=no."),
        Message(note, rows=["cat"]),
        listed(["this", note]),
        terminal_advice(note),
        (note + terminal_advice(" Run it again.")).without_terminal_advice(),
    ]
    assert {message.level for message in joined} == {Level.ROUTINE}
    assert (Message("Left out: ") + "cat").level is Level.NOTABLE


def test_the_summary_is_what_was_written_then_what_was_changed_then_the_check(run):
    line = f"{SMALL} --shape square --size 90 --backs --box --save a.deck"
    assert run(line, verbose=False).splitlines() == [
        f"Wrote {Path('out/spotit.pdf')}: Spot It, 7 cards (90 mm square) on 3 sheets of A4.",
        "  Saved the project as a.deck. Print two-sided, flip on long edge."
        " The last sheet is for the box.",
        "  Checked: each of the 21 pairs of cards shares exactly one symbol.",
    ]
    lines = run(f"{SMALL} --stagger --backs -v", verbose=False).splitlines()
    openings = [line.split()[0] for line in lines]
    assert openings == ["Wrote", "Print", "Staggering", "The", "Checked:"]


@pytest.mark.parametrize(
    "line",
    [
        f"{SMALL} words.txt --backs --box --save a.deck",
        "bingo words.txt --grid 3 --boards 2 --backs --box --save a.deck",
        "memory pairs.csv --backs --box --save a.deck",
        "dominoes pairs.csv",
        "flashcards pairs.csv",
        "proset --dots 3 --format tts",
        "proset --dots 3 --cutter silhouette --backs",
        "handout vocabulary pairs.csv",
        "handout proset",
    ],
)
def test_an_ordinary_success_is_at_most_four_lines(run, line):
    words = "cat dog hen fox owl pig cow bee ant elk yak emu ram".split()  # noqa: SIM905
    Path("words.txt").write_text("\n".join(words[: 7 if line.startswith("spotit") else None]))
    Path("pairs.csv").write_text("Word,Meaning\n" + "".join(f"{w},{w[::-1]}o\n" for w in words))
    summary = run(line, verbose=False)
    assert summary.startswith("Wrote") and len(summary.splitlines()) <= 4
    assert "Warning" not in summary


def test_routine_notes_are_for_verbose_and_for_python(run, tmp_path):
    note = "The smallest symbol prints"
    assert note not in run(SMALL, verbose=False)
    assert note in run(f"{SMALL} --verbose", verbose=False)
    report = build(SpotIt(symbols=3, effort="draft"), tmp_path, Printing())
    assert note in " ".join(report.notes) and note not in " ".join(report.lines())
