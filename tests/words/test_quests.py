"""What the party has come for is on the floor as typed, and whoever only wants it is not."""

import pytest

import roomwright as rw

VERBS = ["is after", "wants", "needs", "is looking for", "has come for", "was hired to salvage"]
PRIZES = ["royal seal", "late duke's will", "stolen war horn", "bones of a saint", "water chip"]


def names_on(floor, type):
    return [thing.name for thing in floor.things if thing.type == type]


@pytest.mark.parametrize("verb", VERBS)
@pytest.mark.parametrize("prize", PRIZES)
def test_a_prize_lies_on_the_floor_once(verb, prize):
    floor = rw.grow(f"A small crypt with ghouls. The party {verb} the {prize}.", seed=1)
    assert names_on(floor, "item").count(prize) == 1
    assert set(names_on(floor, "monster")) == {"ghoul", "ghoul leader"}
    assert floor.generator["ignored"] == []


@pytest.mark.parametrize("patron", ["owner", "innkeeper", "cleric", "squire"])
def test_whoever_wants_a_prize_back_stays_at_home(patron):
    floor = rw.grow(f"A cellar with rats. The {patron} wants his lucky coin back.", seed=1)
    assert "lucky coin" in names_on(floor, "item")
    assert patron not in [thing.name for thing in floor.things]


@pytest.mark.parametrize("want", ["a challenge", "a way out", "a place to rest", "a river"])
def test_what_cannot_be_carried_off_is_no_prize(want):
    floor = rw.grow(f"A small crypt. The party needs {want}.", seed=1)
    assert not any("holding" in wish for wish in floor.generator["understood"])


def test_a_monster_whose_eye_is_wanted_is_there_too():
    floor = rw.grow("A cave. The party is after a basilisk's eye.", seed=1)
    assert "basilisk" in names_on(floor, "monster")
