"""From a theme file's tables to a `Theme`, or to a list of its mistakes."""

import os
import re
from collections import Counter
from typing import Any

from roomwright.errors import BadInput
from roomwright.sheet.tiles import ROLES, TILE_NAMES
from roomwright.themes.catalogue import MOST_WEIGHT, Catalogue
from roomwright.themes.lore import read_lore
from roomwright.themes.section import MOST_MISTAKES_SHOWN, Section, as_kind, shown
from roomwright.themes.theme import (
    BUDGETED,
    FEATURES,
    LAYOUTS,
    LEAST_SIDES,
    MOST_SIDE,
    SHAPES,
    SPREADS,
    STATES,
    STOCKED,
    USUAL_BUDGETS,
    Kind,
    OwnTile,
    Theme,
)

FORMAT = "roomwright-theme"
VERSION = 1
MOST_BUDGET = 1_000
MOST_TILES = 32
_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

_THEME_KEYS = (
    *("format", "version", "extends", "name", "synonyms", "key", "locks", "layout", "starters"),
    *("features", "budgets", "things", "groups", "tiles", "tables", "roles", "kinds", "lore"),
)
_DRESSING_KEYS = (*STOCKED, "furniture")
_KIND_KEYS = (
    *("synonyms", "serves_as", "weight", "roles", "shapes", "width", "height", "tall", "water"),
    *("pit", "notes", "notes_if", "tiles", *_DRESSING_KEYS),
)
# A kind has to be sayable in a note and in a description.
_KIND_NAME = re.compile(r"(?![0-9])[^ .,:;!?\0-\x1f]+( [^ .,:;!?\0-\x1f]+){0,2}")


def build_theme(fields: dict[str, Any], where: str, base: str | None = None) -> Theme:
    """The theme that a parsed file describes. `where` names the file in errors."""
    top = Section(fields, "", [])
    top.only(_THEME_KEYS)
    budgets, general, listed = top.section("budgets"), top.section("tables"), top.section("roles")
    budgets.only(BUDGETED)
    general.only((*_DRESSING_KEYS, "notes", "notes_if"))
    listed.only(ROLES)
    roles = {role: listed.section(role) for role in listed.fields}
    for role in roles.values():
        role.only(_DRESSING_KEYS)
    catalogue, tiles = Catalogue(top), _tiles(top.section("tiles"))
    theme = Theme(
        name=top.text("name", os.path.splitext(os.path.basename(where))[0].strip() or "theme"),
        base=base,
        synonyms=top.texts("synonyms"),
        key=top.text("key", Theme.key),
        locks=_locks(top),
        layout=top.choice("layout", LAYOUTS),
        starters=top.texts("starters") if "starters" in fields else None,
        features=_features(top),
        budgets={type: budgets.number(type, USUAL_BUDGETS[type], MOST_BUDGET) for type in BUDGETED},
        tables=catalogue.tables(general),
        furniture=catalogue.furniture(general),
        notes=general.texts("notes"),
        notes_if=_notes_if(general),
        role_tables={name: catalogue.tables(role) for name, role in roles.items()},
        role_furniture={name: catalogue.furniture(role) for name, role in roles.items()},
        kinds=_kinds(top, catalogue, tiles),
        costs=catalogue.costs,
        groups=catalogue.groups(top.section("groups")),
        loners=catalogue.monsters_that("alone"),
        swimmers=catalogue.monsters_that("water"),
        pieces=catalogue.pieces,
        lore=read_lore(top.section("lore")),
    )
    if not top.mistakes:
        _check_conditions(top, theme, tiles)
    if top.mistakes:
        raise BadInput(_report(top.mistakes, where))
    return theme


def check_version(fields: dict[str, Any], where: str) -> None:
    """Refuse a file that is no theme, or is of a version that we cannot read."""
    if fields.get("format", FORMAT) != FORMAT:
        raise BadInput(f'{where}: format: this is not a theme. A theme has format = "{FORMAT}".')
    version = fields.get("version", VERSION)
    if type(version) is int and version > VERSION:
        raise BadInput(
            f"{where}: version: this theme is of version {shown(version)}, and this Roomwright "
            f"reads up to {VERSION}. Upgrade Roomwright."
        )
    if type(version) is not int or version < 1:
        raise BadInput(
            f"{where}: version: {shown(version)} is not a version of the theme format. "
            f"Write version = {VERSION}."
        )


def _report(mistakes: list[str], where: str) -> str:
    if len(mistakes) == 1:
        return f"{where}: {mistakes[0]}"
    lines = [f"{where} has {len(mistakes)} mistakes:", *mistakes[:MOST_MISTAKES_SHOWN]]
    if len(mistakes) > MOST_MISTAKES_SHOWN:
        lines.append("Mend these to see the rest.")
    return "\n  ".join(lines)


def _locks(top: Section) -> tuple[str, ...]:
    locks = top.texts("locks", Theme.locks)
    if not locks:
        top.complain("locks", 'the list is empty. Name one or more, as in locks = ["red", "blue"].')
    for name, times in Counter(locks).items():
        if times > 1:
            top.complain("locks", f"{shown(name)} is listed twice. Give each lock its own name.")
    return locks


def _features(top: Section) -> dict[str, float]:
    listed = top.section("features")
    listed.only(FEATURES)
    features = {name: chance for name in FEATURES if (chance := listed.number(name, 0, 1))}
    if (total := round(sum(features.values()), 6)) > 1:
        top.complain(
            "features", f"a floor has one at most, and these chances add up to {total}. Lower them."
        )
    return features


def _tiles(listed: Section) -> dict[str, OwnTile]:
    tiles: dict[str, OwnTile] = {}
    for name in listed.fields:
        if len(tiles) == MOST_TILES:
            listed.complain(name, f"a theme has {MOST_TILES} tiles at most. Remove the rest.")
            break
        entry = listed.section(name, f'{shown(name)} = {{ char = ",", open = true }}')
        entry.only(("char", "open", "transparent", "lies"))
        used = {*TILE_NAMES, *(tile.char for tile in tiles.values())}
        char = entry.text("char", next(c for c in _LETTERS if c not in used))
        if len(char) > 1 or not char.isprintable() or char in used:
            entry.complain(
                "char", f'{shown(char)} is not one free character. Use another, such as char = ",".'
            )
        if not name.strip() or name.strip().lower() in TILE_NAMES.values():
            listed.complain(name, "every floor has a tile of this name, or it is blank. Rename it.")
        lies = entry.choice("lies", SPREADS) or SPREADS[0]
        is_open = entry.flag("open", True)
        tiles[name] = OwnTile(name.strip(), char, is_open, entry.flag("transparent"), lies)
    return tiles


def _notes_if(section: Section) -> dict[str, tuple[str, ...]]:
    listed = section.section("notes_if", 'notes_if.water = ["The water is warm."]')
    return {condition: listed.texts(condition) for condition in listed.fields}


def _check_conditions(top: Section, theme: Theme, tiles: dict[str, OwnTile]) -> None:
    """A mistyped condition would keep its notes out of every floor, and nobody would know."""
    known = dict.fromkeys((*STATES, *ROLES, *tiles, *theme.pieces, *(n for _, n in theme.costs)))
    kinds = top.section("kinds")
    for section in (top.section("tables"), *map(kinds.section, kinds.fields)):
        listed = section.section("notes_if")
        for condition in listed.fields:
            if condition not in known:
                cure = listed.hint(condition, known) or (
                    f" Use {', '.join(STATES)}, a role, or the name of a thing or a tile."
                )
                listed.complain(condition, f"no room can have this.{cure}")


def _kinds(top: Section, catalogue: Catalogue, tiles: dict[str, OwnTile]) -> dict[str, Kind]:
    listed = top.section("kinds", "each kind under a heading such as [kinds.LAB]")
    kinds: dict[str, Kind] = {}
    keys = {}
    for key in listed.fields:
        name = as_kind(key)
        if not _KIND_NAME.fullmatch(name):
            listed.complain(key, "a kind's name is one to three words. Rename it.")
        if name in kinds:
            listed.complain(key, f"{name} is given twice; letter case does not count. Remove one.")
        kinds[name], keys[name] = _kind(name, listed.section(key), catalogue, tiles), key
    owners = {name.casefold(): name for name in kinds}
    for name, kind in kinds.items():
        for synonym in kind.synonyms:
            if (owner := owners.setdefault(synonym.casefold(), name)) != name:
                listed.section(keys[name]).complain(
                    "synonyms", f"{shown(synonym)} already means {owner}. Remove it from one kind."
                )
    if not kinds:
        top.complain(
            "kinds",
            "there are none. Add a heading such as [kinds.HALL], "
            'or build on another theme with a first line such as extends = "crypt".',
        )
    elif not any(kind.weight for kind in kinds.values()):
        top.complain("kinds", "every weight is 0, so no room can be picked. Raise one.")
    return kinds


def _kind(name: str, section: Section, catalogue: Catalogue, tiles: dict[str, OwnTile]) -> Kind:
    section.only(_KIND_KEYS)
    chances = section.section("tiles", "tiles = { grass = 0.5 }")
    for tile in chances.fields:
        if tile not in tiles:
            cure = chances.hint(tile, tiles) or f" Add {shown(tile)} = {{ open = true }} there."
            chances.complain(tile, f"this is not under [tiles].{cure}")
    least = min(LEAST_SIDES.values())
    kind = Kind(
        name=name,
        synonyms=section.texts("synonyms"),
        serves_as=tuple(map(as_kind, section.texts("serves_as"))),
        weight=section.number("weight", Kind.weight, MOST_WEIGHT),
        roles=section.choices("roles", ROLES),
        shapes=section.choices("shapes", SHAPES, Kind.shapes),
        width=section.span("width", Kind.width, least, MOST_SIDE),
        height=section.span("height", Kind.height, least, MOST_SIDE),
        tall=section.number("tall", 0, 1),
        water=section.number("water", 0, 1),
        pit=section.number("pit", 0, 1),
        notes=section.texts("notes"),
        notes_if=_notes_if(section),
        tables=catalogue.tables(section),
        furniture=catalogue.furniture(section),
        tiles=tuple((tiles[t], chances.number(t, 0, 1)) for t in chances.fields if t in tiles),
    )
    if section.fields.get("shapes") == []:
        section.complain("shapes", f"the list is empty. Name one or more of {', '.join(SHAPES)}.")
    for shape in dict.fromkeys(kind.shapes):
        for key, (_, most) in (("width", kind.width), ("height", kind.height)):
            if most < LEAST_SIDES[shape]:
                section.complain(
                    key,
                    f'the shape "{shape}" needs {LEAST_SIDES[shape]} squares a side, and this '
                    f"allows {most}. Raise it, or drop the shape.",
                )
    return kind
