"""The proof on real floors, whole and with one thing broken."""

import random
from pathlib import Path

import pytest
from slow_walker import SlowWalker

import roomwright as rw
from roomwright.proof.reach import unreached
from roomwright.proof.walkthrough import walkthrough


@pytest.mark.parametrize("algorithm", ["grow", "bsp", "rooms"])
def test_a_wall_across_the_route_is_noticed_exactly_where_the_slow_walker_notices(algorithm):
    cut_off = 0
    for seed in range(6):
        floor = rw.grow(rooms=7, locks=1, seed=seed, algorithm=algorithm)
        doors = {(0, thing.x, thing.y) for thing in floor.things if thing.type == "door"}
        _, x, y = random.Random(seed).choice(sorted(doors & set(walkthrough([floor]).squares)))
        floor.squares[y] = floor.squares[y][:x] + "#" + floor.squares[y][x + 1 :]
        walker = SlowWalker([floor])
        lost = walker.free - walker.reach((0, *floor.entrance))
        assert set(unreached([floor])) == lost
        if lost:
            assert not rw.check(floor)
            cut_off += 1
    assert cut_off


def test_check_takes_the_files_of_a_split_dungeon_as_grow_wrote_them(run):
    run("grow", "--rooms", 40, "--split", "--floors", 2, "--seed", 1, "-o", "d.json")
    result = run("check", *sorted(Path().glob("d-*.json")))
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout == "d-1-1.json, d-1-2.json: sound.\nd-2-1.json, d-2-2.json: sound.\n"
    assert run("check", "d-2-1.json").exit_code == 2
