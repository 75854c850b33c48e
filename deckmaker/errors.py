"""The one exception that deckmaker raises on purpose, and help in wording messages."""

import re
from collections.abc import Callable, Iterable

# Unicode keeps these noncharacters for a program's own use, so no user's text holds them.
_MENTION = re.compile("\ufdd0(\\w+) ?([^\ufdd1]*)\ufdd1")
_TAG = re.compile("\ufdd2(\\w+) ([^\ufdd3]*)\ufdd3")
_TERMINAL_ADVICE = re.compile("\ufdd4([^\ufdd5]*)\ufdd5")


def tag(rows: Iterable[str], kind: str = "named") -> str:
    """Says, unseen, which rows of a table of items a message is about, and what is amiss."""
    return "".join(f"\ufdd2{kind} {row}\ufdd3" for row in rows if row)


def mention(option: str, value: object = "") -> str:
    """Stands for an option in a message, until a front end names it in its own way."""
    return f"\ufdd0{option} {value}\ufdd1"


def terminal_advice(text: str) -> str:
    """Marks the part of a message that names a command, which the studio leaves out."""
    return f"\ufdd4{text}\ufdd5"


def flag(option: str, value: str = "") -> str:
    """An option as the command line spells it."""
    return f"--{option.replace('_', '-')} {value}".rstrip()


class Message(str):
    """Text for the user. As a string, it spells the options that it mentions as flags.

    >>> message = Message(f"Try a lower {mention('size_ratio')} or {mention('ink', 'grey')}.")
    >>> message, message.options
    ('Try a lower --size-ratio or --ink grey.', ('size_ratio', 'ink'))
    >>> message.worded(lambda option, value: option.upper())
    'Try a lower SIZE_RATIO or INK.'
    """

    template: str
    """With its mentions intact, for quoting in another message."""

    def __new__(cls, template: str) -> "Message":
        template = template.template if isinstance(template, Message) else template
        message = super().__new__(cls, _worded(template, flag))
        message.template = template
        return message

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(option for option, _ in _MENTION.findall(self.template)))

    def worded(self, name: Callable[[str, str], str]) -> str:
        """The text with each option named by `name`, which is given the option and its value."""
        return _worded(self.template, name)

    def without_terminal_advice(self) -> "Message":
        return Message(_TERMINAL_ADVICE.sub("", self.template))

    @property
    def tags(self) -> list[tuple[str, str]]:
        """The kind and the row of each `tag`."""
        return _TAG.findall(self.template)


def _worded(template: str, name: Callable[[str, str], str]) -> str:
    text = _TERMINAL_ADVICE.sub(r"\1", _TAG.sub("", template))
    return _MENTION.sub(lambda m: name(m[1], m[2]), text)


class DeckmakerError(ValueError):
    """A request that cannot be met. The message gives the cause and the way out.

    `option` names the option at fault, as Python spells it, when there is one. `options` adds
    the others that the message mentions.
    """

    def __init__(self, message: str, *, option: str | None = None) -> None:
        self.message, self.option = Message(message), option
        super().__init__(self.message)

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, [self.option, *self.message.options])))


def listed(items: Iterable[object], last: str = "and", *, most: int = 12) -> str:
    """Join items as a sentence would, counting those beyond the first `most`.

    >>> listed(["pdf", "svg", "png"], "or")
    'pdf, svg or png'
    >>> listed(range(1, 8), most=3)
    '1, 2, 3 and 4 more'
    """
    words = [str(item) for item in items]
    if len(words) > most:
        words[most:] = [f"{len(words) - most} more"]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str) -> str:
    """A number with its noun.

    >>> counted(1, "card"), counted(1596, "pair")
    ('1 card', '1,596 pairs')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
