"""Quotes a command so that the user can paste it into their shell."""

import os
import re
import shlex

_SPOILT_BY_POWERSHELL_5 = re.compile(r'\A\Z|"|\s.*\\\Z', re.DOTALL)
"""It drops an empty word and double quotation marks, and lets a last backslash escape its own."""


def command_text(words: list[str]) -> str:
    """A command, quoted for this computer's shell."""
    return powershell_text(words) if os.name == "nt" else shlex.join(words)


def powershell_text(words: list[str]) -> str:
    """A command for PowerShell 5.1 or later. Unless it holds $, ` or ", cmd.exe reads it too.

    >>> print(powershell_text(["deckmaker", "--title", "Tom&Jerry", "--dedication", "Jo's $5"]))
    deckmaker --title "Tom&Jerry" --dedication 'Jo''s $5'
    """
    if not any(map(_SPOILT_BY_POWERSHELL_5.search, words)):
        return " ".join(map(_powershell_word, words))
    # Such words are quoted for the program as well, and later versions told to do as 5.1 does.
    quoted = (_program_word(w) if _SPOILT_BY_POWERSHELL_5.search(w) else w for w in words)
    line = " ".join(map(_powershell_word, quoted))
    return f"& {{ $PSNativeCommandArgumentPassing = 'Legacy'; {line} }}"


def _powershell_word(word: str) -> str:
    if re.fullmatch(r"\w[\w./\\:-]*|--?[a-z][a-z-]*", word):
        return word
    # PowerShell takes curly quotation marks for straight ones.
    if not re.search('[$`"“”„]', word):
        return f'"{word}"'
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"


def _program_word(word: str) -> str:
    """As a Windows program splits its command line. With \\" for "", 5.1 would quote it again."""
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'
