"""Splits the command lines that tests type."""

import shlex


def split(line):
    """As a POSIX shell would, but a backslash is an ordinary character, as in Windows' paths."""
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
    return list(lexer)
