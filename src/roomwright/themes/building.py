"""From a theme file's tables to a `Theme`, or to a list of its mistakes."""

import os
import re
from collections import Counter
from typing import Any

from roomwright.errors import BadInput
from roomwright.sheet.limits import MOST_COST
from roomwright.sheet.tiles import ROLES
from roomwright.themes.lore import read_lore
from roomwright.themes.near import did_you_mean
from roomwright.themes.section import Section, shown
from roomwright.themes.theme import (
    BUDGETED,
    LEAST_SIDES,
    MOST_SIDE,
    SHAPES,
    STOCKED,
    USUAL_BUDGETS,
    Entry,
    Kind,
    Tables,
    Theme,
)

FORMAT = "roomwright-theme"
VERSION = 1
MOST_WEIGHT = 1_000_000
MOST_BUDGET = 1_000
MOST_DEPTH = 1_000_000
MOST_MISTAKES_SHOWN = 20

_THEME_KEYS = (
    *("format", "version", "name", "synonyms", "key", "locks"),
    *("budgets", "things", "tables", "roles", "kinds", "lore"),
)
_KIND_KEYS = (
    *("synonyms", "weight", "roles", "shapes", "width", "height", "tall", "water", "pit", "notes"),
    *STOCKED,
)
# A kind has to be sayable in a note and in a description.
_KIND_NAME = re.compile(r"(?![0-9])[^ .,:;!?\0-\x1f]+( [^ .,:;!?\0-\x1f]+){0,2}")

Things = dict[str, dict[str, Entry]]


def build_theme(fields: dict[str, Any], where: str) -> Theme:
    """The theme that a parsed file describes. `where` names the file in errors."""
    _check_version(fields, where)
    top = Section(fields, "", [])
    top.only(_THEME_KEYS)
    things = _things(top.section("things"))
    budgets, roles = top.section("budgets"), top.section("roles")
    budgets.only(BUDGETED)
    roles.only(ROLES)
    theme = Theme(
        name=top.text("name", os.path.splitext(os.path.basename(where))[0].strip() or "theme"),
        synonyms=top.texts("synonyms"),
        key=top.text("key", Theme.key),
        locks=_locks(top),
        budgets={type: budgets.number(type, USUAL_BUDGETS[type], MOST_BUDGET) for type in BUDGETED},
        tables=_only_tables(top.section("tables"), things),
        role_tables={role: _only_tables(roles.section(role), things) for role in roles.fields},
        kinds=_kinds(top, things),
        costs={(type, e.name): e.cost for type in BUDGETED for e in things[type].values()},
        lore=read_lore(top.section("lore")),
    )
    if top.mistakes:
        raise BadInput(_report(top.mistakes, where))
    return theme


def _check_version(fields: dict[str, Any], where: str) -> None:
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


def _things(section: Section) -> Things:
    section.only(STOCKED)
    things: Things = {}
    for type in STOCKED:
        listed = section.section(type)
        things[type] = {name.strip(): _entry(listed, name, type) for name in listed.fields}
    return things


def _entry(listed: Section, name: str, type: str) -> Entry:
    budgeted = type in BUDGETED
    example = "{ cost = 2 }" if budgeted else "{ solid = true }"
    entry = listed.section(name, f"{shown(name)} = {example}")
    entry.only(("cost", "weight", "depth") if budgeted else ("solid", "weight", "depth"))
    return Entry(
        name.strip(),
        entry.whole("cost", 1, MOST_COST),
        entry.number("weight", 1, MOST_WEIGHT),
        entry.whole("depth", 1, MOST_DEPTH),
        entry.flag("solid"),
    )


def _only_tables(section: Section, things: Things) -> Tables:
    section.only(STOCKED)
    return _tables(section, things)


def _tables(section: Section, things: Things) -> Tables:
    return {type: _table(section, type, things[type]) for type in STOCKED if type in section.fields}


def _table(section: Section, type: str, known: dict[str, Entry]) -> tuple[Entry, ...]:
    table = []
    for name, times in Counter(section.texts(type)).items():
        # Props and lights cost nothing, so a name is all that they need.
        if name not in known and type in BUDGETED:
            worth_a_search = len(section.mistakes) < MOST_MISTAKES_SHOWN
            hint = did_you_mean(name, known) if worth_a_search else ""
            cure = hint or f" Add {shown(name)} = {{ cost = 1 }} there."
            section.complain(type, f"{shown(name)} is not under [things.{type}].{cure}")
        entry = known.get(name) or Entry(name)
        if entry.weight:
            table.append(entry if times == 1 else entry._replace(weight=entry.weight * times))
    return tuple(table)


def _kinds(top: Section, things: Things) -> dict[str, Kind]:
    listed = top.section("kinds", "each kind under a heading such as [kinds.LAB]")
    kinds: dict[str, Kind] = {}
    keys = {}
    for key in listed.fields:
        name = " ".join(key.upper().split())
        if not _KIND_NAME.fullmatch(name):
            listed.complain(key, "a kind's name is one to three words. Rename it.")
        if name in kinds:
            listed.complain(key, f"{name} is given twice; letter case does not count. Remove one.")
        kinds[name], keys[name] = _kind(name, listed.section(key), things), key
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
            "or start from what `roomwright theme facility` prints.",
        )
    elif not any(kind.weight for kind in kinds.values()):
        top.complain("kinds", "every weight is 0, so no room can be picked. Raise one.")
    return kinds


def _kind(name: str, section: Section, things: Things) -> Kind:
    section.only(_KIND_KEYS)
    least = min(LEAST_SIDES.values())
    kind = Kind(
        name=name,
        synonyms=section.texts("synonyms"),
        weight=section.number("weight", Kind.weight, MOST_WEIGHT),
        roles=section.choices("roles", ROLES),
        shapes=section.choices("shapes", SHAPES, Kind.shapes),
        width=section.span("width", Kind.width, least, MOST_SIDE),
        height=section.span("height", Kind.height, least, MOST_SIDE),
        tall=section.number("tall", 0, 1),
        water=section.number("water", 0, 1),
        pit=section.number("pit", 0, 1),
        notes=section.texts("notes"),
        tables=_tables(section, things),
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
