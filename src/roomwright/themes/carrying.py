"""How a floor finds its theme's lore again, when it is exported later or on another machine.

A built-in theme is found by its name. A user's file may be gone by then, so the floor carries the
part of that lore which its own key needs.
"""

import copy
from typing import Any

from roomwright.errors import BadInput
from roomwright.sheet import Sheet
from roomwright.themes.loading import BUILT_IN, load_theme
from roomwright.themes.lore import KEYS_OF_THINGS, STORY_KEYS, Lore, lore_names, read_lore
from roomwright.themes.section import Section
from roomwright.themes.theme import Theme


def lore_to_carry(theme: Theme, sheet: Sheet) -> dict[str, Any]:
    """The value for a floor's `generator["lore"]`; empty where the theme's name is enough."""
    written = theme.lore.written
    if not written or (theme.name in BUILT_IN and _is_built_in(theme)):
        return {}
    sorts = {(thing.type, thing.name) for thing in sheet.things}
    present = {(type, each) for type, name in sorts for each in lore_names(type, name)}
    present |= {("seen", (room.kind or "").casefold()) for room in sheet.rooms}
    carried = {key: value for key, value in written.items() if key not in (*STORY_KEYS, "words")}
    for table in carried.keys() & {"seen", *KEYS_OF_THINGS}:
        carried[table] = {
            name: value
            for name, value in carried[table].items()
            if (table, " ".join(name.casefold().split())) in present
        }
    return copy.deepcopy(carried)


def lore_of(sheet: Sheet) -> Lore:
    """The lore that a sheet carries, or else that of the built-in theme which it names."""
    record = sheet.generator or {}
    if "lore" not in record:
        return load_theme(record["theme"]).lore if record.get("theme") in BUILT_IN else Lore()
    section = Section(record, "generator", [])
    lore = read_lore(section.section("lore"))
    if section.mistakes:
        raise BadInput(f"{sheet.path or 'The floor'}: {section.mistakes[0]}")
    return lore


def _is_built_in(theme: Theme) -> bool:
    built_in = load_theme(theme.name)
    return theme is built_in or theme.lore.written == built_in.lore.written
