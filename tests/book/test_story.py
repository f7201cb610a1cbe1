"""Titles and stories."""

import pytest

import roomwright as rw
from roomwright.generate.story import tell_story
from roomwright.generate.wishes import RoomWish, Wishes
from roomwright.sheet import Floor, Room, Thing
from roomwright.themes.carrying import lore_of
from roomwright.themes.loading import BUILT_IN, load_theme
from roomwright.themes.nouns import plural

GALLEON = """
[kinds.CABIN]
[lore]
coin = "doubloons"
titles = ["The {place} of {captain}"]
floor_titles = ["The Orlop", "The Bilge", "The Gun Deck"]
past = ["{captain} sank the {place}."]
present = ["It creaks. {boss} waits in {lair}.", "{creatures} crew it.", "It is empty."]
hooks = ["Fetch {prize}.", "Chart it."]
deeper = ["It is wetter here."]
[lore.words]
place = ["wreck"]
captain = ["the widow Marl", "old Quill"]
[lore.item]
pearl = { worth = 900 }
compass = { worth = 40 }
sextant = { worth = 70 }
"""


@pytest.fixture
def galleon(tmp_path):
    (tmp_path / "galleon.toml").write_text(GALLEON)
    return load_theme(tmp_path / "galleon.toml")


def floor_of(*things, lair=False):
    """Each thing is (type, name, cost). The first stands in the boss's room, if there is one."""
    return Floor(
        squares=["." * 20],
        things=[Thing(type, x, 0, name, cost=cost) for x, (type, name, cost) in enumerate(things)],
        rooms=[Room(0, 0, 0, 1, 1, "CABIN", "boss" if lair else None)],
        generator={"theme": "galleon"},
    )


def told(floor, theme, seed="1", title=None, **wishes):
    tell_story([[floor]], theme, Wishes(**wishes), seed, title)
    return floor


@pytest.mark.parametrize("seed", "12345")
def test_the_story_names_what_is_there_and_agrees_with_the_title(galleon, seed):
    things = ("monster", "bosun", 4), ("item", "compass", 5), ("item", "pearl", 3)
    floor = told(floor_of(*things, lair=True), galleon, seed)
    captain = {
        "The Wreck of the Widow Marl": "The widow Marl",
        "The Wreck of Old Quill": "Old Quill",
    }
    assert floor.story == (
        f"{captain[floor.name]} sank the wreck. It creaks. The bosun waits in the cabin. "
        "Fetch the pearl."
    )


def test_it_names_nothing_that_is_not_there(galleon):
    floor = told(floor_of(), galleon, creatures=["goblin"], room_wishes=[RoomWish(item="idol")])
    assert floor.story.endswith("wreck. It is empty. Chart it.")


def test_what_was_typed_comes_first(galleon):
    things = [("monster", "rat", 1)] * 5 + [("monster", "thief", 1), ("item", "pearl", 3)]
    wishes = {
        "place": "pirate hulk",
        "creatures": ["thief"],
        "room_wishes": [RoomWish(item="idol")],
    }
    floor = told(floor_of(*things, ("item", "idol", 1)), galleon, **wishes)
    assert floor.name.startswith("The Pirate Hulk of ")
    assert floor.story.endswith("the pirate hulk. Thieves crew it. Fetch the idol.")


def test_a_title_overrules_and_a_drawings_name_stays(galleon):
    drawn = floor_of()
    drawn.name = "my ship"
    assert told(drawn, galleon).name == "my ship"
    assert told(drawn, galleon, title="{boss} & co").name == "{boss} & co"


def test_a_dungeon_ends_at_its_deepest_boss_and_its_floors_have_their_own_titles(galleon):
    floors = [floor_of(("monster", name, 4), lair=True) for name in ("mate", "bosun", "kraken")]
    tell_story([[floor] for floor in floors], galleon, Wishes(), "1")
    assert {floor.name for floor in floors} == {"The Orlop", "The Bilge", "The Gun Deck"}
    whole = floors[0].generator["dungeon"]
    assert whole["title"].startswith("The Wreck of") and "kraken" in whole["story"]
    for floor in floors:
        assert floor.things[0].name in floor.story


@pytest.mark.parametrize("name", BUILT_IN)
def test_built_in_themes_fill_every_slot_and_are_not_carried(name):
    for seed in range(40):
        floor = floor_of(*[("monster", "rat", 1)] * (seed % 3), lair=seed % 2)
        told(floor, load_theme(name), str(seed))
        assert floor.name and floor.story and "{" not in floor.name + floor.story
        assert "lore" not in floor.generator


def test_a_floor_carries_what_it_needs_of_a_users_lore(galleon):
    floor = told(floor_of(("item", "Pearl", 3)), galleon)
    assert floor.generator["lore"] == {"coin": "doubloons", "item": {"pearl": {"worth": 900}}}
    assert lore_of(floor).about("item", "pearl").worth == 900


def test_plurals():
    pairs = (
        "wolf wolves, dwarf dwarves, chief chiefs, ratman ratmen, human humans, knife knives, "
        "sarcophagus sarcophagi, leech leeches, key keys, louse lice, lizardfolk lizardfolk, "
        "boss bosses, candelabrum candelabra, brazier braziers, chains chains, "
        "child children, grandchild grandchildren, person people, ox oxen, box boxes, goose geese, "
        "mongoose mongooses, foot feet, hero heroes, larva larvae, cyclops cyclopes, "
        "magus magi, matriarch matriarchs, arch arches, pumpkin pumpkins, wineskin wineskins, "
        "dragonkin dragonkin, man-at-arms men-at-arms, people people, simulacrum simulacra"
    )
    for one, several in map(str.split, pairs.split(",")):
        assert plural(one) == several


@pytest.mark.parametrize("theme", BUILT_IN)
def test_a_title_gives_a_typed_place_no_second_owner_or_adjective(theme):
    for seed in range(12):
        owned = rw.grow("a miser's lair", theme=theme, rooms=4, seed=seed).name
        assert owned.startswith(("The Miser's Lair", "Miser's Lair"))
        assert "Lair of" not in owned
        before = rw.grow("a frozen lair", theme=theme, rooms=4, seed=seed).name.split("Frozen")[0]
        assert before in ("", "The ") or before.endswith("'s ")


@pytest.mark.parametrize("seed", range(3, 9))
def test_a_dungeons_prize_is_with_its_last_boss(seed):
    dungeon = rw.grow_dungeon(
        "three levels: rats, then goblins, then a dragon, 6 rooms each", seed=seed
    )
    [last] = dungeon[-1]
    story = last.generator["dungeon"]["story"]
    [prize] = [t for t in last.things if t.type == "item" and f"the {t.name}" in story]
    assert last.room_at(prize.x, prize.y).role == "boss"


@pytest.mark.parametrize(
    ("words", "captive"),
    [
        ("a goblin cave, rescue the mayor's daughter", "the mayor's daughter"),
        ("a fort with three prisoners to rescue", "the prisoners"),
        ("a witch's hut with two children in a cage", "the children"),
        ("a spider nest with a cocooned merchant", "the cocooned merchant"),
        ("a sewer, rescue the blacksmith", "the blacksmith"),
    ],
)
def test_a_rescue_is_the_hook(words, captive):
    floor = rw.grow(words, seed=3)
    assert captive in floor.story
    assert not any(f"the {t.name}" in floor.story for t in floor.things if t.type == "item")


def test_somebody_who_lives_there_is_not_rescued():
    assert "shopkeeper" not in rw.grow("a cave with a shopkeeper and a cage", seed=3).story


def test_a_place_that_the_theme_is_not_about_gets_none_of_its_history():
    def stories(words):
        return " ".join(rw.grow(words, rooms=3, seed=seed).story for seed in range(40))

    assert "fertiliser" in stories("a research station")
    assert "fertiliser" not in stories("a spaceship")
    assert "sieges" in stories("an orc fort") and "sieges" not in stories("an inn")
