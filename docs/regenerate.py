"""Rewrites commands.md and the pictures, here and on the studio's first screen, by real commands.

Name some pictures, as in `python docs/regenerate.py gift studio`, to redraw only those.
"""

import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
import pypdfium2
from PIL import Image, ImageFilter, ImageOps

from deckmaker.cli.commands import commands

DOCS = Path(__file__).parent
DECKMAKER = [sys.executable, "-m", "deckmaker"]
SAMPLES_FOLDER = DOCS.parent / "deckmaker/studio/pages/games/samples"
GROUND = "#f3f1eb"
LARGEST = (1440, 1100)
LISTS = {
    "tables.csv": "".join(
        f"{a} × {b},{a * b}\n" for a in (7, 11) for b in range(2, 9) if a * b != 77
    ),
    **{path.name: path.read_text(encoding="utf-8") for path in DOCS.glob("examples/*.*")},
}

_WORDS = "words.txt --language es --illustrate mixed"
_SMALL = "spotit --symbols 5"
_ROUNDED = "--corner-radius 3"

# Pictures of loose cards: all that these commands write, with their backs.
CARDS = {
    "cards": [
        "spotit --only 2,6",
        f"proset --only 45 {_ROUNDED}",
        f"hamilternion --only 25 {_ROUNDED}",
    ],
    "spot-it": [
        "spotit animals --symbols 5 --only 1,2",
        "spotit --symbols 12 --shape hexagon --only 1",
        "spotit food --symbols 4 --shape square --ink outline --captions --only 1",
    ],
    "vocabulary": [f"spotit {_WORDS} --only 1-4"],
    "gift": ["spotit photos --gift 'Our year' --only 1-3 --dedication 'With love from us all'"],
    "sums": [
        "spotit fractions.csv --only 1,2",
        "spotit clocks.csv --only 4,5",
    ],
    "pairs": ["spotit tables.csv --only 3-6"],
    "proset": [
        f"proset --only 11,38,45 {_ROUNDED}",
        f"proset --only 63 --colours teal,gold,navy,crimson,white,purple --backs {_ROUNDED}",
    ],
    "hamilternion": [
        f"hamilternion --only 29,46 --four-colour {_ROUNDED}",
        f"hamilternion --only 21 --four-colour {_ROUNDED}",
        f"hamilternion --only 25 --plain --courts QH.png --backs {_ROUNDED}",
    ],
    "templates": [
        "cards animals.csv --only 1,2",
        "cards --template game --only 1",
        "cards --template quiz --only 1",
    ],
}

# Three photos, and then the card that this command makes of them.
UNCUT = ["photos/Astronaut.png", "photos/Cat.png", "photos/Photographer.png"]
STICKERS = f"spotit {UNCUT[0]} {UNCUT[1]} photos/Coffee.png {UNCUT[2]} --fill"

# Five fronts and the back that they share, large enough to read.
EMBERWOOD = "cards emberwood/cards.csv --only 3,17,23,45,59"

# One picture of these commands' backs alone.
BACKS = [
    f"{_SMALL} --only 1 --backs {design}"
    for design in (
        "--title 'Class 4'",
        "animals --title 'Our Zoo' --back-style pictures",
        "--title Chelsea --back-image photos/Cat.png",
        "--title Party --dedication 'Seven today!' --back-colour crimson",
    )
]

# Pictures of pages: a command and a page of its PDF, counted from 1 or back from -1.
PAGES = {
    "jigsaws": [("jigsaw algebra.csv", 1), ("jigsaw algebra.csv", -1)],
    "list-games": [
        ("memory fractions.csv", 1),
        ("bingo food --free-centre --boards 4", 1),
        ("dominoes clocks.csv", 1),
        ("flashcards animals --layout fold --only 1-4", 1),
    ],
    "lesson-pack": [("lesson words.txt --pupils 28", page) for page in (1, 12, 20, -1)],
    "worksheets": [(f"handout vocabulary {_WORDS}", page) for page in (1, 2, "key 2")],
    "lessons": [("handout spotit", page) for page in (1, "key 1", "key -1")],
    "marks": [
        (_SMALL, 1),
        ("proset --marks crop", 5),
        (f"{_SMALL} --marks punch --size 2.5in", 1),
        (f"{_SMALL} --stagger --size 70", 1),
    ],
    "two-sided": [
        ("hamilternion --layout fold --only 9-12", 1),
        ("calibrate", 1),
    ],
    "box": [("spotit --only 1-4 --rules --box --title 'Class 4'", page) for page in (1, 2)],
}

# The studio's first screen: a few cards of a command, or its pages with these numbers.
_PICTURED = "words.txt --language es --illustrate"
SAMPLES: dict[str, str | tuple[str, tuple[int, ...]]] = {
    "photos-gift": "spotit photos --gift 'Our year' --only 1",
    "photos-spotit": "spotit photos --only 1,2",
    "photos-memory": "memory photos --only 1-3",
    "photos-dominoes": "dominoes photos --only 1-3",
    "photos-hamilternion": f"hamilternion --only 25 --plain --courts QH.png --backs {_ROUNDED}",
    "photos-lesson": ("lesson photos", (1, 2)),
    "words-lesson": ("lesson words.txt", (1, 12, 20)),
    "words-spotit": f"spotit {_WORDS} --only 1,3",
    "words-memory": f"memory {_PICTURED} auto --only 1-3",
    "words-bingo": f"bingo {_PICTURED} auto --only 1,2",
    "words-dominoes": f"dominoes {_PICTURED} auto --only 1-3",
    "words-flashcards": f"flashcards {_PICTURED} auto --only 1,2",
    "sums-lesson": ("lesson tables:6,7,8", (1, 2, -1)),
    "sums-dominoes": "dominoes clocks:half-hours --only 1-3",
    "sums-jigsaw": ("jigsaw tables:7", (1, -1)),
    "sums-bingo": "bingo tables:6,7,8 --only 1,2",
    "sums-memory": "memory fractions --only 1-3",
    "sums-spotit": "spotit fractions --only 1,2",
    "sheet-cards": "cards emberwood/cards.csv --only 3,23",
    "nothing-spotit": "spotit --only 2,6",
    "nothing-memory": "memory --only 1,3,5",
    "nothing-bingo": "bingo --only 1,2",
    "nothing-dominoes": "dominoes --only 1-3",
    "nothing-proset": f"proset --only 11,38,45 {_ROUNDED}",
    "nothing-hamilternion": f"hamilternion --only 13,25,37 {_ROUNDED}",
}

SCREENS = ["start", "card-editor", "playing", "studio", "picture-editor"]
NAMES = [*CARDS, "backs", "stickers", "emberwood", *PAGES, *SCREENS, *SAMPLES]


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
        "`--help` shows a command's examples and most used options, and `--help-all` all of these.",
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


def _write_material(folder: Path) -> None:
    from skimage import data

    for name, text in LISTS.items():
        (folder / name).write_text(text, encoding="utf-8")
    shutil.copytree(DOCS / "examples/emberwood", folder / "emberwood")
    photos = {
        "Astronaut": data.astronaut(),
        "Cat": data.chelsea(),
        "Coffee": data.coffee(),
        "Photographer": data.camera(),
        "Rocket": data.rocket(),
        "Stars": data.hubble_deep_field(),
        "Treasure": data.coins(),
    }
    (folder / "photos").mkdir()
    for name, pixels in photos.items():
        Image.fromarray(pixels).save(folder / "photos" / f"{name}.png")
    # Without her helmet, which might be a second head and so would stay in the frame.
    Image.open(folder / "photos/Astronaut.png").crop((75, 0, 375, 330)).save(folder / "QH.png")


def _output(arguments: str, folder: Path, suffix: str = "") -> Path:
    """Runs each command once."""
    output = folder / ("".join(filter(str.isalnum, arguments)) + suffix)
    if not output.exists():
        subprocess.run([*DECKMAKER, *shlex.split(arguments), "-o", output], cwd=folder, check=True)
    return output


def _cards(
    arguments: str, folder: Path, pattern: str = "*.png", shrink: int = 2
) -> list[Image.Image]:
    output = _output(f"{arguments} --format png --dpi 200", folder)
    files = sorted(output.glob(pattern), key=lambda file: file.stem)
    return [Image.open(file).reduce(shrink) for file in files]


def _page(arguments: str, page: int | str, folder: Path) -> Image.Image:
    """A page of the command's PDF or, written as "key 1", of its answer key."""
    output = _output(arguments, folder, ".pdf")
    *key, number = str(page).split()
    with pypdfium2.PdfDocument(output.with_stem("-".join([output.stem, *key]))) as document:
        index = int(number) - 1 if int(number) > 0 else len(document) + int(number)
        image: Image.Image = document[index].render(scale=1.5).to_pil()
        return image.reduce(2)


def _row(images: Sequence[Image.Image], gap: int = 20) -> Image.Image:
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
    return row


def _two_rows(images: Sequence[Image.Image], gap: int = 30) -> Image.Image:
    upper, lower = _row(images[: len(images) // 2], gap), _row(images[len(images) // 2 :], gap)
    both = Image.new("RGB", (upper.width, upper.height + lower.height), GROUND)
    both.paste(upper)
    both.paste(lower, (0, upper.height))
    return both


def _fan(images: Sequence[Image.Image], size: tuple[int, int] = (960, 640)) -> Image.Image:
    """Overlapping, as if dropped on a table. Wide cards lie one below another."""
    fan, (width, height) = Image.new("RGBA", size), size
    for number, image in enumerate(images):
        place, is_wide = number - (len(images) - 1) / 2, image.width > 1.3 * image.height
        room = (width * 0.6, height * 0.42) if is_wide else (width * 1.3 / (len(images) + 0.9), 520)
        card = ImageOps.contain(image.convert("RGBA"), (int(room[0]), int(room[1])))
        x, y = (0.17 * width, 0.24 * height) if is_wide else (0.82 * card.width, 0)
        card = card.rotate(-7 * place, Image.Resampling.BICUBIC, expand=True)
        left, top = (width - card.width) / 2 + place * x, (height - card.height) / 2 + place * y
        layer, shadow = Image.new("RGBA", size), Image.new("RGBA", size)
        layer.paste(card, (int(left), int(top)))
        blurred = layer.getchannel("A").filter(ImageFilter.GaussianBlur(9))
        shadow.putalpha(blurred.point(lambda alpha: alpha // 2))
        fan = Image.alpha_composite(Image.alpha_composite(fan, shadow), layer)
    return fan.reduce(2)


@contextmanager
def _studio_page(folder: Path) -> Iterator[Any]:
    from playwright.sync_api import sync_playwright

    command = [*DECKMAKER, "studio", "--no-browser", "--port", "0", "--library", folder / "decks"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as studio:
        try:
            address = next(
                word for word in next(studio.stdout or iter([])).split() if "://" in word
            )
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 1366, "height": 800}, locale="en-GB")
                page.goto(address)
                yield page
        finally:
            studio.terminate()


def _screens(folder: Path) -> Iterator[tuple[str, Image.Image]]:
    """One visit to the studio, which passes each of SCREENS."""
    with _studio_page(folder) as page:

        def press(name: str) -> None:
            page.get_by_role("button", name=name, exact=True).first.click()

        def shot(name: str, ready: str, part: str = "") -> tuple[str, Image.Image]:
            page.wait_for_selector(ready)
            page.mouse.move(0, 0)
            page.wait_for_timeout(1500)  # For the pictures in it to be painted.
            file = folder / f"{name}.png"
            (page.locator(part) if part else page).screenshot(path=file, animations="disabled")
            return name, Image.open(file)

        yield shot("start", ".outcomes img")
        press("Start with an empty deck")
        page.wait_for_selector(".preview[aria-busy=false]")
        press("Edit a card")
        page.get_by_role("button", name="Card 2").first.click()
        page.locator(".symbol").last.focus()
        yield shot("card-editor", ".soundness:not(.packing)", "dialog[open]")
        press("Done")
        press("Play")
        press("Start")
        yield shot("playing", "main svg")
        press("Make")
        photos = sorted(folder.glob("photos/*"))
        page.locator("input[type=file][multiple]").first.set_input_files(photos)
        page.set_default_timeout(120_000)  # The model may have to be downloaded.
        page.get_by_role("button", name="Sticker").nth(2).wait_for()
        cut_out = "main:not(:has-text('Finding the subjects')) .preview[aria-busy=false]"
        yield shot("studio", f"{cut_out} h2:has-text(', 7 cards')")
        page.get_by_role("button", name="Edit the picture").first.click()
        yield shot("picture-editor", "dialog figure[aria-busy=false]", "dialog[open]")


def _pictures(names: set[str], folder: Path) -> Iterator[tuple[str, Image.Image]]:
    for name in sorted(names & CARDS.keys()):
        yield name, _row([card for command in CARDS[name] for card in _cards(command, folder)])
    if "backs" in names:
        yield "backs", _row([_cards(command, folder, "*-back.png")[0] for command in BACKS])
    if "stickers" in names:
        photos = [ImageOps.contain(Image.open(folder / file), (340, 340)) for file in UNCUT]
        card = _cards(f"{STICKERS} --rotation 30 --only 1", folder, shrink=1)
        yield "stickers", _row([*photos, *card], 30)
    if "emberwood" in names:
        fronts, backs = (_cards(EMBERWOOD, folder, end, 1) for end in ("*[0-9].png", "*-back.png"))
        yield "emberwood", _two_rows([*fronts, backs[0]])
    for name in sorted(names & PAGES.keys()):
        yield name, _row([_page(*source, folder) for source in PAGES[name]])
    for name in sorted(names & SAMPLES.keys()):
        if isinstance(sample := SAMPLES[name], str):
            yield name, _fan(_cards(sample, folder)[2::-1])
        else:
            yield name, _fan([_page(sample[0], page, folder) for page in reversed(sample[1])])
    if names.intersection(SCREENS):
        yield from (screen for screen in _screens(folder) if screen[0] in names)


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
def main(names: Sequence[str]) -> None:
    (DOCS / "commands.md").write_text(reference(), encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        _write_material(Path(folder))
        for name, image in _pictures(set(names or NAMES), Path(folder)):
            image.thumbnail(LARGEST, Image.Resampling.LANCZOS)
            home = SAMPLES_FOLDER if name in SAMPLES else DOCS / "images"
            image.save(home / f"{name}.webp", quality=78, alpha_quality=60, method=5)


if __name__ == "__main__":
    main()
