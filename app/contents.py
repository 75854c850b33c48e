"""What goes into the app. It follows pyproject.toml, so a new dependency needs no entry here."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.metadata import Distribution, distribution, entry_points, packages_distributions
from pathlib import Path, PurePath

from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]

_OWN_DATA = {
    "assets": "deckmaker/assets",
    "templates": "deckmaker/templates",
    "deckmaker/studio/pages": "deckmaker/studio/pages",
}
_CODE = {".py", ".pyc", ".pyi", ".pyx", ".pxd", ".c", ".h", ".a", ".so", ".pyd", ".dll", ".dylib"}
_UNUSED_FOLDERS = {"..", "bin", "docs", "test", "tests", "72x72"}


@cache
def dependencies() -> list[Distribution]:
    """Every package that is installed for deckmaker's sake, directly or not."""
    own = map(Requirement, PROJECT["dependencies"])
    found, wanted = {}, [each for each in own if not each.marker or each.marker.evaluate()]
    while wanted:
        requirement = wanted.pop()
        package = distribution(requirement.name)
        if package.name not in found:
            found[package.name] = package
            extras = [{"extra": extra} for extra in ("", *requirement.extras)]
            needs = map(Requirement, package.requires or ())
            wanted += [n for n in needs if not n.marker or any(map(n.marker.evaluate, extras))]
    return sorted(found.values(), key=lambda package: package.name.lower())


def data_files() -> Iterator[tuple[str, str]]:
    """Each with its folder in the app. Metadata counts: fonts are found through it."""
    for source, folder in _OWN_DATA.items():
        yield str(ROOT / source), folder
    for package in dependencies():
        for file in package.files or ():
            if _CODE.isdisjoint(file.suffixes) and _UNUSED_FOLDERS.isdisjoint(file.parts):
                yield str(file.locate()), str(file.parent)


def modules_loaded_by_name() -> Iterator[str]:
    """PyInstaller sees only import statements, and none inside compiled modules."""
    files = [path.relative_to(ROOT) for path in ROOT.glob("deckmaker/**/*.py")]
    for name in "fonttools", "uharfbuzz":
        files += [file for file in distribution(name).files or () if file.suffix == ".py"]
    yield from (_module(file) for file in files if file.stem != "__main__")
    yield from (font.module for font in entry_points(group="fontpkg.family"))


def _module(file: PurePath) -> str:
    return ".".join(file.with_suffix("").parts).removesuffix(".__init__")


def unwanted_modules() -> list[str]:
    """Whatever else is installed, such as SciPy, which some libraries would import if they can."""
    wanted = {"deckmaker", "pyinstaller", *(package.name for package in dependencies())}
    others = [name for name, owners in packages_distributions().items() if not wanted & {*owners}]
    return [*filter(str.isidentifier, others), "tkinter", "readline"]
