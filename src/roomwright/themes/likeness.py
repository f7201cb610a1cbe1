"""What a room is like when its theme has no such kind."""

import os
from functools import cache, lru_cache

from roomwright.themes.building import build_theme
from roomwright.themes.loading import BUILT_IN, load_theme
from roomwright.themes.packaged import packaged_toml
from roomwright.themes.theme import Kind, Theme

_MODERN = ("facility", None)
"""The bases of the themes that are not known to be fantasy."""


@lru_cache(maxsize=1024)
def kind_like(theme: Theme, kind: str) -> Kind:
    """The kind itself or, for one that the theme lacks (FORGE, OLD KITCHEN), the nearest thing."""
    if kind in theme.kinds:
        return theme.kinds[kind]
    words = kind.lower().split()
    tails = [" ".join(words[start:]) for start in range(len(words))]
    # The last word of GUARD ROOM says nothing, but the first does.
    tails += words[:1] if words[-1:] in (["room"], ["chamber"]) else []
    nearest_first = sorted(BUILT_IN, key=lambda name: (name != "stronghold", name == "facility"))
    sources: list[Theme | str] = [theme, _everyday(), *nearest_first]
    for name in (form for tail in tails for form in (tail, tail.removesuffix("s"))):
        for source in map(load_theme, sources):
            for other in source.kinds.values():
                if other.furniture and (_is_called(other, name) or name.upper() in other.serves_as):
                    # A castle's furniture will do in a starship, but its notes will not.
                    is_of_a_piece = source is theme or {theme.base, source.base}.isdisjoint(_MODERN)
                    return Kind(
                        kind,
                        weight=other.weight,
                        roles=other.roles if source is theme else (),
                        furniture=other.furniture,
                        notes=other.notes if is_of_a_piece else (),
                        notes_if=other.notes_if if is_of_a_piece else {},
                    )
    return Kind(kind)


@lru_cache(maxsize=1024)
def is_the_same_room(one: str, other: str) -> bool:
    """Whether two kinds are names for one room of a building.

    >>> is_the_same_room("LAMP ROOM", "LANTERN ROOM"), is_the_same_room("CABIN", "HOLD")
    (True, False)
    """
    kinds = _everyday().kinds.values()
    return one == other or any(_is_called(k, one) and _is_called(k, other) for k in kinds)


def _is_called(kind: Kind, name: str) -> bool:
    return name.upper() == kind.name or name.lower() in kind.synonyms


@cache
def _everyday() -> Theme:
    path = os.path.join(os.path.dirname(__file__), "everyday.toml")
    return build_theme(packaged_toml(path), "everyday.toml", "everyday")
