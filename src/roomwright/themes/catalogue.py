"""The things that a theme describes, and the tables, groups and furniture that name them."""

from collections import Counter

from roomwright.sheet.limits import MOST_COST
from roomwright.themes.section import Section, shown
from roomwright.themes.theme import (
    ARRANGEMENTS,
    BUDGETED,
    ROOM_LIGHT,
    STOCKED,
    Entry,
    Furniture,
    Piece,
    Tables,
)

MOST_WEIGHT = 1_000_000
MOST_DEPTH = 1_000_000

_PIECE_KEYS = ("solid", "weight", "depth", "alone", "water")
_KEYS = {
    "monster": ("cost", "weight", "depth", "alone", "water"),
    "item": ("cost", "weight", "depth"),
    "trap": ("cost", "weight", "depth"),
    "prop": _PIECE_KEYS,
    "light": _PIECE_KEYS,
}
_FURNITURE = 'furniture = { head = "altar", rows = "pew" }'


class Catalogue:
    """What stands under `[things]`. Mistakes are left in the section that they are found in."""

    def __init__(self, top: Section) -> None:
        self.entries: dict[str, dict[str, Entry]] = {type: {} for type in STOCKED}
        self.pieces: dict[str, Piece] = {}
        self._monsters: dict[str, set[str]] = {"alone": set(), "water": set()}
        things = top.section("things")
        things.only(STOCKED)
        for type in STOCKED:
            listed = things.section(type)
            for name in listed.fields:
                self._add(listed, name, type)
        self.costs = {(t, e.name): e.cost for t in BUDGETED for e in self.entries[t].values()}

    def _add(self, listed: Section, key: str, type: str) -> None:
        example = "{ cost = 2 }" if type in BUDGETED else "{ solid = true }"
        section, name = listed.section(key, f"{shown(key)} = {example}"), key.strip()
        section.only(_KEYS[type])
        entry = self.entries[type][name] = Entry(
            name,
            section.whole("cost", 1, MOST_COST),
            section.number("weight", 1, MOST_WEIGHT),
            section.whole("depth", 1, MOST_DEPTH),
            section.flag("solid"),
        )
        if type == "monster":
            for trait, names in self._monsters.items():
                if section.flag(trait):
                    names.add(name)
        elif type not in BUDGETED:
            alone, water = section.flag("alone"), section.flag("water")
            self.pieces[name] = Piece(type, name, entry.solid, alone, water, entry.depth)

    def monsters_that(self, trait: str) -> frozenset[str]:
        """The names of the monsters that are marked `alone`, or `water`."""
        return frozenset(self._monsters[trait])

    def tables(self, section: Section) -> Tables:
        """The stocking tables of a kind, of a role, or of the whole theme."""
        return {t: self._table(section, t, t) for t in STOCKED if t in section.fields}

    def _table(self, section: Section, key: str, type: str) -> tuple[Entry, ...]:
        table, known = [], self.entries[type]
        for name, times in Counter(section.texts(key)).items():
            # Props and lights cost nothing, so a name is all that they need.
            if name not in known and type in BUDGETED:
                cure = section.hint(name, known) or f" Add {shown(name)} = {{ cost = 1 }} there."
                section.complain(key, f"{shown(name)} is not under [things.{type}].{cure}")
            elif name not in known:
                self.pieces.setdefault(name, Piece(type, name))
            entry = known.get(name) or Entry(name)
            if entry.weight:
                table.append(entry if times == 1 else entry._replace(weight=entry.weight * times))
        return tuple(table)

    def groups(self, listed: Section) -> tuple[tuple[Entry, ...], ...]:
        """The lists under `[groups]`."""
        return tuple(self._table(listed, key, "monster") for key in listed.fields)

    def furniture(self, section: Section) -> tuple[Furniture, ...]:
        """The ways to furnish a room. One table alone stands for a list of one."""
        given = section.fields.get("furniture", [])
        ways = []
        for way in given if isinstance(given, list) else [given]:
            if not isinstance(way, dict):
                section.complain("furniture", f"{shown(way)} is not a table. Write {_FURNITURE}.")
                continue
            listed = Section(way, section.path("furniture"), section.mistakes)
            listed.only(ARRANGEMENTS)
            ways.append(
                tuple((key, pieces) for key in way if (pieces := self._pieces(listed, key)))
            )
        return tuple(ways)

    def _pieces(self, listed: Section, key: str) -> tuple[Piece, ...]:
        pieces = []
        for name in listed.texts(key):
            if name == ROOM_LIGHT:
                pieces.append(Piece("light", name))
                continue
            piece = self.pieces.get(name) or self.pieces.setdefault(name, Piece("prop", name))
            entry = self.entries[piece.type].get(name)
            if entry is None or entry.weight:
                pieces.append(piece)
        return tuple(pieces)
