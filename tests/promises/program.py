"""A program written against release 1. It is run under that release and today's, in an empty
folder, and prints what it found as JSON."""

import dataclasses
import inspect
import json
import shlex
from pathlib import Path

import click
from click.testing import CliRunner

import roomwright as rw
from roomwright.cli import roomwright

LEGEND = """[glyphs]
g = { thing = "monster", name = "goblin", facing = "east", cost = 2 }
l = { tile = "lava", open = false }
"""
CALLS = """
init
theme crypt
harvest --sheet sheets/waterworks.json
add den.txt --legend legend.toml
set den --weight 3 --turn yes
show den
grow "a medium crypt, boss behind a locked door, one secret room" --seed 7 -o crypt.json
grow "two labs and a vat hall. Use my rooms." --seed 7 -o mine.json
grow "a small crypt" --theme theme.toml -s 1 -o themed.json
grow "a three-level tomb with a lich at the end" -s 2 -o tomb.json
grow "a locked forge" --rooms 2 -s 1 -o forge.json
grow "a cave" -x 30 -y 20 --rooms 5 -s 1 -o cave.json
grow -a bsp -x 80 -y 45 --rooms 20 --bare --seed 1 -o level.txt
grow --prefabs rooms --turn -s 1 -o prefabs.json -o prefabs.tmx
grow --sheet sheets/waterworks.json --rooms 14 -s 1 -o pinned.json
grow --sheet mine.json --keep 0,1 -s 1 -o kept.json
grow --rooms 40 --split --floors 2 -s 1 -o deep.json
grow --rooms 4 -s 1 -o tiny.json -o tiny.svg -o tiny.glb -o tiny.tmj --player-copy players.svg
export tiny.json -o tiny.tscn
export tiny.json --format digits
check crypt.json --walkthrough
survey small --seeds 3 --workers 1 --where "loops>=0" -o report.json
"""


def commands():
    """Each flag or argument of each command, with what it takes."""
    context, found = click.Context(roomwright), {}
    for name in roomwright.list_commands(context):
        for param in roomwright.get_command(context, name).params:
            is_flag = isinstance(param, click.Option)
            for spelling in param.opts + param.secondary_opts if is_flag else ["ARGUMENT"]:
                found[f"{name} {spelling}"] = {
                    "takes a value": not getattr(param, "is_flag", False),
                    "required": param.required,
                    "repeats": param.multiple or param.nargs == -1,
                    "choices": list(getattr(param.type, "choices", ())),
                }
    return found


def arguments(function):
    """(name, how it is passed, whether it is required) for each, or None if there is no saying."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        (p.name, p.kind.name, p.default is p.empty and not p.kind.name.startswith("VAR"))
        for p in parameters
    ]


def names():
    """Each public name and each attribute of a public class, with its arguments."""
    found = {}
    for name in rw.__all__:
        value = getattr(rw, name)
        found[name] = arguments(value)
        if isinstance(value, type):
            fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
            for attribute in {*dir(value), *(field.name for field in fields)}:
                if not attribute.startswith("_"):
                    found[f"{name}.{attribute}"] = arguments(getattr(value, attribute, None))
    return found


def calls():
    """How each call ended, and the files that it wrote."""
    Path("legend.toml").write_text(LEGEND)
    Path("den.txt").write_text("DEN. It smells.\n#####\n#g.l#\n#...+\n#####\n")
    found = {}
    for call in CALLS.strip().splitlines():
        before = set(Path().rglob("*"))
        result = CliRunner().invoke(roomwright, shlex.split(call), catch_exceptions=False)
        written = sorted(path.as_posix() for path in set(Path().rglob("*")) - before)
        found[call] = {"exit": result.exit_code, "said": result.output, "files": written}
        if call.startswith("theme"):
            Path("theme.toml").write_text(result.stdout, "utf-8")
    return found


def stored():
    with rw.Store("roomwright.db") as store:
        return {room.id: room.to_dict() | {"rows": room.drawn.squares} for room in store.rooms()}


if __name__ == "__main__":
    found = {"home": rw.__file__, "commands": commands(), "names": names(), "calls": calls()}
    found["den"] = rw.load("den.txt", "legend.toml").to_dict()
    found["from_tiled"] = rw.load("prefabs.tmx").to_dict()
    print(json.dumps(found | {"stored": stored()}))
