"""Lists of words, forms, formulas, definitions and pairs, and sheets of cards."""

import csv
import shutil
from itertools import cycle, product
from pathlib import Path
from random import Random

_WORDS = [
    start + end
    for start, end in product(
        ("sun", "rain", "snow", "moon", "star", "sea", "fire", "wind"),
        ("light", "fall", "flower", "bird", "storm", "stone", "fish", "beam"),
    )
][:57]
_FORMULAS = ("{}/61", "x^{}", "sqrt({})", "{} 1/2")
_COLOURS = ("#b5432e", "#23629e", "#36784a", "#65449b", "#a87a22")


def _cards(random):
    """No two cards share a name, an emoji or their rules."""
    emoji = [*range(0x1F330, 0x1F394), *range(0x1F3A0, 0x1F3F1), *range(0x1F400, 0x1F4FE)]
    emoji += range(0x1F600, 0x1F650)
    for n, code in enumerate(emoji[:500]):
        name, rules = f"{random.choice(_WORDS)} {n}", " a ".join(random.sample(_WORDS, 10))
        yield f"{name},{n % 10},{chr(code)},{_WORDS[n % 7]},{rules},{_COLOURS[n % 5]}"


def _pairs(count):
    """Made-up words, of which no two are the same."""
    syllables = list(map("".join, product("bdfglmnprstv", "aeiou")))
    words = Random(1).sample(list(map("".join, product(syllables, repeat=3))), 2 * count)
    return [f"{one},{other}" for one, other in zip(words[::2], words[1::2], strict=True)]


def write_lists(folder):
    random = Random(0)
    lists = {
        "words.txt": _WORDS,
        "forms.csv": [f"{word},{word.upper()}S,{100 + n}" for n, word in enumerate(_WORDS)],
        "formulas.txt": [_FORMULAS[n % 4].format(n + 2) for n in range(57)],
        "definitions.txt": [" of a ".join(random.sample(_WORDS, 7)) + " at dusk" for _ in _WORDS],
        "cards.csv": ["Name,Cost,Art,Type,Rules,frame.fill", *_cards(random)],
        "algebra.csv": [f"{n}(x+{n + 1}),{n}x+{n * (n + 1)}" for n in range(2, 62)],
        **{f"{count}.csv": _pairs(count) for count in (30, 300)},
    }
    for name, lines in lists.items():
        (folder / name).write_text("\n".join(lines), encoding="utf-8")
    _write_emberwood(folder / "emberwood")


def _write_emberwood(folder):
    """The manual's example, with 500 cards of which no two have the same name or rules."""
    shutil.copytree(
        Path(__file__).parents[2] / "docs/examples/emberwood", folder, dirs_exist_ok=True
    )
    rows = list(csv.DictReader((folder / "cards.csv").read_text(encoding="utf-8").splitlines()))
    with (folder / "500.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        for n, row in zip(range(500), cycle(rows)):
            writer.writerow(row | {"count": 1} | {k: f"{row[k]} {n}" for k in ("Name", "Rules")})
