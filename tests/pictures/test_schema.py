import json
from dataclasses import fields
from importlib.resources import files

import pytest
from jsonschema import Draft202012Validator
from outside import SAMPLES

from roomwright.errors import BadInput
from roomwright.sheet import Link, Note, Room, Sheet, Thing, Tile, limits
from roomwright.sheet.validation import sheet_from_dict

SCHEMA = json.loads((files("roomwright") / "sheet.schema.json").read_text())
VALIDATOR = Draft202012Validator(SCHEMA)


def test_it_is_a_schema():
    Draft202012Validator.check_schema(SCHEMA)


@pytest.mark.parametrize("name", ["floor.json", "vat-hall.json", "words-only.json"])
def test_the_samples_meet_it(name):
    VALIDATOR.validate(json.loads((SAMPLES / name).read_text()))


@pytest.mark.parametrize("part", [Sheet, Thing, Note, Room, Link, Tile])
def test_it_describes_every_field(part):
    names = {field.name.replace("_note", "Note") for field in fields(part)} - {"extra", "path"}
    described = SCHEMA if part is Sheet else SCHEMA["$defs"][part.__name__.lower()]
    assert described["properties"].keys() - {"format", "version"} == names


def test_it_agrees_with_the_loader_on_every_field_gone_wrong():
    good = json.loads((SAMPLES / "floor.json").read_text()) | {"legend": {"g": {}}}
    places = [(good, SCHEMA), (good["legend"]["g"], SCHEMA["$defs"]["tile"])]
    places += [(good[f"{name}s"][0], SCHEMA["$defs"][name]) for name in ("thing", "note", "room")]
    places.append((good["links"][0], SCHEMA["$defs"]["link"]))
    good |= {name: good[name][:1] for name in ("things", "notes", "rooms", "links")}
    for part, schema in places:
        for name in [*schema["properties"], "unknown"]:
            before = dict(part)
            for value in (None, True, -1, 1, 1.5, limits.MOST_COST + 1, "north", [1], {"#": {}}):
                part[name] = value
                try:
                    loads = bool(sheet_from_dict(good))
                except BadInput:
                    loads = False
                assert VALIDATOR.is_valid(good) == loads, (name, value)
            part.clear()
            part.update(before)
