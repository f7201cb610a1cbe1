"""Pressing Grow: from a sheet, or again from a floor, to a new floor in `sheets/`."""

import re
from contextlib import suppress
from typing import Any

from roomwright.designer import jobs
from roomwright.designer.folder import Filed
from roomwright.designer.models import Growing, Harvested
from roomwright.designer.studio import Studio
from roomwright.errors import RoomwrightError
from roomwright.sheet import Floor, Sheet
from roomwright.sheet.parts import Fields
from roomwright.themes.loading import load_theme

# What a floor records of how it was asked for, by the names that `grow` takes.
_CARRIED = (
    *("words", "algorithm", "templates", "depth", "rooms", "loops", "locks"),
    *("width", "height", "bare", "turn"),
)


def grow(studio: Studio, asked: Growing) -> tuple[list[Filed], Harvested]:
    """Harvest, grow, and file the floor's parts under new names."""
    sheet = studio.folder.read(asked.file).sheet
    theme = studio.workspace.theme(asked.theme)
    harvested = studio.harvester.harvest(theme, also=asked.file)
    options: dict[str, Any] = {"sheet": sheet, "keep": asked.keep, "theme": theme}
    unmet = []
    if (record := sheet.generator) is not None:
        options |= {name: record[name] for name in _CARRIED if record.get(name) is not None}
        options["theme"] = theme or _theme_called(studio, record.get("theme"))
        if record.get("prefabs") and not asked.keep:
            unmet.append("The prefabs of the last floor are not laid: only the command has them.")
        if not asked.keep:
            options["sheet"] = _source(studio, record)
            if record.get("sheet") and options["sheet"] is None:
                unmet.append(
                    "The sheet that the last floor grew from is gone. Its words were used."
                )
    if asked.algorithm is not None:
        options["algorithm"] = asked.algorithm
    parts = studio.runner.run(jobs.grow, options, studio.store.path, asked.seed)
    title = sheet.name or asked.file
    if record is not None:
        title = re.sub(r", seed .*", "", title)
    _finish(parts, title, unmet)
    return studio.folder.add(parts, f"{title[:32]} floor", with_id=False), harvested


def _source(studio: Studio, record: Fields) -> Sheet | None:
    file = studio.harvester.files().get(str(record.get("sheet")))
    return studio.folder.read(file).sheet if file else None


def _theme_called(studio: Studio, name: object) -> str | None:
    """A floor records its theme's name, which need not be that of its file."""
    for source in studio.workspace.themes().values():
        with suppress(RoomwrightError):
            if load_theme(source).name == name:
                return source
    return None


def _finish(parts: list[Floor], title: str, unmet: list[str]) -> None:
    for number, part in enumerate(parts, 1):
        part.name = f"{title}, seed {part.seed}" + (f", part {number}" if len(parts) > 1 else "")
        if part.generator:
            part.generator["unmet"] += unmet
