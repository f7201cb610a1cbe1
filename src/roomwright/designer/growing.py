"""Pressing Grow: from a sheet, or again from a floor, to a new floor or dungeon in `sheets/`."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from roomwright.designer import jobs
from roomwright.designer.choices import choices_of
from roomwright.designer.dungeons import name_sheets, place_of, title_in, without_seed
from roomwright.designer.files import Filed
from roomwright.designer.keeping import as_prefabs, is_carried, mark_kept
from roomwright.designer.limits import check_growable
from roomwright.designer.models import Growing, Harvested
from roomwright.designer.studio import Studio
from roomwright.errors import BadInput, RoomwrightError
from roomwright.generate.options import Options
from roomwright.preparation.regrowing import inherited
from roomwright.sheet import Sheet
from roomwright.sheet.parts import Fields
from roomwright.themes.loading import load_theme

_BESIDE = ("theme", "algorithm")
_PLACE_IN_A_DUNGEON = ("floor", "floors", "dungeon", "title")


@dataclass
class Order:
    """A floor or a dungeon to be grown."""

    options: dict[str, Any]
    """Keywords of `grow`."""
    floors: int | None = None
    brief: Fields | None = None
    """What its source sheet asked for, to tell later whether that has changed."""
    beside: dict[str, Any] = field(default_factory=dict)
    """Keywords that a request gave beside the sheet, which hold for later seeds too."""
    unmet: list[str] = field(default_factory=list)


def grow(studio: Studio, asked: Growing) -> tuple[list[Filed], Harvested]:
    """Harvest, grow, and file the sheets under new names."""
    dungeon, title, harvested = grow_unfiled(studio, asked)
    sheets = [sheet for parts in dungeon for sheet in parts]
    return studio.folder.add(sheets, f"{title[:32]} floor", with_id=False), harvested


def grow_unfiled(studio: Studio, asked: Growing) -> tuple[list[list[Sheet]], str, Harvested]:
    """The sheets as `[floor][part]`, their title, and what the harvest before them did."""
    before = studio.folder.read_dungeon(asked.file)
    first = before[0][0].sheet
    check_growable(first)
    theme = studio.workspace.theme(asked.theme)
    harvested = studio.harvester.harvest(studio.runner, theme, also=asked.file)
    marks = {kept.file: kept.rooms for kept in asked.keep_too} | {asked.file: asked.keep}
    for stranger in marks.keys() - {filed.file for parts in before for filed in parts}:
        raise BadInput(f"sheets/{stranger}.json is no part of this floor, so it has none to keep.")

    title = first.name or before[0][0].file
    if first.generator is not None:
        title = without_seed(title_in(title))
    if any(marks.values()):
        dungeon, seed = _regrown(studio, asked, before, marks)
    else:
        is_floor = first.generator is not None
        order = _again(studio, first, len(before)) if is_floor else _afresh(studio, first)
        dungeon = _grown(studio, asked, order, asked.floors or order.floors)
        seed = dungeon[0][0].seed
    return _named(dungeon, title, seed), title, harvested


def grow_afresh(studio: Studio, source: Sheet, seed: str, title: str) -> list[list[Sheet]]:
    """The floors of a sheet that is in no file. Nothing is harvested, and nothing saved."""
    order = _afresh(studio, source)
    return _named(_grown(studio, Growing(file="", seed=seed), order, order.floors), title, seed)


def _named(dungeon: list[list[Sheet]], title: str, seed: object) -> list[list[Sheet]]:
    name_sheets(dungeon, f"{title}, seed {seed}")
    if len(dungeon) > 1:
        # The tag holds a dungeon together once its floors have been regrown with other seeds.
        tag = secrets.token_hex(6)
        for sheet in (sheet for parts in dungeon for sheet in parts):
            sheet.generator = {**(sheet.generator or {}), "bundle": tag}
    return dungeon


def _grown(studio: Studio, asked: Growing, order: Order, floors: int | None) -> list[list[Sheet]]:
    given = {"theme": studio.workspace.theme(asked.theme), "algorithm": asked.algorithm}
    beside = order.beside | {name: value for name, value in given.items() if value is not None}
    dungeon = studio.runner.run(jobs.grow, order.options | beside, studio.store, asked.seed, floors)
    for sheet in (sheet for parts in dungeon for sheet in parts):
        assert sheet.generator is not None
        sheet.extra.pop("choices", None)
        sheet.generator["unmet"] += order.unmet
        for remarks in (sheet.generator["unmet"], sheet.generator["ignored"]):
            remarks[:] = map(studio.workspace.shortened, remarks)
        # The name is about to become that of the source and the seed. A book needs the grown one.
        sheet.generator |= {"title": sheet.name} if len(dungeon) > 1 and sheet.name else {}
        sheet.generator |= {"brief": order.brief} if order.brief else {}
        sheet.generator |= {"beside": list(beside)} if beside else {}
    return [list(parts) for parts in dungeon]


def _brief(source: Sheet) -> Fields:
    return {"words": source.description or "", "plan": source.plan, **choices_of(source)._asdict()}


def _afresh(studio: Studio, source: Sheet) -> Order:
    theme, algorithm, floors = choices_of(source)
    options = {"sheet": source, "theme": studio.workspace.theme(theme), "algorithm": algorithm}
    return Order(options, floors, _brief(source))


def _whole(floor: Sheet) -> Sheet:
    """One sheet of a floor as if it were all of it, since the page regrows every part at once."""
    record = dict(floor.generator or {})
    if place_of(floor).parts > 1:
        record |= {"parts": 1, "floor": 1, "floors": 1}
    if isinstance(prefabs := record.get("prefabs"), list):
        record["prefabs"] = [name for name in prefabs if not is_carried(name)]
    return replace(floor, generator=record)


def _again(studio: Studio, floor: Sheet, floors: int) -> Order:
    """Another seed. What has been changed on the source sheet since is heeded."""
    record = floor.generator or {}
    file = studio.harvester.files().get(str(record.get("sheet")))
    source = studio.folder.read(file).sheet if file else None
    # A floor from the command line has no brief, and may have had its words from there.
    words = record.get("words") if source and source.description else ""
    if source and (record.get("brief") or _brief(source) != _brief(Sheet(description=words))):
        order = _afresh(studio, source)
        if order.brief == record.get("brief"):
            order.floors = floors
            order.beside = {
                name: record.get(name) for name in _BESIDE if name in str(record.get("beside"))
            }
            if "theme" in order.beside:
                order.beside["theme"] = _theme_called(studio, record.get("theme"))
        return order
    # Its stairs are free to move, since the floors below are grown again too.
    record = (_whole(floor).generator or {}) | {"floor": 1, "floors": 1}
    options = inherited(Sheet(generator=record), Options())
    options["sheet"] = source or (Sheet(plan=floor.plan) if floor.plan else None)
    options["words"] = record.get("words")
    options["theme"] = _theme_called(studio, record.get("theme"))
    order = Order(options, floors)
    if record.get("prefabs"):
        order.unmet.append("The prefabs of the last floor are not laid. Upload them as rooms.")
    if record.get("sheet") and source is None:
        order.unmet.append("The sheet that the last floor grew from is gone. Its words were used.")
    return order


def _regrown(
    studio: Studio, asked: Growing, before: list[list[Filed]], marks: dict[str, list[str | int]]
) -> tuple[list[list[Sheet]], object]:
    """Each floor that has kept rooms is regrown round them. The others stay as they are."""
    dungeon, seed = [], None
    for parts in before:
        marked = [(filed.sheet, marks[filed.file]) for filed in parts if marks.get(filed.file)]
        if not marked:
            dungeon.append([replace(filed.sheet) for filed in parts])
            continue
        # One sheet can be pinned. The rooms kept on the other parts are laid wherever they fit.
        (pinned, ids), *others = sorted(marked, key=lambda pair: -len(pair[1]))
        record = pinned.generator or {}
        options: dict[str, Any] = {"sheet": _whole(pinned) if record else pinned, "keep": ids}
        options |= {
            "prefabs": as_prefabs(others),
            "theme": _theme_called(studio, record.get("theme")),
        }
        (regrown,) = _grown(studio, asked, Order(options, brief=record.get("brief")), 1)
        mark_kept(regrown)
        lasting = ("beside", *_PLACE_IN_A_DUNGEON) if len(before) > 1 else ("beside",)
        for sheet in regrown:
            old = {name: record[name] for name in lasting if name in record}
            sheet.generator = (sheet.generator or {}) | old
        dungeon.append(regrown)
        seed = regrown[0].seed
    return dungeon, seed


def _theme_called(studio: Studio, name: object) -> str | None:
    """A floor records its theme's name, which need not be that of its file."""
    for source in studio.workspace.themes().values():
        with suppress(RoomwrightError):
            if load_theme(source).name == name:
                return source
    return None
