"""From the arguments of `grow` to a request: checking them, and reading what they name."""

import operator
import os
from collections.abc import Iterable
from functools import partial
from typing import Any

from roomwright.errors import BadInput, RoomwrightError
from roomwright.generate.layouts import NAMES
from roomwright.generate.request import TEMPLATES, Request
from roomwright.generate.sizes import SIZES
from roomwright.generate.wishes import Wishes
from roomwright.rooms.anchor import Anchor, make_anchor
from roomwright.rooms.drawn import DrawnRoom
from roomwright.sheet import Sheet
from roomwright.sheet.files import StrPath
from roomwright.sheet.limits import MOST_SIDE, MOST_SQUARES
from roomwright.store import Store, sheet_identity, shelf_of
from roomwright.themes.loading import BUILT_IN, load_theme
from roomwright.themes.theme import Theme

SheetSource = Sheet | StrPath
RoomSource = DrawnRoom | StrPath

MOST_ROOMS = 1_000_000
MOST_LOCKS = 500
MOST_DEPTH = 1_000
LEAST_SIDE = 5


def prepare(
    words: str | None = None,
    *,
    sheet: SheetSource | None = None,
    keep: Iterable[int | str] | str | None = None,
    rooms: int | None = None,
    loops: int | None = None,
    locks: int | None = None,
    algorithm: str | None = None,
    width: int | None = None,
    height: int | None = None,
    bare: bool = False,
    templates: str | None = None,
    store: Store | StrPath | None = None,
    prefabs: Iterable[RoomSource] | RoomSource | None = None,
    pick: int | None = None,
    repeat: bool = False,
    turn: bool = False,
    legend: StrPath | None = None,
    theme: Theme | StrPath | None = None,
    depth: int | None = None,
    usual_templates: str = "rules",
) -> Request:
    """`usual_templates` holds when neither `templates` nor the words say."""
    if templates is not None:
        _one_of("templates", templates, TEMPLATES)
    sheet = _sheet(sheet, legend)
    kept = _ids(keep, sheet)
    unmet: list[str] = []
    if kept and sheet and (before := sheet.generator):
        unmet += _not_regrown(sheet, kept, bool(prefabs))
        algorithm, bare = algorithm or before.get("algorithm"), bare or bool(before.get("bare"))
        depth = before.get("depth") if depth is None else depth
        if width is None and height is None:
            width, height = before.get("width"), before.get("height")
        if not words and before.get("parts", 1) == 1:
            rooms = before.get("rooms") if rooms is None else rooms
            loops = before.get("loops") if loops is None else loops
            locks = before.get("locks") if locks is None else locks
    algorithm = algorithm or NAMES[0]
    _one_of("algorithm", algorithm, NAMES)
    width, height = _size(width, height)
    words = _words(words, sheet)
    if store is not None and not isinstance(store, Store):
        store = Store(store)
    shelf = shelf_of(store) if store and words else None
    loaded = _theme(theme, words, sheet, shelf.own_kinds if shelf else ())
    wishes = _wishes(words, loaded, shelf.kinds if shelf else ())

    def settle(name: str, given: Any, wished: Any) -> Any:
        if given is not None and wished is not None and given != wished:
            unmet.append(f"The words ask for {name} {wished}, but {given} was set beside them.")
        return wished if given is None else given

    settle("the theme", None if theme is None else loaded.name, wishes.theme)
    templates = settle("templates", templates, wishes.templates) or usual_templates
    if templates == "rules" and store is not None and usual_templates == "rules":
        unmet.append('The store is not used under templates "rules". Set "store" or "always".')
    if wishes.size and rooms is not None and not _is_in_band(rooms, wishes.size):
        unmet.append(f"The words ask for a {wishes.size} floor, but {rooms} rooms were set.")
    drawn = _prefabs(prefabs, legend, loaded)
    return Request(
        words=words,
        wishes=wishes,
        theme=loaded,
        algorithm=algorithm,
        templates=templates,
        rooms=_count("rooms", settle("a room count of", rooms, wishes.rooms), 1, MOST_ROOMS),
        loops=_count("loops", settle("a loop count of", loops, wishes.loops), 0, MOST_ROOMS),
        locks=_count("locks", settle("a lock count of", locks, wishes.locks), 0, MOST_LOCKS),
        width=width,
        height=height,
        bare=bool(bare),
        depth=whole_number("depth", 1 if depth is None else depth, 1, MOST_DEPTH),
        prefabs=drawn,
        pick=_pick(pick, repeat, drawn),
        repeat=bool(repeat),
        turn=bool(turn),
        legend=os.path.basename(legend) if isinstance(legend, str | os.PathLike) else None,
        shelf=partial(shelf_of, store) if store else None,
        sheet=sheet,
        sheet_id=_identity(sheet, store),
        keep=kept,
        anchor=_anchor(sheet, kept, loaded, width, height),
        unmet=tuple(unmet),
    )


def whole_number(name: str, value: Any, least: int, most: int) -> int:
    """`value` as an int, if it is a whole number in range. numpy's integers are."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise BadInput(f"{name} is {value!r}. It must be a whole number.")
    number = operator.index(value)
    if not least <= number <= most:
        raise BadInput(f"{name} is out of range. It must be from {least:,} to {most:,}.")
    return number


def _count(name: str, value: Any, least: int, most: int) -> int | None:
    return None if value is None else whole_number(name, value, least, most)


def _one_of(name: str, value: Any, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise BadInput(f"{name} is {value!r}. Use one of {', '.join(choices)}.")


def _is_in_band(rooms: Any, size: str) -> bool:
    least, most = SIZES[size]
    return rooms in range(least, most + 1)


def _size(width: int | None, height: int | None) -> tuple[int | None, int | None]:
    width = _count("width", width, LEAST_SIDE, MOST_SIDE)
    height = _count("height", height, LEAST_SIDE, MOST_SIDE)
    if width and height and width * height > MOST_SQUARES:
        raise BadInput(f"{width} by {height} is over {MOST_SQUARES:,} squares. Make it smaller.")
    return width, height


def _sheet(sheet: Any, legend: StrPath | None) -> Sheet | None:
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


def _ids(keep: Any, sheet: Sheet | None) -> tuple[str, ...]:
    if isinstance(keep, str | int):
        keep = str(keep).split(",")
    ids = tuple(dict.fromkeys(filter(None, (str(id).strip() for id in keep or ()))))
    if ids and sheet is None:
        raise BadInput("keep names rooms of a floor. Give that floor as the sheet.")
    return ids


def _not_regrown(floor: Sheet, kept: tuple[str, ...], has_prefabs: bool) -> list[str]:
    """What a floor had that regrowing it cannot bring back."""
    before = floor.generator or {}
    lost = [
        f"Room {room.id} is kept as an ordinary room: its {room.role} way in lay outside it."
        for room in floor.rooms
        if room.role == "secret" and str(room.id) in kept
    ]
    if before.get("prefabs") and not has_prefabs:
        lost.append("The floor was grown with prefabs. To have more of them, give them again.")
    if before.get("floor", 1) != 1 or before.get("parts", 1) != 1:
        lost.append("This sheet is regrown as a floor of its own, not joined to the others.")
    return lost


def _words(words: Any, sheet: Sheet | None) -> str:
    if words is not None and not isinstance(words, str):
        raise BadInput(f"The words are {words!r}. They must be text; for a count, use rooms=.")
    if words and words.strip():
        return words.encode(errors="replace").decode()
    return (sheet.description or "") if sheet else ""


def _theme(
    theme: Theme | StrPath | None, words: str, sheet: Sheet | None, own_kinds: tuple[str, ...]
) -> Theme:
    if theme is None and words:
        from roomwright.words import theme_in

        theme = theme_in(words, own_kinds)
    if theme is None and sheet and sheet.generator and sheet.generator.get("theme") in BUILT_IN:
        theme = sheet.generator["theme"]
    return load_theme(theme)


def _wishes(words: str, theme: Theme, own_kinds: tuple[str, ...]) -> Wishes:
    if not words:
        return Wishes()
    from roomwright.words import read_words

    return read_words(words, theme, own_kinds)


def _prefabs(prefabs: Any, legend: StrPath | None, theme: Theme) -> tuple[DrawnRoom, ...]:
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


def _pick(pick: int | None, repeat: bool, prefabs: tuple[DrawnRoom, ...]) -> int | None:
    if (pick is not None or repeat) and not prefabs:
        raise BadInput(f"--{'repeat' if repeat else 'pick'} chooses among prefabs. Add --prefabs.")
    pick = _count("pick", pick, 1, MOST_ROOMS)
    if pick and pick > len(prefabs):
        raise BadInput(f"pick is {pick}, but there are only {len(prefabs)} prefabs. Pick fewer.")
    return pick


def _identity(sheet: Sheet | None, store: Store | None) -> str | None:
    if sheet is None:
        return None
    if sheet.generator:
        source = sheet.generator.get("sheet")
        return source if isinstance(source, str) else None
    return sheet_identity(store, sheet) if store else sheet.id


def _anchor(
    sheet: Sheet | None, kept: tuple[str, ...], theme: Theme, width: int | None, height: int | None
) -> Anchor | None:
    if sheet is None or not (kept or any(row.strip() for row in sheet.squares)):
        return None
    from roomwright.rooms.pinning import rooms_to_pin

    return make_anchor(*rooms_to_pin(sheet, kept, theme), width, height)
