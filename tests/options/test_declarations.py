"""What the commands offer follows from the declarations."""

import pytest


@pytest.mark.parametrize(
    ("command", "option", "reason"),
    [
        ("cards", "--rules", "no rules to print"),
        ("proset", "--back-style pictures", "no pictures to show"),
        ("flashcards", "--allow-alike", "always look alike"),
    ],
)
def test_an_option_that_a_game_always_refuses_is_not_offered(run, refused, command, option, reason):
    flag = option.split()[0]
    assert flag in run("memory --help-all")
    assert flag not in run(f"{command} --help-all")
    assert reason in refused(f"{command} {option}")


def test_american_spellings_give_the_same_options(run, tmp_path):
    run("bingo --free-centre --maths --boards 1 -o british.json")
    run("bingo --free-center --math --boards 1 -o american.json")
    assert (tmp_path / "british.json").read_text() == (tmp_path / "american.json").read_text()
