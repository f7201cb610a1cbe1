"""What the key says. It is read as Markdown, which has the same words as the PDF."""

import re
from collections import Counter

import pytest
from outside import SAMPLES
from pictured import sample, typed

import roomwright as rw
from roomwright.book.making import make_book
from roomwright.book.ways import Ways
from roomwright.errors import BadInput
from roomwright.formats.writing import render_book
from roomwright.sheet import Note, Room, Sheet, Thing, Tile
from roomwright.themes.loading import BUILT_IN

LORE = """
[kinds.CABIN]
[lore]
coin = "doubloons"
square = "2 metres"
secret_doors = ["A knot in the plank lifts the latch."]
events = ["The hull groans.", "A gull."]
[lore.seen]
CABIN = ["Tar and damp."]
[lore.monster]
rat = { text = "Bold in packs.", doing = ["gnawing a rope"] }
eel = { stays = true }
[lore.prop]
sack = "Full of weevils."
keg = "Rum."
[lore.item]
pearl = { worth = 1200 }
[lore.trap]
net = { sign = "A slack line.", trigger = "A tripwire.", effect = "You hang." }
"""


@pytest.fixture
def theme(tmp_path):
    (tmp_path / "galleon.toml").write_text(LORE)
    return tmp_path / "galleon.toml"


def key_of(*sheets, **options):
    """The text under each heading, without the bold."""
    text = render_book(sheets, "md", **options).decode().replace("**", "")
    parts = re.split(r"^#+ (.*)\n", text, flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def ship():
    sheet = typed("""
        |#####   #####
        |#<..#####...#
        |#...+.^.+.>.#
        |#...#####...#
        |##S##   ##.##
        |#...#   #...#
        |#...#   #...#
        |#####   #####
        """)
    boxes = (1, 1, 3, 3), (9, 1, 3, 3), (1, 5, 3, 2), (9, 5, 3, 2)
    sheet.rooms = [Room(id, *box, "CABIN") for id, box in enumerate(boxes)]
    sheet.rooms[2].role, sheet.rooms[3].role = "secret", "boss"
    sheet.heights = [""] * 4 + [" " * 8 + "11111"] * 3
    at = {(thing.x, thing.y): thing for thing in sheet.things}
    at[8, 2].lock, at[6, 2].name = "brass", "net"
    sheet.things += [
        Thing("key", 1, 5, opens="brass"),
        *(Thing("item", x, 6, "pearl") for x in (1, 2)),
        *(Thing("monster", x, 6, "rat", cost=1) for x in (9, 10)),
        Thing("monster", 11, 6, "bosun", cost=4),
    ]
    sheet.notes = [Note(2, 2, "CABIN. The hammock swings")]
    return sheet


def test_a_room_says_what_is_seen_and_where_each_way_leads(theme):
    key = key_of(ship(), theme=theme)
    assert "*6 by 6 metres*" in key["0. CABIN"]
    assert "> Tar and damp. The hammock swings." in key["0. CABIN"]
    assert (
        "East: door to 1 (trapped, by a locked door: the brass key, in room 2)." in key["0. CABIN"]
    )
    assert "Secret door, south. To 2. A knot in the plank lifts the latch." in key["0. CABIN"]
    assert (
        "South: steps up to 3. West: locked door (the brass key, in room 2) to 0 (trapped)."
        in (key["1. CABIN"])
    )
    assert "Tar and damp" not in key["1. CABIN"]


def test_keys_treasure_traps_and_monsters(theme):
    key = key_of(ship(), theme=theme)
    assert "The brass key opens the door between rooms 0 and 1." in key["2. CABIN"]
    assert "Two pearls (1,200 doubloons each)." in key["2. CABIN"]
    assert re.search(
        r"Boss\. The bosun\. A match .*\n- Monsters\. Two rats, gnawing a rope\.",
        key["3. CABIN"],
    )
    assert (
        "Between rooms 0 and 1. Trap: net. A slack line. Trigger: a tripwire. Effect: you hang."
    ) in key["In the passages"]
    assert "Rat (weak). Bold in packs." in key["Monsters"]
    rows = re.findall(r"^- (\d) (.*)", key["Wandering monsters"], re.MULTILINE)
    assert [roll for roll, _ in rows] == list("123456")
    assert "bosun" not in key["Wandering monsters"] and "rats" in rows[-1][1]


def test_with_no_lore_every_trap_treasure_and_secret_door_can_still_be_run():
    key = key_of(ship())
    assert "Trigger: stepping on its square. Effect: a light wound." in key["In the passages"]
    assert "(10 coins each)" in key["2. CABIN"]
    assert re.search(r"Secret door, south\. To 2\. \w+", key["0. CABIN"])


def test_a_shortcut_names_its_switch_and_a_wide_door_is_one_door():
    sheet = typed("""
        |#########
        |#...+...#
        |#...+...#
        |#########
        """)
    sheet.rooms = [Room(0, 1, 1, 3, 2, "HALL"), Room(1, 5, 1, 3, 2, "LAB")]
    for door in sheet.things:
        door.lock, door.shortcut = "shortcut 1", True
    sheet.things.append(Thing("switch", 5, 0, "lever", opens="shortcut 1"))
    key = key_of(sheet)
    assert key["0. HALL"].count("East") == 1
    assert "East: barred wide door (the lever, in room 1) to 1." in key["0. HALL"]
    assert "Switch. The lever opens the shortcut between rooms 0 and 1." in key["1. LAB"]


def test_a_branching_passage_two_ways_in_one_wall_and_a_dead_end():
    sheet = typed("""
        |.. ..
        |.. ..
        |.  .
        |.... .
        |.    .
        |.    .
        |......
        |......
        """)
    sheet.rooms = [Room(0, 0, 0, 2, 2), Room(1, 3, 0, 2, 2), Room(2, 0, 6, 6, 2)]
    text = key_of(sheet)["2. ROOM"]
    assert "North (west end): passage to 0 or 1." in text
    assert "North (east end): passage to a dead end." in text


def test_a_ragged_mouth_is_one_way_out():
    mask = ["....", "... ", "..  ", ".   "]
    sheet = Sheet(
        squares=["....", "..........", "..........", "......  .."],
        rooms=[Room(0, 0, 0, 4, 4, mask=mask), Room(1, 8, 1, 2, 3)],
    )
    assert key_of(sheet)["0. ROOM"].count("to 1") == 1


def test_two_passages_from_one_corner_are_two_ways_out():
    sheet = Sheet(
        squares=["..   ", " .   ", ".....", "..  ."],
        rooms=[Room(0, 0, 2, 2, 2), Room(1, 0, 0, 2, 1), Room(2, 4, 2, 1, 2)],
    )
    assert "North: passage to 1. East: passage to 2." in key_of(sheet)["0. ROOM"]


def test_a_barred_channel_is_no_way_round_a_lock():
    sheet = Sheet(
        squares=[".~~~~~.", ".. ^ .."],
        legend={"^": Tile("deep water", False, transparent=True)},
        things=[Thing("prop", 4, 0, "bars", solid=True)],
        rooms=[Room(0, 0, 0, 2, 2), Room(1, 5, 0, 2, 2)],
    )
    key = key_of(sheet)
    assert "East: waterway shut off by bars." in key["0. ROOM"]
    assert "West: waterway shut off by bars." in key["1. ROOM"]
    assert "Open water." in key["1. ROOM"]
    assert "Deep water. Seen across, but not crossed on foot." in key["Throughout"]


def test_the_ground_of_a_room_is_described():
    sheet = Sheet(
        squares=[".....~", ".#._b.", "......"],
        legend={"b": Tile("bridge", True)},
        rooms=[Room(0, 0, 0, 6, 3, "CAVE")],
    )
    assert "A pillar, standing water, an open pit and a bridge." in key_of(sheet)["0. CAVE"]


def test_a_drawing_has_its_rooms_found_and_keeps_every_note():
    drawing = rw.load(SAMPLES / "vat-hall.json")
    assert not drawing.rooms
    key = key_of(drawing)
    assert any(re.fullmatch(r"\d+\. VAT", heading) for heading in key)
    for note in drawing.notes:
        assert note.text.split(". ")[-1].rstrip(".") in "".join(key.values())


def test_nothing_is_made_up_about_a_trap_that_the_map_itself_explains():
    sheet = ship()
    sheet.notes.append(Note(6, 2, "The net drops a live boar."))
    assert "live boar. Trap: net. See the notes.\n" in key_of(sheet)["In the passages"]


def test_stairs_and_lifts_lead_to_the_rooms_that_hold_their_other_ends():
    dungeon = rw.grow_dungeon(rooms=40, floors=2, split=True, seed=1, bare=True)
    sheets = [sheet for floor in dungeon for sheet in floor]
    book = make_book(sheets[::-1])
    assert [chapter.sheet for chapter in book.chapters] == sheets
    homes = {e.anchor: (c, e) for c in book.chapters for e in c.entries if e.anchor}
    leads = Counter()
    for chapter, entry in homes.values():
        for lead, text, see in (c for each in entry.paragraphs for c in each if c.see):
            there, target = homes[see]
            assert text == f"to room {target.number} of {there.place.lower()}."
            back = [c.see for each in target.paragraphs for c in each]
            assert entry.anchor in back and there is not chapter
            leads[lead] += 1
    assert leads["Stairs up"] == leads["Stairs down"] == 1 and leads["Lift"] >= 4


def test_floors_that_share_a_locks_name_keep_their_own_keys():
    upper, lower = ship(), ship()
    for number, sheet in enumerate((upper, lower), 1):
        sheet.generator = {"seed": "1", "floor": number}
    lower.things = [thing for thing in lower.things if thing.type != "key"]
    text = render_book([upper, lower], "md").decode()
    assert text.count("the brass key, in room 2") == text.count("nothing here opens it") == 2


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_grown_floors_key_leaves_nothing_out_and_shows_no_field(name):
    floor = rw.grow("a large floor, two secret rooms", theme=name, locks=2, seed=name)
    (chapter,) = make_book([floor]).chapters
    texts = {
        entry.number: " ".join(f"{c.lead} {c.text}" for each in entry.paragraphs for c in each)
        for entry in chapter.entries
    }
    for link in floor.links:
        for here, there in ((link.a, link.b), (link.b, link.a)):
            assert re.search(rf"\b{there}\b|beyond", texts[str(here)])
    ways = Ways(floor)
    for index, room in enumerate(floor.rooms):
        reached = {floor.rooms[end.room].id for way in ways.out_of(index) for end in way.ends}
        assert reached == {id for door in room.doors for id in door["to"]}
    for thing in floor.things:
        room = floor.room_at(thing.x, thing.y)
        if room and thing.type in ("monster", "item", "trap", "key"):
            assert thing.name[:3].lower() in texts[str(room.id)].lower()
    whole = render_book([floor], "md").decode()
    assert not re.search(
        r"lock:|opens:|link:|[ (]None[.,)]|[{}_]|\bcover\b,|nothing here|\.\.", whole
    )


def test_a_users_lore_travels_in_the_floor(run, theme):
    floor = ship()
    floor.generator = {"theme": "galleon", "lore": {"item": {"pearl": {"worth": 7}}}}
    floor.save("ship.json")
    assert "7 coins each" in run("export", "ship.json", "--format", "md").stdout
    assert "doubloons" in run("export", "ship.json", "--format", "md", "--theme", theme).stdout
    floor.generator["lore"]["item"] = 3
    with pytest.raises(BadInput, match=r"generator\.lore\.item: 3 is not a table"):
        render_book([floor], "md")


def test_users_text_stays_text_in_markdown_and_html():
    floor, text = sample(), "<script>x</script> *a* [b](c) # `d`"
    floor.name, floor.story, floor.notes = text, "1. Beware", [Note(2, 2, text)]
    floor.rooms[1].kind = text
    markdown, page = (render_book([floor], name).decode() for name in ("md", "html"))
    assert markdown.count(r"\<script\>x\</script\> \*a\* \[b\](c) \# \`d\`") == 3
    assert "\n1\\. Beware" in markdown
    assert "<script" not in page and page.count("&lt;script&gt;") == 4


def test_an_eel_does_not_wander_and_common_furniture_is_described_once(theme):
    sheet = ship()
    sheet.things += [
        *(Thing("monster", x, 1, "giant eel", cost=2) for x in (9, 10)),
        Thing("prop", 1, 3, "keg"),
    ]
    sheet.things += [Thing("prop", x, 3, "sack") for x in (3, 9)]
    key = key_of(sheet, theme=theme)
    assert "eel" in key["Monsters"] and "eel" not in key["Wandering monsters"]
    assert [name for name, text in key.items() if "weevils" in text] == ["Throughout"]
    assert [name for name, text in key.items() if "Rum" in text] == ["0. CABIN"]


def test_a_dais_is_seen_from_the_door():
    sheet = ship()
    sheet.heights = ["", "", "  1"]
    key = key_of(sheet)
    assert "A raised platform." in key["0. CABIN"] and "platform" not in key["1. CABIN"]
    sheet.legend["g"] = Tile("grating", True)
    sheet.squares[2] = sheet.squares[2].replace("...", ".g.", 1)
    assert "A raised platform and grating." in key_of(sheet)["0. CABIN"]


def test_what_is_said_of_one_item_is_not_said_of_two():
    sheet = ship()
    sheet.things += [Thing("item", x, 1, "healing draught") for x in (9, 10)]
    sheet.things += [Thing("monster", x, 3, "empty armour") for x in (9, 10)]
    text = key_of(sheet, theme="stronghold")["1. CABIN"]
    assert "Healing draught \u00d72 (50 gold pieces each): mends a serious wound." in text
    assert "Two suits of empty armour, " in text


def test_furniture_is_counted_as_the_map_draws_it():
    sheet = Sheet(squares=["......"] * 5, rooms=[Room(0, 0, 0, 6, 5, "HALL")])
    sheet.things = [
        *(Thing("prop", 2, y, "carpet") for y in range(5)),
        *(Thing("prop", x, y, "pew", "north") for x in (3, 4) for y in (1, 2)),
        *(Thing("prop", 0, y, "urn") for y in range(3)),
    ]
    assert "A carpet, two pews and three urns." in key_of(sheet)["0. HALL"]


def crossroads():
    sheet = typed("""
        |.. .. ..
        |.. .. ..
        |.  .  +
        |........
        |.    .
        |..   <
        |..
        """)
    corners = (0, 0), (3, 0), (6, 0), (0, 5)
    sheet.rooms = [Room(id, *corner, 2, 2) for id, corner in enumerate(corners)]
    return sheet


def test_a_passage_leads_to_its_stairs_and_a_lock_is_said_of_its_own_room_alone():
    sheet = crossroads()
    sheet.things[0].lock = "red"
    sheet.things += [Thing("key", 3, 0, opens="red"), Thing("prop", 0, 4, "archway")]
    assert (
        "North: archway to 0, 1 or the way in, or to 2 (by a locked door: the red key, in room 1)."
    ) in key_of(sheet)["3. ROOM"]


def test_stairs_down_are_no_dead_end_and_lead_to_no_open_air():
    sheet = Sheet(squares=["......", ".."], rooms=[Room(0, 0, 0, 2, 2)])
    sheet.things = [Thing("exit", 5, 0, "stairs down")]
    key = key_of(sheet)
    assert "East: passage to the way out." in key["0. ROOM"]
    assert "Stairs down. On to a level of your own." in key["In the passages"]


def test_a_rooms_size_takes_in_a_side_that_is_all_open_but_no_niche():
    mask = ["... ", "....", "... "]
    sheet = Sheet(squares=[*mask, "...", "..."], rooms=[Room(0, 0, 0, 4, 3, mask=mask)])
    sheet.things = [Thing("exit", 3, 1)]
    assert "*15 by 15 feet*" in key_of(sheet)["0. ROOM"]


def test_a_pit_that_runs_on_beyond_the_room_is_a_chasm():
    sheet = Sheet(squares=["._.", "._.", " _ "], rooms=[Room(0, 0, 0, 3, 2)])
    assert "A chasm." in key_of(sheet)["0. ROOM"]


@pytest.mark.parametrize("seed", "123")
def test_three_floors_have_three_clues_and_each_keeps_its_own_when_alone(seed):
    def clues(*sheets):
        return re.findall(r"To 2\. (.*)", render_book(sheets, "md").decode())

    floors = [ship() for _ in range(3)]
    for number, sheet in enumerate(floors, 1):
        sheet.seed, sheet.generator = seed, {"seed": seed, "floor": number, "theme": "crypt"}
    assert len(set(clues(*floors))) == 3
    assert clues(floors[2]) == clues(*floors)[2:]


def test_pits_are_counted():
    sheet = Sheet(
        ["#######", "#.....#", "#._._.#", "#.....#", "#######"], rooms=[Room(1, 1, 1, 5, 3)]
    )
    assert any("Two open pits" in text for text in key_of(sheet).values())
