"""The rooms that a building has unasked, from the TOML file of this name."""

import os
from functools import cache

from roomwright.themes.packaged import packaged_toml


def rooms_of(place: str, is_modern: bool = False) -> tuple[str, ...]:
    """The kinds of a place's rooms, or none where its theme's will do.

    >>> rooms_of("museum")[:2], rooms_of("castle"), rooms_of("ship", is_modern=True)
    (('EXHIBIT HALL', 'GALLERY'), (), ())
    """
    return _buildings(is_modern).get(place, ())


@cache
def _buildings(is_modern: bool) -> dict[str, tuple[str, ...]]:
    file = packaged_toml(os.path.join(os.path.dirname(__file__), "buildings.toml"))
    return {
        place: tuple(_listed(building["rooms"].upper()))
        for building in file["building"]
        if not (is_modern and building.get("old"))
        for place in _listed(building["places"])
    }


def _listed(words: str) -> list[str]:
    return [word.strip() for word in words.split(",")]
