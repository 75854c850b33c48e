"""Finds pictures for the words of a list, and names for built-in pictures and emoji."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import NamedTuple

from deckmaker.items.dictionary import (
    Sense,
    bare_word,
    known_words,
    likeliest_language,
    picture_name,
    senses_in_list,
    senses_of,
    shared_senses,
)
from deckmaker.items.item import (
    Form,
    Icon,
    Item,
    Row,
    Word,
    built_in_icon,
    illustration,
    message_name,
)
from deckmaker.items.options import ItemOptions
from deckmaker.messages import Message, counted, listed, mention, routine
from deckmaker.typeset.twemoji import emoji_code, emoji_name
from deckmaker.wording import ENGLISH, english_name

_MOST_NAMED = 133
_TRANSLATED_SHARE = 1 / 3
"""Of the words with pictures, how many another column must match to be in a language we know."""

_Rivals = dict[Icon | None, list[str]]


class Illustrated(NamedTuple):
    rows: list[Row]
    notes: list[str]
    warnings: list[str]
    pictures: dict[str, str]
    """By a table's row, the built-in picture that was found for it, or "" for none."""


class _Column(NamedTuple):
    number: int
    words: list[str]
    language: str
    known: int
    """How many of its words have a picture."""


def illustrated(
    rows: Sequence[Row],
    options: ItemOptions,
    others: Sequence[Form] = (),
    collection: Sequence[Form] = (),
    settled: Mapping[str, str] = MappingProxyType({}),
) -> Illustrated:
    """Each row with a picture of its word, from the user's `collection` or else the dictionary.

    `others` are the rest of the deck's forms. `settled` are `pictures` that must not change.
    """
    columns = _columns_to_look_up(rows, options)
    mode = options.illustrate or "auto"
    if mode == "auto":
        mode = options.usual_illustrating[any(row[1:] for row in rows if _wants_a_picture(row))]
    if mode == "only" and _is_second_replaced(rows, columns, options):
        rows = list(map(_swapped, rows))
        columns = [
            each._replace(number={0: 1, 1: 0}.get(each.number, each.number)) for each in columns
        ]
    collected = from_collection(rows, collection)
    senses = _agreed_senses([row for row in rows if row[0].name not in collected], columns)
    # Where nothing is matched, a picture need only not be shown twice.
    rivals = _rivals(rows, columns if options.matches_items else (), others)
    free = {
        word: [sense for sense in offered if set(rivals[built_in_icon(sense.picture)]) <= {word}]
        for word, offered in senses.items()
    }
    chosen = _assign_pictures(free)
    for word, taken in chosen.items():
        rivals[built_in_icon(taken.picture)].append(word)
    arranged, pictures = [], {}
    for row in rows:
        picture = _own_picture(row) or collected.get(row[0].name)
        if _wants_a_picture(row) and not picture:
            first, sense = row[0], chosen.get(row[0].name)
            found = pictures[first.row] = settled.get(first.row, sense.picture if sense else "")
            picture = illustration(found, first.name, first.place) if found else None
        arranged.append(_arranged(row, picture, mode))
    notes = [*_notes(senses, chosen, columns)]
    if collection:
        notes.insert(0, f"Your own pictures have {counted(len(collected), 'word')} of the list.")
    warnings = _warnings(senses, chosen, rivals, columns[0])
    return Illustrated(arranged, notes, list(warnings), pictures)


def named_in(language: str, items: Sequence[Item]) -> list[Item]:
    """Translates the labels of pictures. The names in JSON, and so the deal, stay as they are."""
    return [
        replace(i, forms=tuple(_with_name_in(form, language) for form in i.forms)) for i in items
    ]


def unlisted_names(language: str, items: Sequence[Item]) -> Iterator[str]:
    """A note, if the dictionary lacks some of the names."""
    forms = (form for item in items for form in item.forms if _takes_a_name(form))
    unlisted = {form.picture: form for form in forms if not _listed_name(form, language)}
    if unlisted and language != ENGLISH:
        names = (_with_name_in(form, language).label for form in unlisted.values())
        yield (
            f"The {english_name(language)} dictionary lacks some pictures, so check these names "
            f"wherever they print: {listed(names, most=6)}."
            + Message(rows=(form.row for form in unlisted.values()))
        )


def _wants_a_picture(row: Row) -> bool:
    return isinstance(row[0].content, Word) and not any(form.is_picture for form in row)


def _columns_to_look_up(rows: Sequence[Row], options: ItemOptions) -> list[_Column]:
    """The column that names the pictures, and any that translate it.

    That is the first, unless the dictionary knows far more of another. Other columns in its
    language are answers, as in cow = milk, and say nothing about the picture.
    """
    wanting = list(filter(_wants_a_picture, rows))

    def column(number: int, stated: str | None = None) -> _Column:
        words = list(dict.fromkeys(word for row in wanting if (word := _cell(row, number))))
        language = stated or likeliest_language(words, options.language)
        return _Column(number, words, language, known_words(words, language))

    numbers = range(max((len(_cells(row)) for row in wanting), default=1))
    columns = [column(number, options.word_language) for number in numbers]
    best = max(columns, key=lambda each: each.known)
    leading = best if best.known > 2 * columns[0].known + 1 else columns[0]
    others = (column(number) for number in numbers if number != leading.number)
    least = max(1, _TRANSLATED_SHARE * leading.known)
    return [leading, *(c for c in others if c.language != leading.language and c.known >= least)]


def _cells(row: Row) -> Row:
    """The row's forms by column. One that was merged from several pairs goes by the first."""
    answer = next((form for form in row[1:] if form.side), None)
    return (row[0], answer) if answer else row


def _cell(row: Row, number: int) -> str:
    cells = _cells(row)
    return cells[number].name if cells[number:] else ""


def _is_second_replaced(
    rows: Sequence[Row], columns: Sequence[_Column], options: ItemOptions
) -> bool:
    """Whether pictures should stand for the second column, as the first is being learnt."""
    leading = columns[0]
    if not any(_cell(row, 1) for row in filter(_wants_a_picture, rows)):
        return False
    if leading.number == 0 and leading.language != options.language and len(columns) == 1:
        # The second is in a language that we lack, unless it holds answers, as in Kuh = Milch.
        known = known_words((_cell(row, 1) for row in rows), leading.language)
        return known < _TRANSLATED_SHARE * leading.known
    if options.word_language not in (None, options.language):
        return leading.number == 0
    return any(each.number == 1 and each.language == options.language for each in columns)


def _swapped(row: Row) -> Row:
    """With its second column first. A picture that was chosen for its word is no column."""
    chosen = tuple(f for f in row[1:] if f.is_picture and f.has_own_label and not f.side)
    if not _wants_a_picture(words := tuple(form for form in row if form not in chosen)):
        return row
    if any(form.side for form in words):
        flipped = (replace(form, side=1 - form.side) for form in words)
        return *sorted(flipped, key=lambda form: form.side), *chosen
    return *words[1:2], words[0], *words[2:], *chosen


def _agreed_senses(rows: Sequence[Row], columns: Sequence[_Column]) -> dict[str, list[Sense]]:
    """By each row's first word, the senses that it shares with all of its translations.

    A translation that the dictionary lacks may well be another sense, as in Schild = sign.
    """
    found = {each.number: senses_in_list(each.words, each.language) for each in columns}
    agreed: dict[str, list[Sense]] = {}
    for row in filter(_wants_a_picture, rows):
        words = [(word, each) for each in columns if (word := _cell(row, each.number))]
        likely = next((found[each.number][word] for word, each in words), [])
        first, *others = [senses_of(word, each.language) for word, each in words] or [[]]
        shared = shared_senses(first, others)
        # A translation says more than the list's topic does.
        senses = shared_senses(likely, [shared]) or (shared if others else [])
        agreed.setdefault(row[0].name, senses)
    return agreed


def _rivals(rows: Sequence[Row], columns: Sequence[_Column], others: Sequence[Form]) -> _Rivals:
    """For each picture, the items that show it or have a word that may mean it."""
    rivals: _Rivals = defaultdict(list)
    for row in (*rows, *((form,) for form in others)):
        shown = [form.content for form in row if isinstance(form.content, Icon)]
        senses = (s for c in columns for s in senses_of(_cell(row, c.number), c.language))
        named = [built_in_icon(s.picture) for s in senses] if any(f.is_type for f in row) else []
        for picture in (*shown, *named):
            rivals[picture].append(row[0].name)
    return rivals


def _own_picture(row: Row) -> Form | None:
    """The picture that the user put beside the word, which outranks the dictionary."""
    own = next((form for form in row if form.is_picture and not form.side), None)
    if own and isinstance(row[0].content, Word):
        return replace(own, label=row[0].name, has_own_label=True)
    return own


def from_collection(rows: Sequence[Row], collection: Sequence[Form]) -> dict[str, Form]:
    """By each row's first word, the file that is called as that word or its translation."""
    files = {bare_word(form.name): form for form in reversed(collection)}
    found: dict[str, Form] = {}
    for number in 0, 1:
        for row in filter(_wants_a_picture, rows):
            word = row[0].name
            if word not in found and (form := files.pop(bare_word(_cell(row, number)), None)):
                # Named by its file, it cannot be taken for the word itself.
                name = message_name(form)
                found[word] = replace(form, name=name, label=word, has_own_label=True)
    return found


def _assign_pictures(senses: Mapping[str, Sequence[Sense]]) -> dict[str, Sense]:
    """Gives each picture to one word at most: to its own name, or else to the earlier word."""
    claims = sorted(
        (rank, not sense.is_own_name, place, word)
        for place, (word, offered) in enumerate(senses.items())
        for rank, sense in enumerate(offered)
    )
    chosen: dict[str, Sense] = {}
    taken = set()
    for rank, *_, word in claims:
        if word not in chosen and (sense := senses[word][rank]).picture not in taken:
            chosen[word] = sense
            taken.add(sense.picture)
    return chosen


def _arranged(row: Row, picture: Form | None, mode: str) -> Row:
    rest = [form for form in row if not picture or form.content != picture.content]
    if mode == "piles":
        if not picture and any(form.side for form in row):
            return row
        answers = rest if picture else rest[1:]
        return picture or row[0], *(replace(form, side=1) for form in answers or row[:1])
    if not picture or not isinstance(row[0].content, Word):
        return row
    word, *further = rest
    return (word, picture, *further) if mode == "mixed" else (picture, *further)


def _notes(
    senses: Mapping[str, Sequence[Sense]], chosen: Mapping[str, Sense], columns: Sequence[_Column]
) -> Iterator[str]:
    languages = listed(dict.fromkeys(english_name(column.language) for column in columns))
    yield routine(f"Found pictures for {len(chosen)} of {counted(len(senses), 'word')}.")
    yield routine(f"The words were looked up in {languages}.")
    if unknown := [word for word, offered in senses.items() if not offered]:
        yield f"No picture was found for {listed(unknown, most=_MOST_NAMED)}."
    choices = [
        f"{word} is {_shown(sense)} (not {listed(spare, 'or')})"
        for word in senses
        if (sense := chosen.get(word))
        and (spare := [_shown(s) for s in senses_of(word, columns[0].language) if s != sense])
    ]
    if choices:
        yield routine(f"Of several possible pictures, {listed(choices, most=_MOST_NAMED)}.")


def _warnings(
    senses: Mapping[str, Sequence[Sense]],
    chosen: Mapping[str, Sense],
    rivals: _Rivals,
    column: _Column,
) -> Iterator[str]:
    words, language = column.words, column.language
    if (better := likeliest_language(words, language)) != language:
        yield (
            f"The words were looked up in {english_name(language)}, but fit "
            + mention("word_language", better)
            + f" better, which knows {known_words(words, better)} of the {len(words)}."
        )
    beaten = [
        f"{word} ({_shown(sense)} also fits {rival})"
        for word, offered in senses.items()
        if word not in chosen
        for sense in offered[:1]
        if (rival := next(name for name in rivals[built_in_icon(sense.picture)] if name != word))
    ]
    if beaten:
        yield f"No picture, as it would match two items: {listed(beaten, most=_MOST_NAMED)}."


def _shown(sense: Sense) -> str:
    return f"the drawn {sense.name}" if sense.picture.endswith(".svg") else sense.picture


def _takes_a_name(form: Form) -> bool:
    return bool(form.picture) and not form.has_own_label


def _listed_name(form: Form, language: str) -> str | None:
    return picture_name(emoji_code(form.picture) or form.picture, language)


def _with_name_in(form: Form, language: str) -> Form:
    if not _takes_a_name(form):
        return form
    name = _listed_name(form, language)
    if not name and language != ENGLISH:
        name = emoji_name(form.picture, language)
    if not name:
        return form
    content = Word(name) if isinstance(form.content, Word) else form.content
    return replace(form, label=name, content=content)
