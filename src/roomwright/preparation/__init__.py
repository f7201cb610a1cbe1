"""From the arguments of `grow` to a request: checking them, and reading what they name."""

import os
from dataclasses import replace
from functools import partial
from typing import Any

from roomwright.errors import BadInput
from roomwright.generate.options import ABOUT, LAYOUT_NAMES, Options
from roomwright.generate.request import Request
from roomwright.generate.sizes import SIZES
from roomwright.generate.wishes import Wishes
from roomwright.preparation import sources
from roomwright.preparation.drawings import looked_up
from roomwright.preparation.regrowing import inherited, not_regrown, place_in_dungeon
from roomwright.preparation.values import checked, ids_in, options_for, whole_number
from roomwright.store import Store, shelf_of

__all__ = ["options_for", "prepare", "request_for", "whole_number"]

# The options that words can set too, and what to call each when the two disagree.
_WORDED = {
    "templates": "templates",
    "algorithm": "the layout",
    "rooms": "a room count of",
    "loops": "a loop count of",
    "locks": "a lock count of",
    "width": "a width of",
    "height": "a height of",
    "corridor_width": "a corridor width of",
    "depth": "a depth of",
}


def prepare(words: str | None = None, *, usual_templates: str = "rules", **options: Any) -> Request:
    """`usual_templates` holds when neither `templates` nor the words say."""
    return request_for(words, options_for("grow", options), usual_templates)


def request_for(words: str | None, given: Options, usual_templates: str = "rules") -> Request:
    """A flag beats the words, which beat the floor being regrown, which beats the theme."""
    sheet, keep = sources.sheet_from(given.sheet, given.legend), ids_in(given.keep)
    if keep and sheet is None:
        raise BadInput("keep names rooms of a floor. Give that floor as the sheet.")
    store = (
        given.store if given.store is None or isinstance(given.store, Store) else Store(given.store)
    )
    has_new_words = bool(words)
    words = sources.words_from(words, sheet)
    # A floor that is pinned whole has followed its plan already.
    planned = sheet if sheet and (keep or not sheet.generator) else None
    has_names = words or given.plan or (planned and planned.plan)
    shelf = shelf_of(store) if store and has_names else None
    theme = sources.theme_from(given.theme, words, sheet, shelf.own_kinds if shelf else ())
    wishes = sources.wishes_from(words, theme, shelf.kinds if shelf else ())
    plan = sources.plan_from(given.plan, planned, theme, shelf.kinds if shelf else ())
    prefabs = sources.prefabs_from(given.prefabs, given.legend, theme)

    unmet = not_regrown(sheet, bool(prefabs)) if keep and sheet else []
    before = inherited(sheet, given, has_new_words) if keep and sheet else {}
    options, implied = _settled(given, wishes, before, unmet)
    _check_prefab_options(options, len(prefabs))
    if given.theme is not None and wishes.theme not in (None, theme.name):
        unmet.append(
            f"The words ask for the theme {wishes.theme}, but {theme.name} was set beside them."
        )
    rooms = None if options.rooms == wishes.rooms else options.rooms
    if wishes.size and rooms is not None and not _is_in_band(rooms, wishes.size):
        unmet.append(
            f"The words ask for a {wishes.size} floor, but {options.rooms} rooms were set."
        )

    drawing = sources.drawing_from(sheet, keep, theme)
    if given.templates == "rules":
        shelf = None
    wishes, plan = looked_up(wishes, plan, prefabs, shelf, drawing[1] if drawing else [])
    templates = options.templates or usual_templates
    is_named = any(
        wish.drawings
        for wish in (*wishes.room_wishes, *(r.wish for r in (plan.rooms if plan else ())))
    )
    if templates == "rules" and store is not None and usual_templates == "rules" and not is_named:
        unmet.append('The store is not used under templates "rules". Set "store" or "always".')
    layout = options.algorithm or (theme.layout if theme.layout in LAYOUT_NAMES else None)
    if wishes.is_a_maze and layout == "halls" and not options.algorithm:
        layout = None  # A maze has no axis to steer by.
    floor, floors = place_in_dungeon(sheet) if keep and sheet else (1, 1)
    settled: dict[str, Any] = {name: getattr(options, name) for name in ABOUT} | {
        "sheet": sheet,
        "keep": keep,
        "plan": plan,
        "algorithm": layout or LAYOUT_NAMES[0],
        "corridor_width": options.corridor_width or 1,
        "templates": templates,
        "store": None,
        "prefabs": prefabs,
        "legend": os.path.basename(given.legend)
        if isinstance(given.legend, str | os.PathLike)
        else None,
        "theme": theme,
        "depth": options.depth or 1,
    }
    was_the_themes = before.get("algorithm") == theme.layout == options.algorithm
    implied |= {"algorithm"} if was_the_themes or not options.algorithm else set()
    request = Request(
        **settled,
        words=words,
        wishes=wishes,
        is_count_inherited="rooms" in before,
        implied=frozenset(implied),
        shelf=partial(shelf_of, store) if store else None,
        sheet_id=sources.identity_from(sheet, store),
        pinned=None,
        unmet=tuple(unmet),
        floor=floor,
        floors=floors,
    )
    if drawing is None:
        return request
    from roomwright.preparation.pinning import pinned_for

    return replace(request, pinned=pinned_for(request, *drawing))


def _settled(
    given: Options, wishes: Wishes, before: dict[str, Any], unmet: list[str]
) -> tuple[Options, set[str]]:
    """The options with what the words and the older floor add, and those that the words
    alone set."""
    values, implied = dict(before), set()
    for name, called in _WORDED.items():
        flag, wished = getattr(given, name), getattr(wishes, name)
        if wished is None:
            continue
        if flag is not None and flag != wished:
            unmet.append(f"The words ask for {called} {wished}, but {flag} was set beside them.")
        elif name == "algorithm" and wished not in LAYOUT_NAMES:
            unmet.append(f"There is no layout called {wished}.")
        elif flag is None:
            values[name] = wished
            implied.add(name)
    return checked(replace(given, **values) if values else given), implied


def _is_in_band(rooms: int, size: str) -> bool:
    least, most = SIZES[size]
    return least <= rooms <= most


def _check_prefab_options(options: Options, count: int) -> None:
    if (options.pick is not None or options.repeat) and not count:
        flag = "repeat" if options.repeat else "pick"
        raise BadInput(f"--{flag} chooses among prefabs. Add --prefabs.")
    if options.pick and options.pick > count:
        raise BadInput(f"pick is {options.pick}, but there are only {count} prefabs. Pick fewer.")
