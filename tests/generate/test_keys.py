"""Which key or lever opens which door, and who holds it."""

import pytest
from laying import LAYOUTS
from wishing import EXIT, doors_of, is_reached, room, the, wished

import roomwright as rw
from roomwright.generate.wishes import Join, RoomWish

EVERY_LAYOUT = pytest.mark.parametrize(
    "options", [{"algorithm": name, "seed": seed} for name in LAYOUTS for seed in (1, 2)], ids=str
)


def opener_in(floor, name):
    """A switch may be in the room's wall."""
    own = the(floor, name)["own"]
    reach = {(page, x + dx, y + dy) for page, x, y in own for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    [found] = (t for t in floor.things if t.get("opens") in floor.locks and t["at"] in reach)
    return found


def lock_of(floor, name):
    """The one on the room's own door."""
    own = {
        square for ends, way in floor.passages if the(floor, name)["id"] in ends for square in way
    }
    locks = {t["lock"] for t in floor.things if t["at"] in own and t.get("lock") in floor.locks}
    [lock] = (lock for lock in locks if not is_reached(floor, name, doors_of(floor, lock)))
    return lock


@EVERY_LAYOUT
def test_one_key_opens_the_room_that_holds_the_next(options):
    library = room("library", role="key", key="silver", locked=True, lock="bronze")
    rooms = [room("vault", locked=True, lock="silver"), library, room("cell", locked=True)]
    floor, unmet = wished("a large castle", rooms, options)
    assert (lock_of(floor, "library"), lock_of(floor, "vault")) == ("bronze", "silver")
    assert opener_in(floor, "library")["opens"] == "silver"
    assert [t["type"] for t in floor.things if t.get("opens") == "bronze"] == ["key"]
    assert unmet == []


@pytest.mark.parametrize("seed", range(3))
def test_rooms_that_name_one_key_share_it(seed):
    rooms = [room(name, locked=True, lock="red") for name in ("vault", "cell")]
    floor, unmet = wished("medium", rooms, {"seed": seed})
    assert lock_of(floor, "vault") == lock_of(floor, "cell") == "red"
    assert (len(floor.locks), unmet) == (1, [])


def test_the_exit_may_name_its_key():
    exit = RoomWish(role="exit", locked=True, lock="red")
    floor, unmet = wished("large, three locks", [exit], {"seed": 1})
    assert (lock_of(floor, "exit"), unmet) == ("red", [])


@pytest.mark.parametrize("holder", ["vault", "cell"])
def test_a_key_that_would_be_behind_its_own_lock_opens_another(holder):
    key = {"role": "key", "key": "red"}
    vault = room("vault", locked=True, lock="red", **(key if holder == "vault" else {}))
    cell = room("cell", **(key if holder == "cell" else {}))
    floor, [sentence] = wished("large", [vault, cell], {"seed": 1}, joins=[Join("vault", "cell")])
    assert opener_in(floor, holder)["opens"] == "red" != lock_of(floor, "vault")
    assert sentence.startswith("The VAULT is not opened by the red key")


@EVERY_LAYOUT
@pytest.mark.parametrize("is_locked", [False, True])
def test_the_boss_holds_the_key_to_the_locked_room(options, is_locked):
    rooms = [RoomWish(role="boss", key="", locked=is_locked), room("vault", locked=True)]
    floor, unmet = wished("a large prison, three locks", rooms, options)
    key = opener_in(floor, "boss")
    assert (key["type"], key["opens"], unmet) == ("key", lock_of(floor, "vault"), [])
    assert not is_reached(floor, "boss", [t for t in floor.things if t.get("lock")])


@EVERY_LAYOUT
@pytest.mark.parametrize("is_optional", [False, True])
def test_with_no_locked_room_the_bosses_key_opens_the_exit_unless_he_is_optional(
    options, is_optional
):
    boss = RoomWish(role="boss", key="iron", is_optional=is_optional)
    floor, unmet = wished("a prison", [boss, EXIT], options)
    assert opener_in(floor, "boss")["opens"] == "iron"
    assert (is_reached(floor, "exit", doors_of(floor, "iron")), unmet) == (is_optional, [])


def test_a_boss_with_no_lock_to_open_is_owned_up_to():
    _, [sentence] = wished("a prison", [RoomWish(role="boss", key="")], {"seed": 1, "locks": 0})
    assert sentence.startswith("The boss room has no key")


@EVERY_LAYOUT
def test_a_lever_opens_the_room_that_names_its_room_and_keys_stay_keys(options):
    rooms = [room("guardroom", role="key", has_switch=True), room("study", role="key")]
    rooms += [room("cell", locked=True), room("vault", locked=True, lock="guardroom")]
    floor, unmet = wished("a large castle", rooms, options)
    lever = opener_in(floor, "guardroom")
    assert (lever["type"], lever["opens"]) == ("switch", lock_of(floor, "vault"))
    assert (opener_in(floor, "study")["type"], unmet) == ("key", [])


@pytest.mark.parametrize("seed", range(3))
def test_two_levers_open_the_two_doors_before_the_boss(seed):
    rooms = [RoomWish(2, role="key", has_switch=True), RoomWish(locked=True, name="lobby")]
    rooms.append(RoomWish(role="boss", locked=True, name="boss"))
    floor, unmet = wished("medium", rooms, {"seed": seed}, joins=[Join("lobby", "boss", True)])
    levers = [thing for thing in floor.of("switch") if thing["opens"] in floor.locks]
    assert [is_reached(floor, "boss", doors_of(floor, t["opens"])) for t in levers] == [False] * 2
    assert unmet == []


@pytest.mark.parametrize("seed", range(6))
def test_three_keys_are_three_keys(seed):
    floor = rw.grow("large, three keys", seed=seed)
    assert sum(thing.type == "key" for thing in floor.things) == 3
