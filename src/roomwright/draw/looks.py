"""What things look like, by the words in their names.

The table is one of the page's files, so that the page reads it too. `web/static/looks.js` makes
the same choices from it, and a test holds the two together.
"""

import json
import os
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from roomwright.sheet import Sheet, Thing
from roomwright.sheet.parts import LockName

# Found by path, since importing `importlib.resources` would slow the start of every command.
_STATIC = os.path.join(os.path.dirname(__file__), os.pardir, "web", "static")
# What follows one of these only describes the thing: a "statue of a bell ringer" is a statue.
_DESCRIBING = {"of", "with", "in", "on", "for", "and"}
# A compound is known by its ending, as "footstool" is. Short endings mislead: "robin" is no bin.
_SHORTEST_ENDING = 5


@cache
def shared_table(name: str) -> Any:
    """One of the tables that the page and the pictures share."""
    with open(os.path.join(_STATIC, f"{name}.json"), "rb") as file:
        return json.load(file)


@lru_cache(maxsize=4096)
def look_of(section: str, name: str | None) -> str | None:
    """The look that a name asks for in a section of the table, such as `prop` or `tile`.

    The last word of an English name says what the thing is, so it is tried first.

    >>> [look_of("prop", name) for name in ("Bone throne", "pile of bones", "weapon racks", "x")]
    ['throne', 'bones', 'weapons', None]
    """
    words, looks = _words(name or ""), _looks_by_word(section)
    head = next((at for at, word in enumerate(words) if at and word in _DESCRIBING), len(words))
    order = [*reversed(range(head)), *reversed(range(head, len(words)))]
    for at in order:
        for phrase in ("_".join(words[max(0, at - 1) : at + 1]), words[at]):
            for form in (phrase, phrase.removesuffix("s"), phrase.removesuffix("es")):
                if form in looks:
                    return looks[form]
    for at in order:
        word = words[at].removesuffix("s")
        for start in range(max(1, len(word) - 12), len(word) - _SHORTEST_ENDING + 1):
            if word[start:] in looks:
                return looks[word[start:]]
    return None


def tile_colour(name: str) -> str:
    """The colour of a sheet's own tile: that of its look, or else always the same for its name."""
    table = shared_table("looks")
    spare = table["spareTiles"]
    return str(table["tileColours"].get(look_of("tile", name)) or spare[_hash(name) % len(spare)])


def lock_of(thing: Thing) -> LockName | None:
    """The lock that a thing has or opens."""
    return thing.opens if thing.lock is None else thing.lock


def lock_colours(sheet: Sheet) -> dict[LockName, str]:
    """The colour that each lock on a sheet shares with its keys."""
    return colours_for(name for thing in sheet.things if (name := lock_of(thing)) is not None)


def colours_for(names: Iterable[LockName]) -> dict[LockName, str]:
    """A colour for each lock: the one that its name holds, else one that no other lock has."""
    table = shared_table("looks")
    spare = list(table["locks"].values())[: table["spareLocks"]]
    locks = sorted(set(names), key=lambda name: (str(name), isinstance(name, str)))
    colours = {}
    for name in locks:
        if named := next(filter(None, map(table["locks"].get, _words(str(name)))), None):
            colours[name] = named
    taken = set(colours.values())
    for name in locks:
        if name not in colours:
            # Picked by name, so that a lock tends to keep its colour from sheet to sheet.
            start = _hash(str(name)) % len(spare)
            choices = spare[start:] + spare[:start]
            colours[name] = next((each for each in choices if each not in taken), choices[0])
            taken.add(colours[name])
    return colours


@cache
def _looks_by_word(section: str) -> dict[str, str]:
    looks = shared_table("looks")[section]
    return {word: look for look, words in looks.items() for word in words.split()}


def _words(name: str) -> list[str]:
    return re.findall("[a-z]+", name.lower())


def _hash(name: str) -> int:
    value = 0
    for char in name:
        value = (value * 31 + ord(char)) % 65521
    return value
