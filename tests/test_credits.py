"""CREDITS.md names every copyleft dependency, judged by the licences that are installed."""

import re

from app.contents import ROOT, dependencies

COPYLEFT = re.compile(r"\b(?:[AL]?GPL|MPL|EPL|EUPL|CDDL)(?:\b|v)|(?:General|Mozilla) Public Licen")
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
# These permissive licences speak of the GPL only to say that they are compatible with it.
GPL_COMPATIBLE = re.compile(r"PYTHON SOFTWARE FOUNDATION|Zope Public License|LLVM Exception")


def is_copyleft(package):
    """Reads the licence files too, since metadata says nothing of what a wheel bundles."""
    fields = "License", "License-Expression", "Classifier"
    texts = [text for field in fields for text in package.metadata.get_all(field, ())]
    files = [f for f in package.files if LICENCE_FILE.search(str(f)) and f.name != "AUTHORS"]
    # A module may list licences without being under them, as packaging.licenses does.
    files = [file for file in files if file.suffix not in (".py", ".pyc")]
    texts += [file.read_binary().decode("latin-1") for file in files]
    return any(COPYLEFT.search(text) and not GPL_COMPATIBLE.search(text) for text in texts)


def test_the_credits_name_every_copyleft_dependency():
    credits = (ROOT / "CREDITS.md").read_text(encoding="utf-8")
    named = set(re.findall(r"[\w-]+", credits.lower()))
    copyleft = {p.name.lower().replace("_", "-") for p in dependencies() if is_copyleft(p)}
    assert copyleft >= {"cairosvg", "pillow-heif"}
    assert copyleft - named == set()
