"""The key tells of what the words asked for."""

import re

import pytest

import roomwright as rw
from roomwright.formats.writing import render


@pytest.fixture
def key(tmp_path):
    def write(words, seed=1):
        rw.save_book(rw.grow_dungeon(words, seed=seed), tmp_path / "key.md")
        return (tmp_path / "key.md").read_text("utf-8")

    return write


def wanderers(text):
    return [part.split("\n#")[0].lower() for part in text.split("# Wandering monsters")[1:]]


@pytest.mark.parametrize("seed", range(3))
def test_each_floor_has_its_own_wanderers(key, seed):
    upper, lower = wanderers(key("two floors, goblins on the first floor and undead below", seed))
    assert "goblin" in upper and not re.search("skeleton|zombie|ghoul", upper)
    assert "goblin" not in lower and re.search("skeleton|zombie|ghoul", lower)


def test_wanderers_keep_to_their_side(key):
    [table] = wanderers(key("a cave with yetis in the east and goblins in the west"))
    for creature, side in (("yeti", "east"), ("goblin", "west")):
        rows = [row for row in table.splitlines() if creature in row]
        assert rows and all(f"only in the {side}" in row for row in rows)


def test_the_one_monster_of_the_corridors_wanders_alone(key):
    [table] = wanderers(key("a large sewer with a gelatinous cube in the corridors"))
    assert "a gelatinous cube" in table and "cubes" not in table


def test_a_frozen_lake_is_no_passage(key):
    text = key("an ice cave with a frozen lake, a shrine by the lake")
    assert "over the ice to" in text and "deeps of the frozen lake" in text


def test_the_map_and_the_key_call_a_room_what_the_words_did(tmp_path):
    rw.grow("a spaceship with a bridge and a cargo bay", seed=3).save(tmp_path / "ship.json")
    floor = rw.load(tmp_path / "ship.json")
    rw.save_book([[floor]], tmp_path / "key.md")
    text = (tmp_path / "key.md").read_text("utf-8")
    [picture] = render(floor, "svg").values()
    for name, kind in (("BRIDGE", "CONTROL"), ("CARGO BAY", "STORAGE")):
        assert name in text and f">{name}<" in picture.decode()
        assert kind not in text and f">{kind}<" not in picture.decode()


def test_a_name_that_the_words_imply_is_not_read_aloud(key):
    text = key("a bank heist")
    assert " VAULT" in text and " Vault." not in text


def test_a_captive_is_not_listed_with_the_furniture(key):
    [line] = [
        line
        for line in key("a keep with a captive in a cell").splitlines()[5:]
        if "captive." in line
    ]
    assert line == "- **Also here:** a captive."


@pytest.mark.parametrize("seed", range(4))
def test_no_two_packs_of_a_people_are_at_the_same_thing(key, seed):
    text = key("a kobold cave, 10 rooms", seed)
    habits = re.findall(r"\*\*Monsters?\.\*\* \w+ kobolds?, (.*)", text)
    assert len(set(habits)) == len(habits) > 2


def test_wanderers_of_one_sort_come_in_growing_numbers(key):
    [table] = wanderers(key("an orc fortress"))
    assert re.findall(r"(\w+) orcs?,", table) == ["an", "two", "three"]


@pytest.mark.parametrize("seed", range(4))
def test_a_dungeon_has_one_prize(key, seed):
    assert key("a three-level tomb", seed).count("(the prize;") == 1


def test_storeys_are_counted_in_words(key):
    text = key("a tower, four floors")
    assert "One Flight Up" in text and "Two Flights Up" in text


@pytest.mark.parametrize("which", ["key", "red key"])
def test_a_key_asked_for_on_another_floor_gives_its_name_to_no_lock(which):
    words = f"a small two-level crypt, the {which} to the lich's tomb is on the first level"
    _, [lower] = rw.grow_dungeon(words, seed=3)
    [name] = [thing.name for thing in lower.things if thing.type == "key"]
    assert name not in ("key key", "red key")
    assert any("lich's tomb is on the same floor" in sentence for sentence in lower.unmet)


def test_each_puzzle_room_has_its_own_puzzle_and_the_answer(key):
    puzzles = re.findall(r"\*\*Puzzle\.\*\* .* Answer: .*", key("a crypt with two puzzle rooms"))
    assert len(set(puzzles)) == 2


def test_a_chief_who_shares_the_exits_room_does_not_wander(key):
    text = key("an inn full of rats, 2 rooms")
    assert "monstrous rat" in text and "monstrous" not in wanderers(text)[0]
