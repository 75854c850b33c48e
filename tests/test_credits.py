"""The README credits every copyleft dependency, judged by the licences that are installed."""

import re
import tomllib
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent
COPYLEFT = re.compile(r"\b(?:[AL]?GPL|MPL|EPL|EUPL|CDDL)(?:\b|v)|(?:General|Mozilla) Public Licen")
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
# These permissive licences speak of the GPL only to say that they are compatible with it.
GPL_COMPATIBLE = re.compile(r"PYTHON SOFTWARE FOUNDATION LICENSE|Zope Public License")


def installed_with_deckmaker():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    found, wanted = {}, [Requirement(line) for line in project["dependencies"]]
    while wanted:
        requirement = wanted.pop()
        package = distribution(requirement.name)
        if package.name not in found:
            found[package.name] = package
            extras = [{"extra": extra} for extra in ("", *requirement.extras)]
            needs = map(Requirement, package.requires or ())
            wanted += [n for n in needs if not n.marker or any(map(n.marker.evaluate, extras))]
    return found.values()


def is_copyleft(package):
    """Reads the licence files too, since metadata says nothing of what a wheel bundles."""
    fields = "License", "License-Expression", "Classifier"
    texts = [text for field in fields for text in package.metadata.get_all(field, ())]
    files = [f for f in package.files if LICENCE_FILE.search(str(f)) and f.name != "AUTHORS"]
    texts += [file.read_binary().decode("latin-1") for file in files]
    return any(COPYLEFT.search(text) and not GPL_COMPATIBLE.search(text) for text in texts)


def test_the_credits_name_every_copyleft_dependency():
    credits = (ROOT / "README.md").read_text(encoding="utf-8").partition("## Credits")[2]
    named = set(re.findall(r"[\w-]+", credits.lower()))
    copyleft = {
        p.name.lower().replace("_", "-") for p in installed_with_deckmaker() if is_copyleft(p)
    }
    assert copyleft >= {"cairosvg", "pillow-heif"}
    assert copyleft - named == set()
