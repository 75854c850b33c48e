"""Lists of 57 items: words, forms, formulas and long definitions."""

from itertools import product
from random import Random

_WORDS = [
    start + end
    for start, end in product(
        ("sun", "rain", "snow", "moon", "star", "sea", "fire", "wind"),
        ("light", "fall", "flower", "bird", "storm", "stone", "fish", "beam"),
    )
][:57]
_FORMULAS = ("{}/61", "x^{}", "sqrt({})", "{} 1/2")


def write_lists(folder):
    random = Random(0)
    lists = {
        "words.txt": _WORDS,
        "forms.csv": [f"{word},{word.upper()}S,{100 + n}" for n, word in enumerate(_WORDS)],
        "formulas.txt": [_FORMULAS[n % 4].format(n + 2) for n in range(57)],
        "definitions.txt": [" of a ".join(random.sample(_WORDS, 7)) + " at dusk" for _ in _WORDS],
    }
    for name, lines in lists.items():
        (folder / name).write_text("\n".join(lines), encoding="utf-8")
