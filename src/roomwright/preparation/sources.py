"""Reading what the options name: the sheet, the words, the theme, the plan and the prefabs."""

import os
import re
from collections.abc import Iterable
from typing import Any

from roomwright.errors import BadInput, RoomwrightError
from roomwright.generate.plan import Plan
from roomwright.generate.wishes import Wishes
from roomwright.rooms.drawn import DrawnRoom
from roomwright.sheet import Room, Sheet
from roomwright.sheet.files import StrPath, decode_text, read_bytes
from roomwright.store import Store, sheet_identity
from roomwright.themes.loading import BUILT_IN, load_theme
from roomwright.themes.theme import Theme

_HAS_A_LINK = re.compile(r"[>\n;\u2192\u2014]|--|-\.-")


def sheet_from(sheet: Any, legend: StrPath | None) -> Sheet | None:
    if isinstance(sheet, str | os.PathLike):
        from roomwright.formats.reading import read_sheet

        return read_sheet(sheet, legend)
    if sheet is None:
        return None
    from roomwright.sheet.validation import sheet_from_dict

    # A sheet that was built or changed in code has not been through the file's checks.
    content, path = (sheet.to_dict(), sheet.path) if isinstance(sheet, Sheet) else (sheet, None)
    checked = sheet_from_dict(content, path or "the sheet")
    checked.path = path
    return checked


def drawing_from(
    sheet: Sheet | None, keep: tuple[str, ...], theme: Theme
) -> tuple[Sheet, list[Room]] | None:
    """What is to be pinned, with its rooms."""
    if sheet is None or not (keep or any(row.strip() for row in sheet.squares)):
        return None
    from roomwright.rooms.pinning import rooms_to_pin

    return rooms_to_pin(sheet, keep, theme)


def words_from(words: Any, sheet: Sheet | None) -> str:
    if words is not None and not isinstance(words, str):
        raise BadInput(f"The words are {words!r}. They must be text; for a count, use rooms=.")
    if words and words.strip():
        return words.encode(errors="replace").decode()
    return (sheet.description or "") if sheet else ""


def theme_from(
    theme: Theme | StrPath | None, words: str, sheet: Sheet | None, own_kinds: tuple[str, ...]
) -> Theme:
    if theme is None and words:
        from roomwright.words import theme_in

        theme = theme_in(words, own_kinds)
    if theme is None and sheet and sheet.generator and sheet.generator.get("theme") in BUILT_IN:
        theme = sheet.generator["theme"]
    return load_theme(theme)


def wishes_from(words: str, theme: Theme, own_kinds: tuple[str, ...]) -> Wishes:
    if not words:
        return Wishes()
    from roomwright.words import read_words

    return read_words(words, theme, own_kinds)


def prefabs_from(prefabs: Any, legend: StrPath | None, theme: Theme) -> tuple[DrawnRoom, ...]:
    if prefabs is None:
        return ()
    if isinstance(prefabs, DrawnRoom | str | os.PathLike) or not isinstance(prefabs, Iterable):
        prefabs = [prefabs]
    rooms = []
    for prefab in prefabs:
        if isinstance(prefab, DrawnRoom):
            rooms.append(prefab)
        elif isinstance(prefab, str | os.PathLike):
            from roomwright.formats.reading import read_rooms

            for _, found in read_rooms([prefab], legend, theme):
                if isinstance(found, RoomwrightError):
                    raise found
                rooms += found
        else:
            raise BadInput(
                f"A prefab is a {type(prefab).__name__}. Give a path, or a roomwright.room(...)."
            )
    return tuple(rooms)


def identity_from(sheet: Sheet | None, store: Store | None) -> str | None:
    if sheet is None:
        return None
    if sheet.generator:
        source = sheet.generator.get("sheet")
        return source if isinstance(source, str) else None
    return sheet_identity(store, sheet) if store else sheet.id


def plan_from(
    plan: Any, sheet: Sheet | None, theme: Theme, own_kinds: tuple[str, ...]
) -> Plan | None:
    """`plan` is a file if there is one of that name, and else text.

    A sheet's own is always text.
    """
    if plan is None:
        text, where = (
            sheet.plan if sheet else None,
            f"the plan of {(sheet and sheet.path) or 'the sheet'}",
        )
        if not text or not text.strip():
            return None
    elif not isinstance(plan, str | os.PathLike):
        raise BadInput(f"plan is a {type(plan).__name__}. Give its text, or the path of its file.")
    elif isinstance(plan, str) and _HAS_A_LINK.search(plan) and not os.path.isfile(plan):
        text, where = plan.encode(errors="replace").decode(), "the plan"
    elif isinstance(plan, str) and not os.path.exists(plan):
        raise BadInput(
            f"{plan[:80]}: there is no such file, and it is no plan. Write as in: start --> exit."
        )
    else:
        where = os.fspath(plan)
        text = decode_text(read_bytes(plan), where)
    from roomwright.words.plan import read_plan

    return read_plan(text, theme, own_kinds, where)
