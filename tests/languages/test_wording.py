"""A language is only data: a folder of catalogues beside the English ones."""

import json
import re
import shutil
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from string import ascii_letters
from threading import Barrier

import pytest

from deckmaker import DeckmakerError, Product
from deckmaker.items.dictionary import picture_name
from deckmaker.resources import template
from deckmaker.sheets.paper import paper_name
from deckmaker.wording import enumerated, in_language, inflected, language, numeral, phrase
from tests.reading import texts

CYRILLIC = str.maketrans(ascii_letters, "абцдефгхийклмнопщрстувшжызАБЦДЕФГХИЙКЛМНОПЩРСТУВШЖЫЗ")
NOT_WORDING = {"plural", "by", "on_cards", "on_sheet"}
NOTATION = {"i", "j", "k", "ijk", "r", "s", "rs", "D", "X", "Y"}
POLISH = "n == 1 ? 0 : n % 10 >= 2 && n % 10 <= 4 && (n % 100 < 12 || n % 100 > 14) ? 1 : 2"
ARABIC = (
    "n == 0 ? 0 : n == 1 ? 1 : n == 2 ? 2 : n % 100 >= 3 && n % 100 <= 10 ? 3"
    " : n % 100 >= 11 ? 4 : 5"
)


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}" = {as_toml(v)}' for key, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def rewrite(file, change):
    entries = change(tomllib.loads(file.read_text(encoding="utf-8")))
    file.write_text("\n".join(f"{k} = {as_toml(v)}" for k, v in entries.items()), encoding="utf-8")


def transliterated(value):
    """Every Latin letter outside a blank becomes a Cyrillic one."""
    if isinstance(value, dict):
        return {k: v if k in NOT_WORDING else transliterated(v) for k, v in value.items()}
    if isinstance(value, list):
        return [transliterated(item) for item in value]
    if isinstance(value, str):
        return re.sub(r"(\{\w*\})|.", lambda m: m[1] or m[0].translate(CYRILLIC), value)
    return value


@pytest.fixture
def new_language(tmp_path_factory, monkeypatch):
    """Adds a copy of English, with the entries that are given for each catalogue replaced."""
    languages = tmp_path_factory.mktemp("wording")
    shutil.copytree(template("wording/en"), languages / "en")
    monkeypatch.setattr("deckmaker.wording._LANGUAGES", languages)

    def add(catalogues):
        # Catalogues are cached by the language's code, so no two tests may share one.
        folder = shutil.copytree(languages / "en", languages / languages.name)
        for name, entries in catalogues.items():
            rewrite(folder / f"{name}.toml", lambda old, new=entries: old | new)
        return folder

    return add


@pytest.fixture(scope="module")
def cyrillic(tmp_path_factory):
    """The folder of a language in which English is transliterated, beside that of English."""
    languages = tmp_path_factory.mktemp("cyrillic")
    for code in "en", "cyrillic":
        shutil.copytree(template("wording/en"), languages / code)
    for file in (languages / "cyrillic").rglob("*.toml"):
        rewrite(file, transliterated)
    return languages / "cyrillic"


def printed():
    pages = (page for file in Path().glob("*.pdf") for page in texts(file))
    return " ".join(" ".join(pages).split())


SMALL = "--symbols 3 --effort draft"
PAIRS = f"--pairs pairs.csv {SMALL}"
WORDS = f"--words words.txt {SMALL}"
VARIED = "--values add --sign invert --group dihedral"


@pytest.mark.parametrize(
    "command",
    [
        f"spotit {SMALL} --rules --box --index --copies 2 --backs --paper letter",
        f"spotit {WORDS} --legend --numbers --layout fold --paper 200.5x300mm",
        f"spotit {PAIRS} --rules --legend --layout separate --flip short --copies 2",
        "proset --dots 3 --rules --index --title 🍎 --layout separate",
        f"hamilternion {VARIED} --only 1,11-13 --rules --backs --flip short",
        f"rules spotit {SMALL}",
        f"rules spotit {PAIRS}",
        "rules proset --dots 4",
        f"rules hamilternion {VARIED}",
        f"handout spotit {SMALL} --versions 2",
        f"handout spotit {PAIRS}",
        f"handout spotit {SMALL} --level advanced",
        "handout proset --dots 4",
        "handout proset --dots 4 --level advanced",
        f"handout hamilternion {VARIED}",
        "handout hamilternion --level advanced",
        f"cayley --large {VARIED}",
        "calibrate --flip short",
        "flashcards --icons shapes --rules --index",
        "dominoes --emoji 🍎🐸🚗 --box",
        "rules memory --pairs pairs.csv",
        "icons shapes",
    ],
)
def test_no_english_is_printed_in_another_language(run, cyrillic, monkeypatch, command):
    Path("words.txt").write_text("\n".join(f"{n}00" for n in range(1, 8)))
    Path("pairs.csv").write_text("\n".join(f"{n} + {n},{2 * n}" for n in range(1, 8)))
    monkeypatch.setattr("deckmaker.wording._LANGUAGES", cyrillic.parent)
    monkeypatch.setattr(
        "deckmaker.items.illustrating.picture_name",
        lambda key, code: picture_name(key, "en").translate(CYRILLIC if code != "en" else {}),
    )
    run(f"{command} --language {cyrillic.name} -o printed.pdf")
    text = printed()
    assert len(re.findall("[а-я]", text)) > 40
    # Names that are typed at the keyboard are the same in every language.
    text = re.sub("--back-offset", "", text)
    assert set(re.findall("[A-Za-z]+", text)) - NOTATION == set()


def test_a_box_follows_the_language_of_each_build(run, new_language):
    code, command = new_language({"box": {"heading": "Pour monter la boîte"}}).name, "proset --box"
    run(f"{command} --dots 3 -o box.pdf")
    assert "To make the box" in printed()
    run(f"{command} --dots 3 --language {code} -o box.pdf")
    assert "Pour monter la boîte" in printed()


@pytest.mark.parametrize(
    ("rule", "counts"),
    [
        ("n > 1", {"one": [0, 1], "other": [2, 57]}),
        (POLISH, {"one": [1], "few": [2, 4, 22, 133], "many": [0, 5, 12, 14, 21, 57, 112]}),
        (
            ARABIC,
            {"zero": [0], "one": [1], "two": [2], "few": [3, 110], "many": [11], "other": [100]},
        ),
    ],
)
def test_the_plural_rule_is_data(new_language, rule, counts):
    plural, cards = {"forms": list(counts), "rule": rule}, {form: form for form in counts}
    with in_language(new_language({"language": {"plural": plural}, "deck": {"cards": cards}}).name):
        for form, numbers in counts.items():
            assert {phrase("deck", "cards", count=number) for number in numbers} == {form}


@pytest.mark.parametrize(("dots", "expected"), [(4, "4 rodzaje"), (5, "5 rodzajów")])
def test_rules_and_lessons_print_three_plural_forms(run, new_language, dots, expected):
    kinds = {"by": "dots", "one": "rodzaj", "few": "{dots} rodzaje", "many": "{dots} rodzajów"}
    lesson = {
        "example": {"title": "", "text": kinds, "working": ""},
        "third": {"title": "", "text": "", "why": [kinds, ""]},
        "notes": {"goal": kinds, "materials": [kinds], "plan": [[45, ""]], "mistakes": [""]},
    }
    catalogues = {
        "language": {"plural": {"forms": ["one", "few", "many"], "rule": POLISH}},
        "proset/rules": {"our_ruling": kinds},
        "proset/lesson_intro": lesson,
    }
    options = f"proset --dots {dots} --language {new_language(catalogues).name}"
    run(f"rules {options} -o rules.pdf")
    assert printed().count(expected) == 1
    run(f"handout {options} -o lesson.pdf")
    # The rule sheet's, two each on the worksheet and its key, and two in the teacher's notes.
    assert printed().count(expected) == 7


def test_a_sentence_may_follow_two_numbers():
    entry = {"by": "a", "one": "1", "other": {"by": "b", "one": "2 1", "other": "2 2"}}
    assert [inflected(entry, {"a": 2, "b": b}) for b in (1, 2)] == ["2 1", "2 2"]


def test_numbers_and_lists_are_data(new_language):
    numbers = {"decimal": ",", "thousands": ".", "minus": "-"}
    lists = {"separator": "; ", "all": "{most} und {last}"}
    with in_language(new_language({"language": {"numbers": numbers, "lists": lists}}).name):
        assert numeral(-12345.5) == "-12.345,5"
        assert paper_name("12x18in") == "304,8 × 457,2 mm"
        assert enumerated("abc") == "a; b und c"


@pytest.mark.parametrize(("code", "sign", "other"), [("en", "×", "·"), ("de", "·", "×")])
def test_worked_sums_use_the_languages_times_sign(run, code, sign, other):
    run(f"rules hamilternion --language {code} -o rules.pdf")
    assert re.search(rf"\d {sign} \d+ = \d", printed())
    assert not re.search(rf"\d {other} \d", printed())


def test_a_products_variation_stays_english(new_language):
    code = new_language({"hamilternion/cards": {"variations": {"add": "somme"}}}).name
    with in_language(code):
        assert Product(values="add", sign="invert").variation == "values add, minus inverts"


def test_each_thread_has_its_own_language(new_language):
    code, together = new_language({"sheets": {"fold": "plier"}}).name, Barrier(2, timeout=10)

    def advice(code):
        with in_language(code):
            together.wait()
            words = phrase("sheets", "fold")
            together.wait()
        return words.split()[0], language()

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(advice, [code, "en"])) == [("plier", "en"), ("fold", "en")]


def test_an_unknown_language_is_refused():
    with pytest.raises(DeckmakerError, match=r"no wording in 'xx'.*en"), in_language("xx"):
        pass
