import json

import pytest
from pictured import main_file, sample, typed

from roomwright.draw.terminal import map_text
from roomwright.formats.player import players_copy
from roomwright.formats.writing import FORMATS, render
from roomwright.sheet import Floor, Link, Note, Room, Square, Thing, Tile


def as_floor(sheet, **record):
    return Floor(**vars(sheet) | {"generator": {"version": 1, **record}})


def with_secrets():
    sheet = typed(
        """
        |#######
        |#!gg#.#
        |#.m.###
        |###.#
        |  #S#
        |  #.#
        |###+######
        |#<..#....#
        |#.^.+..m>#
        |##########""",
        id="hush",
        seed="hush",
        description="one secret room",
        legend={"g": Tile("gold", True)},
        heights=[*["000000"] * 5, *["1111111111"] * 5],
        ceilings=["", " 555"],
        pinned=[""] * 7 + ["     ####"],
        sealed=[Square(5, 1)],
        notes=[Note(1, 7, "HALL. Look north.")],
        extra={"hint": "north"},
    )
    sheet.things += [Thing("switch", 2, 9, opens="hush"), Thing("light", 2, 4)]
    next(thing for thing in sheet.things if thing.type == "cover").lock = "hush"
    for thing in sheet.things:
        thing.by, thing.cost, thing.extra = "generator", 3, {"trapped": True}
    sheet.rooms = [
        Room(0, 5, 7, 4, 2, "VAT", "boss", source="store", template="mine", turn=1),
        Room(1, 1, 1, 5, 2, "VAULT", "secret"),
        Room(2, 1, 7, 3, 2, "HALL", "entrance"),
    ]
    sheet.links = [Link(2, 1), Link(2, 0)]
    return as_floor(sheet, seed="hush", words="one secret room", budgets={"trap": {"spent": 1}})


def without_secrets():
    sheet = typed("|##########\n|#<..#....#\n|#...+...>#\n|##########")
    sheet.rooms = [Room(0, 1, 1, 3, 2, "HALL", "entrance"), Room(1, 5, 1, 4, 2, "VAT")]
    sheet.links = [Link(0, 1)]
    return as_floor(sheet)


@pytest.mark.parametrize("name", FORMATS)
def test_the_copy_is_byte_for_byte_that_of_a_floor_that_never_had_secrets(name):
    assert render(with_secrets(), name, player=True) == render(without_secrets(), name, player=True)
    assert render(with_secrets(), name) != render(without_secrets(), name)


def test_the_copy_keeps_all_that_is_in_plain_sight():
    plain = without_secrets()
    plain.draft_note = "The players' copy."
    assert players_copy(with_secrets()).to_dict() == plain.to_dict()


def test_the_masters_floor_is_not_changed():
    floor = with_secrets()
    players_copy(floor)
    assert floor == with_secrets()


@pytest.mark.parametrize(
    ("master", "players"),
    [
        pytest.param("|<..S...\n|...    ", "<..\n...", id="no walls"),
        pytest.param("|...S..\n|...   ", "...\n...", id="no entrance: the larger side is known"),
        pytest.param("|L.S....\n|..     ", "L.\n..", id="a sheet that is reached by lift"),
        pytest.param("|<.S.S.!\n|..", "<.\n..", id="a secret within a secret"),
        pytest.param("|<.S..\n|.. ..\n|.....", "<. ..\n.. ..\n.....", id="a short cut"),
        pytest.param("|<..!.S.", "<..!", id="a corridor that leads to something"),
        pytest.param("|<.S.\n|..\n|\n|..", "<.\n..\n  \n..", id="a room that stands apart"),
        pytest.param("|<.S.....\n|.. .###.\n|   .#.#.\n|   .###.", "<.\n..", id="a hidden cage"),
        pytest.param(
            "|#########\n|#<.#######\n|#..S...###\n|##########\n|##########",
            "####\n#<.#\n#..#\n####",
            id="thick walls",
        ),
    ],
)
def test_secrets_in_a_drawing(master, players):
    shown = map_text(players_copy(typed(master)))
    assert shown.split("\n") == [row.rstrip() for row in players.split("\n")]


def test_a_lift_in_plain_sight_shows_where_it_goes():
    sheet = typed("|<L  L.S...\n|..  ..")
    for thing in sheet.things:
        thing.link = "a" if thing.type == "lift" else None
    assert map_text(players_copy(sheet)) == "<L  L.\n..  .."


def test_a_secret_passage_between_known_rooms_loses_its_link():
    floor = sample()
    floor.things.append(Thing("cover", 9, 3))
    floor.things.append(Thing("lift", 2, 2, link="a"))
    floor.things.append(Thing("lift", 13, 2, link="a"))
    copy = players_copy(floor)
    assert copy.squares[3] == "#......#   #.....#"
    assert [(link.a, link.b) for link in copy.links] == [(0, 2), (1, 3)]


def test_the_doorway_of_a_drawn_room_is_closed_with_the_corridor():
    sheet = typed("|#####\n|#<..####\n|#.....S.#\n|#...####\n|#####")
    sheet.rooms = [Room(0, 0, 0, 5, 5, source="prefab")]
    assert players_copy(sheet).squares == ["#####", "#...#", "#...#", "#...#", "#####"]


def test_the_players_copy_of_a_drawing_is_replaced_freely(tmp_path):
    sample("vat-hall.json").save(tmp_path / "p.json", player=True)
    sample().save(tmp_path / "p.json", player=True)
    assert (tmp_path / "p.json").read_bytes() == main_file(sample(), "sheet", player=True)


def test_the_terminal_map_has_a_players_copy_too(run):
    with open("floor.json", "w") as file:
        json.dump(with_secrets().to_dict(), file)
    result = run("export", "floor.json", "--player")
    assert result.stdout == map_text(without_secrets()) + "\n"
    assert "secret" not in result.stderr


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Barrow, seed hush", "Barrow"),
        ("Barrow, seed hush, part 2", "Barrow, part 2"),
        ("Barrow (Seed hush) copy", "Barrow copy"),
        ("seed hush", None),
        ("The seed vault", "The seed vault"),
    ],
)
def test_the_seed_is_not_in_the_copys_name(name, shown):
    floor = with_secrets()
    floor.name = name
    assert players_copy(floor).name == shown


def test_the_story_the_plan_and_what_rooms_lead_to_are_left_out():
    floor = with_secrets()
    floor.story, floor.plan = "A vault lies north.", "hall -.- vault"
    for room in floor.rooms:
        room.main, room.node = True, "vault"
        room.doors = [{"x": 3, "y": 6, "facing": "north", "to": [1]}]
    assert players_copy(floor) == players_copy(with_secrets())


def two_rooms(text, **record):
    """Two rooms of three by six, with the given passages between them."""
    floor = as_floor(typed(text), **record)
    floor.rooms = [Room(0, 0, 0, 3, 6), Room(1, 10, 0, 3, 6)]
    return floor


@pytest.mark.parametrize(
    ("passage", "width"),
    [
        pytest.param(["S.....+", "", "", ""], 1, id="with a door at its other end"),
        pytest.param(["S.....S", "", "", ""], 1, id="hidden at both ends"),
        pytest.param(["...S...", "", "", ""], 1, id="hidden half way"),
        pytest.param(["S.....+", "S.....+", "", ""], 2, id="wide"),
        pytest.param(["  ...", "S......", " .. ..", ""], 1, id="a cave's tunnel"),
        pytest.param(["S....", "S....", "   ..", "   .."], 2, id="a branch of a wide corridor"),
    ],
)
def test_a_secret_passage_on_a_loop_leaves_no_trace(passage, width):
    def floor(between):
        rows = [f"|...{row:7}..." for row in [*between, ".......", "......."]]
        return two_rooms("\n".join(rows).replace(".", "<", 1), corridor_width=width)

    assert players_copy(floor(passage)) == players_copy(floor([""] * 4))


def test_a_cave_keeps_its_rough_walls_and_its_built_rooms():
    floor = two_rooms("\n".join(["|<............", *["|...       ..."] * 5]), algorithm="cave")
    floor.rooms[1].source = "store"
    master = main_file(floor, "svg", scenery=True)
    assert main_file(floor, "svg", scenery=True, player=True) == master
    floor.generator["algorithm"] = "grow"
    assert main_file(floor, "svg", scenery=True) != master
