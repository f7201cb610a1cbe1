import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from outside import SAMPLES

from roomwright.errors import BadInput
from roomwright.sheet import Floor, Sheet, Thing
from roomwright.sheet.codec import load_sheet, sheet_text
from roomwright.sheet.parsing import parse_json
from roomwright.sheet.validation import sheet_from_dict

BARE = {"format": "roomwright-sheet", "version": 1, "squares": ["...", ".."]}
ROOM = {"id": 1, "kind": None, "role": None, "plain": False, "source": "rules"}
ROOM |= {"x": 0, "y": 0, "width": 2, "height": 2}
THING = {"type": "prop", "x": 0, "y": 0}

json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)


@pytest.fixture
def load(tmp_path):
    def read(content):
        path = tmp_path / "hall.json"
        text = content if isinstance(content, str | bytes) else json.dumps(BARE | content)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return load_sheet(path)

    return read


@pytest.mark.parametrize("name", ["floor", "vat-hall", "words-only"])
def test_the_samples_survive_a_load_and_a_save(name):
    path = SAMPLES / f"{name}.json"
    sheet = load_sheet(path)
    text = sheet_text(sheet)
    saved, original = json.loads(text), json.loads(path.read_text())
    assert {k: v for k, v in saved.items() if v} == {k: v for k, v in original.items() if v}
    assert sheet_text(sheet_from_dict(saved)) == text
    assert isinstance(sheet, Floor) == ("generator" in original)


@given(st.dictionaries(st.text().map("my".__add__), json_values, max_size=2))
def test_unknown_fields_survive_at_every_level(mine):
    content = BARE | mine
    content |= {
        "generator": {"seed": 7} | mine,
        "legend": {"g": {"open": True} | mine},
        "things": [THING | mine],
        "notes": [{"x": 0, "y": 0, "text": 'a ",]'} | mine],
        "rooms": [ROOM | mine],
        "links": [{"a": 1, "b": 1} | mine],
        "sealed": [[0, 1]],
    }
    sheet = sheet_from_dict(parse_json(json.dumps(content), "hall.json"))
    assert json.loads(sheet_text(sheet)) == content


def test_the_file_has_a_row_and_a_thing_to_a_line():
    sheet = Sheet(squares=["#.", ".."], things=[Thing("key", 1, 0, name="cl\u00e9")])
    assert sheet_text(sheet).splitlines()[3:10] == [
        '  "squares": [',
        '    "#.",',
        '    ".."',
        "  ],",
        '  "things": [',
        '    {"type": "key", "name": "cl\u00e9", "x": 1, "y": 0}',
        "  ]",
    ]


@pytest.mark.parametrize("value", [float("nan"), {1, 2}])
def test_what_json_cannot_hold_is_refused_and_not_written(value):
    with pytest.raises(BadInput, match="'mine' cannot be saved"):
        sheet_text(Sheet(extra={"mine": value}))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_any_unicode_encoding_and_line_end(load, encoding):
    text = json.dumps(BARE | {"name": "Gr\u00fcft"}, indent=1, ensure_ascii=False)
    assert load(text.replace("\n", "\r\n").encode(encoding)).name == "Gr\u00fcft"


def test_what_people_type_means_what_they_meant(load):
    sheet = load(
        '{"format": "roomwright-sheet", "version": 1.0, "name": ",]", "squares": ["..",],'
        '"things": [{"type": " Door", "x": 1.0, "y": 0, "facing": "North",},'
        '{"type": "Orc", "x": 0, "y": 0}],}'
    )
    assert sheet.name == ",]"
    assert sheet.things == [Thing("door", 1, 0, facing="north"), Thing("Orc", 0, 0)]
    assert type(sheet.things[0].x) is int


@pytest.mark.parametrize(
    ("content", "place", "cure"),
    [
        ({"version": 2, "squares": 7}, "version 2, newer than the version 1", "Upgrade"),
        ({"version": 0}, "version is 0", "Set it to 1"),
        ({"version": "1"}, 'version is "1"', "must be a whole number"),
        ({"version": True}, "version is true", "must be a whole number"),
        ({"format": "other"}, "not a sheet", '"format": "roomwright-sheet"'),
        ({"squares": None}, "squares is missing", "Add it"),
        ({"squares": "..."}, 'squares is "..."', "must be a list"),
        ({"squares": ["..", [1]]}, "squares[1] is [1]", "must be text"),
        ({"squares": ["..", ".x"]}, "'x' at x 1, y 1", 'add it to "legend"'),
        ({"heights": ["0-"]}, "heights has '-' at x 1, y 0", "0 to 9"),
        ({"ceilings": ["\u0663"]}, "ceilings has", "0 to 9"),
        ({"legend": {"gg": {}}}, 'legend has the key "gg"', "one visible character"),
        ({"legend": {"#": {}}}, "renames '#'", "Use another"),
        ({"legend": {"g": {"open": "yes"}}}, "legend['g'].open", "true or false"),
        ({"things": [THING, 3]}, "things[1] is 3", "must be an object"),
        ({"things": [{"x": 0, "y": 0}]}, "things[0].type is missing", "Add it"),
        ({"things": [THING | {"x": 3}]}, "things[0] at x 3, y 0 is off the sheet", "Move it"),
        ({"things": [THING | {"y": -1}]}, "y -1 is off the sheet", "count from 0"),
        ({"things": [THING | {"x": 0.5}]}, "things[0].x is 0.5", "whole number"),
        ({"things": [THING | {"facing": "up"}]}, "things[0].facing", "north, east"),
        ({"things": [THING | {"facing": ""}]}, "things[0].facing", "north, east"),
        ({"things": [THING | {"cost": -1}]}, "things[0].cost is -1", "from 0 to"),
        (
            {"things": [THING | {"lock": ["red"] * 999}]},
            '"red", ".... It',
            "text or a whole number",
        ),
        ({"notes": [{"x": 0, "y": 0}]}, "notes[0].text is missing", "Add it"),
        ({"seed": 1.5}, "seed is 1.5", "text or a whole number"),
        ({"rooms": [ROOM | {"width": 4}]}, "rooms[0] has a box", "Mend its size"),
        ({"rooms": [ROOM | {"turn": 4}]}, "rooms[0].turn is 4", "0, 1, 2 or 3"),
        ({"rooms": [ROOM, ROOM]}, "rooms[1].id is 1", "Give each its own"),
        ({"links": [{"a": 1}]}, "links[0].b is missing", "Add it"),
        ({"sealed": [[1]]}, "sealed[0] is [1]", "pair"),
        ({"sealed": [[9, 9]]}, "sealed[0] at x 9", "Move it"),
        ({"generator": {"unmet": "no"}}, "generator.unmet", "list of sentences"),
        ({"generator": {"offset": [1, "a"]}}, "generator.offset", "pair"),
        ({"skin": {"origin": "x"}}, "skin.origin", "pair"),
        ({"skins": [1]}, "skins is [1]", "must be an object"),
        ("[]", "the content is []", "must be an object"),
        (" \n", "empty", "saved whole"),
        ('{\n "a": [1, 2', "line 2, column 12", "cut short"),
        ('{\n // mine\n "a": 1}', "line 2, column 2", "no comments"),
        ("{\u201ca\u201d: 1}", "line 1, column 2", "straight double quotes"),
        ('{"a": [,]}', "line 1, column 8", "Mend it"),
        ('{"a": {"a": "a"},\n "b": 1, "a": 2}', "line 2, column 10: the key 'a'", "Remove one"),
        ('{"NaN":\n NaN}', "line 2, column 2: NaN", "ordinary one"),
        ('{"a": 1e999}', "line 1, column 7: 1e999", "ordinary one"),
        ('{"a":\n"\\uD83D"}', "line 2, column 2: \\ud83d is half", "Type that character again"),
        ('{"a": ' + "9" * 5000 + "}", "thousands of digits", "Shorten it"),
        (b'{\n"a": "caf\xe9"}', "line 2 is not UTF-8", "Save the file as UTF-8"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_every_refusal_names_the_file_the_place_and_the_cure(load, tmp_path, content, place, cure):
    with pytest.raises(BadInput) as caught:
        load(content)
    file, _, problem = str(caught.value).partition(": ")
    assert file == str(tmp_path / "hall.json")
    assert place in problem
    assert cure in problem
    assert len(problem) < 200
