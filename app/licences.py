"""The app's LICENCES.txt: the terms of the whole, and then those of every part."""

import platform
import re
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from contents import PROJECT, ROOT, dependencies

from deckmaker.pictures.model import REPOSITORY

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|\bOFL\b", re.IGNORECASE)


def licences() -> str:
    parts = {
        f"The deckmaker app {PROJECT['version']}": _text(ROOT / "app/NOTICE.txt"),
        "Credits": _text(ROOT / "CREDITS.md").removeprefix("# Credits"),
        "GNU General Public License": _text(ROOT / "app/GPL-3.0.txt"),
        "deckmaker": _text(ROOT / "LICENSE"),
        f"The model, {REPOSITORY}": _apache_licence(),
        f"Python {platform.python_version()}": _text(_python_licence()),
        **{f"{each.name} {each.version}": "\n".join(_terms(each)) for each in dependencies()},
    }
    rule = "=" * 80
    return "\n".join(f"{rule}\n{name}\n{rule}\n\n{text.strip()}\n" for name, text in parts.items())


def _terms(package: Distribution) -> Iterator[str]:
    for field in (
        "Home-page",
        "Project-URL",
        "Author",
        "License-Expression",
        "License",
        "Classifier",
    ):
        for value in package.metadata.get_all(field, ()):
            if field != "Classifier" or value.startswith("License"):
                yield f"{field}: {value}"
    for file in package.files or ():
        if _LICENCE_FILE.search(str(file)) and file.suffix not in (".py", ".pyc"):
            yield f"\n--- {file} ---\n\n{_text(Path(file.locate()))}"


def _apache_licence() -> str:
    """The model comes with no text of its licence, and ONNX has the same one."""
    (file,) = (each for each in distribution("onnx").files or () if each.name == "LICENSE")
    return _text(Path(file.locate()))


def _python_licence() -> Path:
    """Windows keeps it beside python.exe, and the others with the standard library."""
    folder = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    return min(Path(folder).glob("LICENSE*.txt"))


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")
