"""A floor's doors and links are the same, whether the layout tells them or the squares do."""

import pytest

import roomwright as rw
from roomwright.generate.finish import listing

PLAN = "start --> hub --> boss --> exit; hub -->|locked| shop; boss -->|shortcut| start"
CASES = [
    {"rooms": 30, "locks": 3},
    {"rooms": 16, "corridor_width": 2},
    {"rooms": 14, "corridor_width": 3, "loops": 4},
    {"rooms": 40, "split": True},
    {"words": "large, four secret doors, a back way"},
    {"plan": f"{PLAN}; hub -->|lift| a; a --> b; b -.- hub", "rooms": 14},
]


def listed(sheets):
    doors = {
        (room.id, door["x"], door["y"], door["facing"], frozenset(door["to"]))
        for sheet in sheets
        for room in sheet.rooms
        for door in room.doors
    }
    return doors, {(frozenset((k.a, k.b)), k.lock) for sheet in sheets for k in sheet.links}


@pytest.mark.parametrize("algorithm", ["grow", "bsp", "rooms", "halls", "snap"])
@pytest.mark.parametrize("options", CASES)
def test_the_layout_and_the_squares_agree(algorithm, options, monkeypatch):
    def grown():
        return [listed(rw.grow_dungeon(seed=s, algorithm=algorithm, **options)[0]) for s in "123"]

    told, is_as_laid = [], listing.is_as_laid
    monkeypatch.setattr(listing, "is_as_laid", lambda m: told.append(is_as_laid(m)) or told[-1])
    from_the_layout = grown()
    assert any(told)
    monkeypatch.setattr(listing, "is_as_laid", lambda _: False)
    assert from_the_layout == grown()
