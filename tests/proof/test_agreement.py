"""The proof against two walkers that share no code with it, on random sheets."""

from collections import Counter
from itertools import pairwise

import outside
import pytest
from slow_walker import SlowWalker, random_sheets

from roomwright.errors import BadInput
from roomwright.proof import prove
from roomwright.proof.figures import figures
from roomwright.proof.reach import unreached
from roomwright.proof.walkthrough import walkthrough

SEEDS = range(1200)


def generated_covers(walker):
    return {s for s, t in walker.things if t.type == "cover" and t.by == "generator"}


def test_the_same_squares_are_out_of_reach_as_for_the_slow_walker():
    outcomes = Counter()
    for seed in SEEDS:
        sheets = random_sheets(seed)
        walker = SlowWalker(sheets)
        start, exits = walker.of_type("entrance")[0], set(walker.of_type("exit"))
        reached = walker.reach(start)
        in_reading_order = sorted(walker.free - reached, key=lambda s: (s[0], s[2], s[1]))
        assert unreached(sheets) == in_reading_order, seed
        plain_way = exits & walker.reach(start, shut=generated_covers(walker))
        sound = reached == walker.free and exits <= reached and bool(plain_way)
        assert prove(sheets).sound == sound, seed
        outcomes[sound] += 1
    assert min(outcomes[True], outcomes[False]) > 100


def test_a_walkthrough_keeps_the_rules_and_exists_whenever_an_exit_is_in_reach():
    done = Counter()
    for seed in SEEDS:
        sheets = random_sheets(seed)
        walker = SlowWalker(sheets)
        start, exits = walker.of_type("entrance")[0], set(walker.of_type("exit"))
        if not exits & walker.reach(start):
            with pytest.raises(BadInput, match="no way"):
                walkthrough(sheets)
            continue
        way = walkthrough(sheets)
        assert way.squares[0] == start and way.squares[-1] in exits, seed
        held = set()
        for here, there in pairwise(way.squares):
            held |= walker.keys_at(here)
            assert there in walker.moves(here) and walker.may_enter(there, held), seed
        if exits & walker.reach(start, shut=generated_covers(walker)):
            assert not generated_covers(walker).intersection(way.squares), seed
        assert sum(leg.steps for leg in way.legs) == way.length == figures(sheets)["route"], seed
        done.update(leg.action for leg in way.legs)
    assert min(done[action] for action in ("key", "lock", "cover", "lift", "exit")) > 20


def test_without_locks_the_walkthrough_is_a_shortest_way():
    compared = 0
    for seed in range(400):
        sheets = random_sheets(seed)
        for sheet in sheets:
            sheet.things = [t for t in sheet.things if t.lock is None and t.type != "cover"]
        walker = SlowWalker(sheets)
        ring = set(walker.of_type("entrance")) & walker.free
        seen, steps = set(ring), 0
        while ring and not ring.intersection(walker.of_type("exit")):
            ring = {near for square in ring for near in walker.moves(square)} - seen
            seen |= ring
            steps += 1
        assert figures(sheets)["route"] == (steps if ring else None), seed
        compared += bool(ring)
    assert compared > 150


# The judge's words for each rule that the proof holds too, and the proof's.
RULES = {
    "squares out of reach": " out of reach, ",
    "exits out of reach": "The exit at",
    "sealed squares outside a drawn room": "belong to no drawing",
    "sealed squares that only a lock": "Only a lock",
    "the way to the exit needs": "needs a secret door",
    "rows of different lengths": "Rows stop short",
    "rooms never entered": "never entered",
    "open squares with no wall": "touch undrawn rock",
}


def test_the_independent_judge_finds_the_same_faults_and_figures():
    judge = outside.load_judge()
    if judge is None:
        pytest.skip("the independent judge is not beside the checkout")
    broken = Counter()
    for seed in range(2000):
        sheets = random_sheets(seed, floors=True)
        walker = SlowWalker(sheets)
        start = walker.of_type("entrance")[0]
        locked_lifts = {s for s in walker.of_type("lift") if not walker.may_enter(s, set())}
        if start not in walker.free or not walker.may_enter(start, set()) or locked_lifts:
            continue  # Here the proof says more than the judge: see test_soundness.py.
        if len(set(walker.of_type("lift"))) < len(walker.of_type("lift")):
            continue  # Of two lifts on one square, the judge rides only one.
        for sheet in sheets:
            for thing in sheet.things:  # The judge sorts labels, so they must be of one type.
                thing.lock, thing.opens = (v and repr(v) for v in (thing.lock, thing.opens))
        for sheet in sheets:  # From version 2, the judge knows that width makes no loop.
            sheet.generator["version"] = 2
        judged = judge(*(sheet.to_dict() for sheet in sheets))
        theirs, ours = "\n".join(judged.faults()), str(prove(sheets))
        no_exit_in_reach = not judged.walk().intersection(walker.of_type("exit"))
        for their_words, our_words in RULES.items():
            if their_words == "the way to the exit needs" and no_exit_in_reach:
                continue
            assert (their_words in theirs) == (our_words in ours), (seed, theirs, ours)
            broken[their_words] += their_words in theirs
        measured = figures(sheets)
        assert {name: measured[name] for name in judged.figures()} == judged.figures(), seed
    assert len(broken) == len(RULES) and min(broken.values()) >= 5, broken
