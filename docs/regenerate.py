"""Rewrites commands.md, gallery.md and the pictures in images/, by running the real commands."""

import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
import pypdfium2
from PIL import Image, ImageFilter

from deckmaker.cli.commands import commands

DOCS = Path(__file__).parent
DECKMAKER = [sys.executable, "-m", "deckmaker"]
GROUND = "#f3f1eb"
LISTS = {
    "words.txt": "el gato\nel perro\nla casa\nel sol\nla luna\nel pez\nel árbol\nla flor\n"
    "el niño\nla mesa\nel libro\nbuenos días\nel agua\n",
    "tables.csv": "".join(
        f"{a} × {b},{a * b}\n" for a in (7, 11) for b in range(2, 9) if a * b != 77
    ),
    **{path.name: path.read_text(encoding="utf-8") for path in DOCS.glob("examples/*.csv")},
}

# A title, the command, and the pages of its PDF to show, counted from 1.
GALLERY = [
    ("Spot It", "spotit", [1, 2, 3]),
    (
        "Twelve symbols a card, on hexagons",
        "spotit --symbols 12 --shape hexagon --only 1-12",
        [1, 2],
    ),
    ("To colour in", "spotit --icons animals --symbols 5 --ink outline --captions", [1, 2]),
    ("Words", "spotit --words words.txt --legend", [1, 4]),
    ("Questions and answers", "spotit --pairs tables.csv --backs", [1, 2]),
    ("The seven times table", "spotit --pairs times-tables.csv --maths --use-all", [1, 2]),
    ("Fractions in three forms", "spotit --forms fractions.csv --maths", [1, 2]),
    ("Clocks", "spotit --pairs clocks.csv --maths", [1, 2]),
    ("Memory", "memory --forms fractions.csv --maths --backs", [1, 2]),
    ("Bingo", "bingo --icons food --free-centre", [1, -1]),
    ("Dominoes", "dominoes --pairs clocks.csv --maths", [1, -1]),
    ("Flash cards", "flashcards --icons animals --layout fold --only 1-8", [1, 2]),
    ("ProSet", "proset --backs", [9, 10]),
    ("Hamilternion", "hamilternion --four-colour --backs", [3, 11, 2]),
    ("The Cayley sheet", "cayley", [1, 2]),
    ("A rule sheet", "rules proset", [1]),
    ("Your own design, from a spreadsheet", "cards --template game", [1, 2]),
    (
        "Words and their pictures",
        "spotit --words words.txt --language es --illustrate mixed --legend",
        [1, 2, -1],
    ),
    (
        "A vocabulary worksheet",
        "handout vocabulary --words words.txt --language es --illustrate mixed",
        [1, 2],
    ),
]
_SMALL = "spotit --symbols 5"
FIGURES = {
    "marks": [
        (_SMALL, 1),
        ("proset --marks crop", 5),
        (f"{_SMALL} --marks punch --size 2.5in", 1),
        (f"{_SMALL} --stagger --size 70", 1),
    ],
    "backs": [(f"{_SMALL} --backs --title 'Class 4'", page) for page in (1, 2)]
    + [("hamilternion --layout fold", 3)],
    "templates": [
        (f"cards --template {name}", page)
        for name, page in (("picture", 1), ("game", 1), ("quiz", 1), ("quiz", 2))
    ],
    "calibration": [("calibrate --paper a5", 1)],
    "box": [("spotit --only 1-4 --rules --box --title 'Class 4'", page) for page in (1, 2)],
    "handout": [("handout spotit", 1), ("handout spotit", "key 1"), ("handout spotit", "key -1")],
}


def reference() -> str:
    """Each option is described under the first command that has it."""
    lines = [
        "# Commands",
        "",
        "<!-- Written by regenerate.py from the options as declared. -->",
        "",
    ]
    lines += [
        "A length is a number with `mm`, `cm`, `in` or `pt`; without a unit it is millimetres. An",
        "option that would have no effect is refused. A refusal writes nothing and exits with 2.",
        "Every command takes `--help`.",
    ]
    described: dict[tuple[str, str], str] = {}
    for name, command in _leaves(commands, "deckmaker"):
        context = click.Context(command)
        arguments = [
            p.make_metavar(context) for p in command.params if isinstance(p, click.Argument)
        ]
        lines += ["", f"## {' '.join([name, *arguments])}", "", str(command.help)]
        new, shared = [], []
        for record in filter(None, (p.get_help_record(context) for p in command.params)):
            if record[0].startswith("-"):
                (shared if record in described else new).append(record)
                described.setdefault(record, name)
        if new:
            lines += ["", "| Option | Meaning |", "|---|---|"]
            lines += ["| `{}` | {} |".format(*(s.replace("|", "\\|") for s in r)) for r in new]
        for source in dict.fromkeys(described[record] for record in shared):
            flags = (f"`{r[0].split()[0].rstrip(',')}`" for r in shared if described[r] == source)
            lines += ["", f"As for `{source}`: {', '.join(flags)}."]
    return "\n".join(lines) + "\n"


def _leaves(command: click.Command, name: str) -> Iterator[tuple[str, click.Command]]:
    if not isinstance(command, click.Group):
        yield name, command
        return
    # `all` comes last, so that the options it borrows are described with the decks.
    for part, member in sorted(command.commands.items(), key=lambda item: item[0] == "all"):
        yield from _leaves(member, f"{name} {part}")


def _run(arguments: str, folder: Path, output: str) -> None:
    subprocess.run([*DECKMAKER, *shlex.split(arguments), "-o", output], cwd=folder, check=True)


def _page(arguments: str, page: int | str, folder: Path) -> Image.Image:
    """A page of the command's PDF or, written as "key 1", of its answer key."""
    stem = "".join(filter(str.isalnum, arguments))
    if not (folder / f"{stem}.pdf").exists():
        _run(arguments, folder, f"{stem}.pdf")
    *key, number = str(page).split()
    with pypdfium2.PdfDocument(folder / f"{'-'.join([stem, *key])}.pdf") as document:
        index = int(number) - 1 if int(number) > 0 else len(document) + int(number)
        image: Image.Image = document[index].render(scale=2).to_pil()
        return image.reduce(3)


def _save_row(images: Sequence[Image.Image], name: str, gap: int = 16) -> None:
    height = max(image.height for image in images) + 2 * gap
    row = Image.new("RGB", (sum(image.width + gap for image in images) + gap, height), GROUND)
    left = gap
    for image in (image.convert("RGBA") for image in images):
        top = (height - image.height) // 2
        shadow = Image.new("L", row.size)
        shadow.paste(70, (left, top + 2), image)
        row.paste("black", mask=shadow.filter(ImageFilter.GaussianBlur(3)))
        row.paste(image, (left, top), image)
        left += image.width + gap
    row.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE).save(
        DOCS / "images" / f"{name}.png", optimize=True
    )


def _headline_cards(folder: Path) -> None:
    for game, numbers in ("spotit", "2,6"), ("proset", "45"), ("hamilternion", "25"):
        corners = "" if game == "spotit" else "--corner-radius 3"
        _run(f"{game} --only {numbers} {corners} --format png --dpi 120", folder, "cards")
    files = sorted((folder / "cards").glob("*.png"), reverse=True)
    _save_row([Image.open(file) for file in files], "cards", gap=24)


def _studio(library: str) -> None:
    from playwright.sync_api import sync_playwright

    command = [*DECKMAKER, "studio", "--no-browser", "--port", "0", "--library", library]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as studio:
        try:
            address = next(
                word for word in next(studio.stdout or iter([])).split() if "://" in word
            )
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 1366, "height": 800})
                page.goto(address)
                page.wait_for_selector(".preview[aria-busy=false]")
                page.screenshot(path=DOCS / "images/studio.png", animations="disabled")
        finally:
            studio.terminate()


def main() -> None:
    (DOCS / "commands.md").write_text(reference(), encoding="utf-8")
    gallery = ["# Gallery", "", "<!-- Written by regenerate.py. -->"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, text in LISTS.items():
            (folder / file).write_text(text, encoding="utf-8")
        for number, (title, arguments, pages) in enumerate(GALLERY, 1):
            _save_row([_page(arguments, page, folder) for page in pages], f"gallery-{number}")
            picture = f"![{title}](images/gallery-{number}.png)"
            gallery += ["", f"## {title}", "", f"`deckmaker {arguments}`", "", picture]
        for figure, sources in FIGURES.items():
            _save_row([_page(*source, folder) for source in sources], figure)
        _headline_cards(folder)
    (DOCS / "gallery.md").write_text("\n".join(gallery) + "\n", encoding="utf-8")
    with tempfile.TemporaryDirectory() as library:
        _studio(library)


if __name__ == "__main__":
    main()
