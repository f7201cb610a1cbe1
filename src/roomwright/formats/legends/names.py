"""What the name of a layer, a tile or an object usually means, in any editor.

A meaning is one word: a tile (`wall`), a type of thing (`door`), `undrawn` or `note`.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from roomwright.sheet.tiles import THING_TYPES

TILES = ("wall", "floor", "water", "pit")
NOTE = "note"

_BLOCKING = (
    "collision collider collide collidable solid blocked blocker blocking obstacle barrier "
    "impassable unwalkable"
)
_SYNONYMS = {
    **{word: word for word in (*THING_TYPES, "doorway", "water")},
    "wall": f"wall {_BLOCKING}",
    "floor": "floor ground walkable",
    "pit": "pit hole chasm",
    "undrawn": "undrawn outside",
    "entrance": "entrance start player playerstart",
    "monster": "monster enemy enemie",
    "cover": "cover secretdoor secretwall hiddendoor",
    "switch": "switch switche button lever",
    "stairs": "stair",
    NOTE: "note label",
}
_MEANINGS = {word: meaning for meaning, words in _SYNONYMS.items() for word in words.split()}


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Within a longer name these are mostly something else: MusicPlayer, PathStart, ManholeCover.
_ONLY_ALONE = _set("start player cover outside note label")
# Words that say how a layer is stored or which of several it is, but not what is on it.
_FILLER = _set("layer tile tilemap tileset grid int intgrid map mask data main base default t")
# Words that tell one wall, door or key from another.
_QUALIFIERS = _set(
    "north east south west left right top bottom upper lower up down front side corner inner outer "
    "horizontal vertical big small large tall deep shallow invisible static locked open closed "
    "red green blue yellow gold silver stone brick wood wooden iron metal spawn point"
)
# With one of them, a name is of something drawn on or near the wall, and not of the wall.
_ORNAMENTS = _set(
    "shadow shade shading decor deco decoration decorative decal detail ornament overlay effect "
    "fx reflection background bg parallax above below under over behind on no non not without "
    "fake torch torche banner painting"
)
# Games often put these first: Enemy_Bat, ItemPotion.
_GROUPS = ("monster", "item", "trap", "prop")
_NOT_MEMBERS = _set("path zone area trigger patrol route bound region limit waypoint")
_LONGEST = 200


class Sense(NamedTuple):
    """A name's meaning, and whether the name leaves no doubt of it."""

    meaning: str | None = None
    is_sure: bool = False


@lru_cache(maxsize=1024)
def of_area(name: str) -> Sense:
    """What a layer, a grid or a painted value is. Its meaning may be anywhere in its name.

    >>> [of_area(name).meaning for name in ("walls_blocking", "WallGrid", "Castle walls (2)")]
    ['wall', 'wall', 'wall']
    >>> [of_area(name).meaning for name in ("wall shadows", "Floor traps", "Wallpaper")]
    [None, 'trap', None]
    """
    words = _words(name)
    if whole := _whole(words):
        return Sense(whole, True)
    known = [word for word in words if word in _MEANINGS and word not in _ONLY_ALONE]
    if not known or _ORNAMENTS.intersection(words):
        return Sense()
    meanings = [_MEANINGS[word] for word in known]
    is_sure = len(set(meanings)) == 1 and _QUALIFIERS.issuperset(set(words).difference(known))
    tiles = [meaning for meaning in meanings if meaning in TILES]
    if "and" in words or "&" in name or "+" in name:
        # One layer of floor and walls cannot tell them apart, but props may well stand among walls.
        return Sense(tiles[0] if len(set(tiles)) == 1 else None)
    if meanings[-1] not in TILES:
        return Sense(meanings[-1], is_sure)
    # Water is often blocked as well, and is the more telling of the two.
    if telling := [tile for tile in tiles if tile in ("water", "pit")]:
        return Sense("wall" if known[-1] == "wall" else telling[-1], is_sure)
    if len(set(tiles)) > 1:
        return Sense("wall" if known[-1] in _BLOCKING.split() else None)
    return Sense(tiles[0], is_sure)


@lru_cache(maxsize=1024)
def of_object(name: str) -> Sense:
    """What one object is. As in English, the last noun says: a wall torch is no wall.

    >>> [of_object(name).meaning for name in ("StoneWall", "door_red", "Boss key", "Enemy_Bat")]
    ['wall', 'door', 'key', 'monster']
    >>> [of_object(name).meaning for name in ("WallTorch", "holy water", "EnemyPath")]
    [None, None, None]
    """
    words = _words(name)
    if whole := _whole(words):
        return Sense(whole, True)
    nouns = [word for word in words if word not in _QUALIFIERS]
    if not nouns or _ORNAMENTS.intersection(nouns):
        return Sense()
    first, last = (_MEANINGS.get(word) for word in (nouns[0], nouns[-1]))
    if last and all(_MEANINGS.get(word) == last for word in nouns):
        return Sense(last, True)
    # An object taken for ground is gone from the map, so only walls are guessed at.
    if last and nouns[-1] not in _ONLY_ALONE and (last not in TILES or last == "wall"):
        return Sense(last)
    return Sense(first if first in _GROUPS and _NOT_MEMBERS.isdisjoint(nouns) else None)


def _whole(words: list[str]) -> str | None:
    return _MEANINGS.get("".join(words))


def _words(name: str) -> list[str]:
    """A name without its case, numbers, plurals and filler: `WallTiles_2` is `wall`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", name[:_LONGEST])
    words: list[str] = []
    for run in re.findall(r"[^\W\d_]+", spaced.casefold()):
        for word in _parted(run):
            if words and words[-1] + word in _MEANINGS:
                words[-1] += word
            elif word and word not in _FILLER:
                words.append(word)
    return words


def _parted(run: str) -> tuple[str, ...]:
    """`wallgrid` as two words, where one is known and the other only filler or a qualifier."""
    if run.removesuffix("s") not in _MEANINGS:
        for cut in range(3, len(run) - 2):
            pair = run[:cut].removesuffix("s"), run[cut:].removesuffix("s")
            for known, other in (pair, pair[::-1]):
                if known in _MEANINGS and (other in _FILLER or other in _QUALIFIERS):
                    return pair
    return (run.removesuffix("s"),)
