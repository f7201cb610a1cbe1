"""LDtk projects and their separate level files. Each level is a sheet."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from roomwright.formats.legends import PLAIN, Legend
from roomwright.formats.read.ldtk.level import ValueNames, paint_level
from roomwright.formats.read.levels import Level, gather
from roomwright.formats.source import Source
from roomwright.sheet import Sheet
from roomwright.sheet.limits import MOST_ROOMS_ON_A_SHEET
from roomwright.sheet.validation import JsonObject


def read(source: Source, legend: Legend | None) -> list[Level]:
    """The levels of every world, in the editor's order."""
    top = JsonObject(source.json, source.name)
    if "levels" not in top.rest:
        canvas = paint_level(source, top, _names_beside(source), legend or PLAIN)
        return [canvas.sheet(source.stem)]
    return gather(source, _makers(source, top, legend or PLAIN))


def _makers(
    source: Source, top: JsonObject, legend: Legend
) -> Iterator[tuple[str, Callable[[], Sheet]]]:
    names = _value_names(top)
    levels = list(_levels(top))
    if not levels:
        source.refuse("the project has no levels. Add one in LDtk.")
    uses = Counter(label for _, label, _ in levels)
    opened: set[str] = set()

    def make(level: JsonObject) -> Sheet:
        file = source
        if level.rest.get("layerInstances") is None and level.rest.get("externalRelPath"):
            file = source.beside(level.take("externalRelPath", (str,)))
            if (real := os.path.realpath(file.name)) in opened:
                source.refuse(f"two levels name the file {file.name}. Save it again from LDtk.")
            opened.add(real)
            level = JsonObject(file.json, file.name)
        return paint_level(file, level, names, legend).sheet()

    for world, label, level in levels:
        parts = [source.stem, world if uses[label] > 1 else "", label if len(levels) > 1 else ""]
        yield "-".join(filter(None, parts)), partial(make, level)


def _levels(project: JsonObject) -> Iterator[tuple[str, str, JsonObject]]:
    for world in (project, *project.objects("worlds", MOST_ROOMS_ON_A_SHEET)):
        name = world.take("identifier", (str,)) or ""
        for level in world.objects("levels", MOST_ROOMS_ON_A_SHEET):
            yield name, str(level.rest.get("identifier")), level


def _value_names(project: JsonObject) -> ValueNames:
    names: ValueNames = {}
    defs = JsonObject(project.take("defs", (dict,), needed=True), project.where, "defs")
    for layer in defs.objects("layers", MOST_ROOMS_ON_A_SHEET):
        values = names.setdefault(layer.take("uid", (int,), needed=True), {})
        for number, value in enumerate(layer.objects("intGridValues", MOST_ROOMS_ON_A_SHEET), 1):
            values[value.take("value", (int,)) or number] = value.take("identifier", (str,))
    return names


def _names_beside(level: Source) -> ValueNames:
    """A level's values are named in its project, which LDtk keeps beside the level's folder."""
    project = level.folder is not None and f"{os.path.abspath(level.folder)}.ldtk"
    if not project or not os.path.isfile(project):
        return {}
    return _value_names(JsonObject(Source.open(project).json, project))
