"""The words that mean the same under every theme, read from the TOML files beside this one."""

import os
from collections.abc import Callable, Iterator
from typing import Any

from roomwright.themes.packaged import packaged_toml
from roomwright.words.terms import Amount, Creature, Link, Meaning, Part, Place, Term, Words

FILES = ("grammar.toml", "nouns.toml", "everyday.toml")

# How each part's `is` becomes its value, where that is not `is` itself.
_VALUES: dict[Part, Callable[[Any], Any]] = {
    Part.AMOUNT: lambda value: Amount(*value),
    Part.AFTERWORD: lambda value: Amount(*value),
    Part.TRAIT: tuple,
    Part.LINK: lambda value: Link[value.upper()],
    Part.PLACE: lambda value: Place(**value),
    Part.CREATURE: lambda value: Creature(**value),
}


def lists() -> Iterator[tuple[Iterator[Words], Meaning]]:
    """Every list of words in the files, with their meaning."""
    for file in FILES:
        for name, entries in packaged_toml(os.path.join(os.path.dirname(__file__), file)).items():
            part = Part[name.upper()]
            for entry in entries:
                value = _VALUES[part](entry["is"]) if part in _VALUES else entry.get("is")
                for key in ("words", "plurals"):
                    if listed := entry.get(key):
                        meaning = Meaning(part, value, key == "plurals", entry.get("theme"))
                        yield map(tuple, map(str.split, listed.split(","))), meaning


ENGLISH = {words: meaning for listed, meaning in lists() for words in listed}
ENGLISH["\n",] = Meaning(Part.LINK, Link.STOP)
ENGLISH[",",] = Meaning(Part.LINK, Link.COMMA)


def is_also_a_prop(term: Term) -> bool:
    """Whether a theme's word for a room is a thing as well: "a fountain"."""
    meaning = ENGLISH.get(tuple(term.name.split()))
    return meaning is not None and meaning.part is Part.PROP
