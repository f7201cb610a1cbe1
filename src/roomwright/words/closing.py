"""Closing the ledger: settling the wishes about the floor that bear on each other."""

from dataclasses import replace

from roomwright.generate.sizes import SIZES
from roomwright.generate.wishes import RoomWish
from roomwright.words.dealing import settle_floors
from roomwright.words.drafts import Draft, Drafts
from roomwright.words.joining import join_rooms
from roomwright.words.ledger import Ledger
from roomwright.words.ranks import string_out_the_first
from roomwright.words.rings import may_be_one_ring, ring_the_middle
from roomwright.words.settling import settle_drafts
from roomwright.words.summary import understood
from roomwright.words.terms import MOST
from roomwright.words.vaults import HOARD

_STAIRS = ("entrance", "exit")
_LEAST_OF_THE_REST = 4
_WAYS_IN = {"foyer", "lobby", "porch", "reception", "gatehouse"}
_FEW_ROOMS = 5
_NATURAL_KINDS = ("LAIR", "CAVERN", "GROTTO", "POOL", "GEODE", "ROOST", "GROVE", "DEN", "MOUTH")


def close(drafts: Drafts) -> None:
    """Finish the ledger's wishes."""
    ledger = drafts.ledger
    wishes = ledger.wishes
    drafts.all += [Draft(wish, "", marks={"fights"}) for wish in wishes.room_wishes]
    if "maze" in ledger.manners:
        _suggest_a_maze(ledger)
    is_wet = wishes.amounts.get("water", 1) > 1 or ledger.theme.name == "sewer"
    if (
        wishes.feature == "chasm"
        and ("feature", "") not in ledger.said
        and is_wet
        and not wishes.lava
    ):
        wishes.feature = "channel"  # It was only a bridge that was asked for.
    has_a_pool = any(draft.wish.pit == "lava" for draft in drafts.live)
    wishes.lava &= wishes.feature == "chasm" and not (has_a_pool and ledger.has_a_gorge)
    made_of = "pit" if wishes.feature == "chasm" else "water"
    if ("feature", "") not in ledger.said and wishes.amounts.get(made_of) == 0:
        wishes.feature, wishes.lava = None, False
    if "natural" in ledger.manners:
        ledger.suggest("algorithm", "cave")
        wishes.usual_kinds = _NATURAL_KINDS
    if "ring" in ledger.manners and wishes.dead_ends:
        wishes.dead_ends, wishes.back_way = 0, ("back_way", "") in ledger.said
    if "ring" in ledger.manners and wishes.linear:
        wishes.linear = False  # A ring has "no side branches", as a line has.
        wishes.amounts.pop("loop", None)
    if ledger.is_ruined and not wishes.ground:
        wishes.ground = "rubble"
    if "complete" in ledger.manners:
        _leave_out_other_monsters(drafts)
    string_out_the_first(drafts)
    settle_drafts(drafts)
    ring_the_middle(drafts)
    rooms = join_rooms(drafts)
    _find_the_way_in(ledger, rooms)
    _settle_total(ledger, rooms)
    _settle_counts(ledger, rooms)
    settle_floors(ledger, rooms)
    for kind in {draft.wish.kind or "" for draft in rooms} & wishes.kind_amounts.keys():
        is_counted = sum(d.wish.count for d in rooms if d.wish.kind == kind) > 1
        is_the_floors = ledger.said.get(("kind_amounts", kind), (0, ""))[0] == MOST.factor
        # A prison with a hidden cell has others, but a bank has only its one locked vault.
        own = next(draft for draft in rooms if draft.wish.kind == kind)
        is_special = bool(own.wish.is_off_the_way or own.wish.locked)
        is_one_of_many = is_special and not is_counted and "strong" not in own.marks
        is_implied = ("kind_amounts", kind) not in ledger.said and not is_one_of_many
        if is_implied or (is_counted and is_the_floors):
            ledger.said.pop(("kind_amounts", kind), None)
            del wishes.kind_amounts[kind]  # "a prison with 6 cells" has six
    if any(key[0] == "kind_amounts" and wishes.kind_amounts[key[1]] for key in ledger.said):
        wishes.usual_kinds = ()  # "Mostly labs" chooses the kinds itself.
    elif wishes.usual_kinds:
        called = {(draft.wish.called or "").upper() for draft in rooms}
        boss, *others, entrance = wishes.usual_kinds
        wishes.usual_kinds = boss, *(kind for kind in others if kind not in called), entrance
        wishes.kind_amounts = {kind: 0 for kind, n in wishes.kind_amounts.items() if not n}
    wishes.implied_kinds = [
        k for k in wishes.kind_amounts if ("kind_amounts", k) not in ledger.said
    ]
    if ("amounts", "treasure") not in ledger.said and any(d.wish.role == "treasure" for d in rooms):
        # A hoard in another room stands in for the usual treasure rooms, not for those asked for.
        wishes.amounts.pop("treasure", None)
    wishes.understood = understood(ledger, rooms)
    # Every floor has these two, unasked.
    roles = [draft.wish.role for draft in rooms]
    given = [RoomWish(role=role) for role in _STAIRS if roles.count(role) == 1]
    wishes.room_wishes = [draft.wish for draft in rooms if draft.wish not in given]
    wishes.ignored = list(dict.fromkeys(wishes.ignored))
    wishes.unmet = list(dict.fromkeys(wishes.unmet))


def _leave_out_other_monsters(drafts: Drafts) -> None:
    """Read "three rats and nothing else"."""
    last = drafts.all[-1].now if drafts.all else None
    if last and last.loose and any(held.type == "monster" and held.count for held in last.held):
        drafts.ledger.spares_the_named = True
        drafts.ledger.suggest("amounts", 0, "monster")
    elif not (drafts.live or drafts.ledger.wishes.room_range or drafts.ledger.wishes.place):
        drafts.ledger.cannot(drafts.ledger.manners["complete"][1], "name what is wanted first.")


def _suggest_a_maze(ledger: Ledger) -> None:
    """Small rooms, which leave the floor to the passages."""
    wishes, plain = ledger.wishes, ledger.wishes.plain or RoomWish()
    wishes.is_a_maze = True
    # A small chamber could not be told from the tunnels round it.
    if (wishes.algorithm or ledger.theme.layout) != "cave":
        wishes.plain = replace(plain, scale=plain.scale or "small")


def _find_the_way_in(ledger: Ledger, rooms: list[Draft]) -> None:
    """A fort's one gatehouse is its entrance, unless the words put it somewhere else."""
    beyond = {join.b for join in ledger.wishes.joins}
    late = {
        d.wish.name for d in rooms if d.wish.at_end or d.wish.role == "boss" or "seat" in d.marks
    }
    for draft in rooms if all(draft.wish.role != "entrance" for draft in rooms) else ():
        wish, kind = draft.wish, ledger.theme.kinds.get(draft.wish.kind or "")
        is_placed = wish.at_end or wish.midway or wish.central or wish.floor or wish.name in beyond
        is_placed |= any(j.a == wish.name and j.b in late for j in ledger.wishes.joins)
        is_free = not (is_placed or wish.role or wish.locked or wish.hidden or wish.item)
        is_free &= not wish.monster and all(thing.type == "prop" for thing in wish.things)
        is_the_one = sum(d.wish.count for d in rooms if d.wish.kind == wish.kind) == 1
        is_a_way_in = kind and "entrance" in kind.roles and "exit" not in kind.roles
        if (is_a_way_in or draft.words & _WAYS_IN) and is_free and is_the_one:
            draft.wish = replace(wish, role="entrance")
            return


def _settle_total(ledger: Ledger, rooms: list[Draft]) -> None:
    wishes, said = ledger.wishes, ledger.said
    asked = sum(draft.wish.count for draft in rooms)
    stairs = [role for role in _STAIRS if all(draft.wish.role != role for draft in rooms)]
    if not wishes.room_range:
        # "One huge cavern and a few side caves" lists all that there is.
        is_a_cave = ledger.theme.layout == "cave"
        has_just_one = any(d.wish.is_large and d.quote.lower().startswith('"one ') for d in rooms)
        sides = [
            d
            for d in rooms
            if _is_a_side_room(d, is_a_cave, has_just_one)
            for _ in range(d.wish.count)
        ]
        has_a_namesake = asked > len(sides) + 1 and any("namesake" in d.marks for d in rooms)
        # So does "six fights in a row, then the treasure".
        is_a_row = (
            wishes.linear and any(d.wish.count > 2 and not d.wish.is_optional for d in rooms)
        ) or (wishes.linear and len(wishes.joins) > 2)
        if "complete" in ledger.manners and asked > 1:
            wishes.size, wishes.room_range = None, (asked, asked + len(stairs) * (asked < 3))
        elif "one room" in ledger.manners and asked == 1:
            wishes.room_range = 2, 2
            ledger.cannot(ledger.manners["one room"][1], "a floor has a room for its entrance too.")
        elif _are_all_counted(rooms) and not (wishes.size or wishes.width or wishes.floors):
            # A boss's room or a hub's wing has no stairs in it.
            asked += 2 * (bool(wishes.joins) or any(d.wish.role == "boss" for d in rooms))
            wishes.room_range = asked, asked
        elif (
            is_a_row
            or (sides[1:] and "entrance" in stairs and asked == len(sides) + 1 + has_a_namesake)
        ) and not (wishes.size or wishes.width):
            wishes.room_range = asked + len(stairs), asked + len(stairs)
        else:
            return
    least, most = wishes.room_range
    if "path" in ledger.manners:
        # "A main path of six rooms, and three side rooms" are nine.
        aside = sum(draft.wish.count for draft in rooms if draft.wish.is_optional)
        least, most = least + aside, most + aside
    if list(ledger.limits) == ["least"]:
        most = max(most, 2 * asked + 2)
    if wishes.size:
        small, large = SIZES[wishes.size]
        large = max(large, most) if wishes.size == "giant" else large
        if least <= large and small <= most:
            least, most = max(least, small), min(most, large)
        elif ("size", "") in said:
            outcome = (
                f"the number holds ({wishes.size} is {small} to {SIZES[wishes.size][1]} rooms)"
            )
            # A size word is rough, and one room over is no contradiction worth a complaint.
            if least > large * 2 or most < small / 2:
                ledger.disagree(said["size", ""][1], said["room_range", ""][1], outcome)
            else:
                wishes.size = None
        else:
            wishes.size = None
    wishes.rooms, wishes.room_range = (most, None) if least == most else (None, (least, most))
    # "Four rooms: a hall, a kitchen, a cell and a chapel" leaves none over for the stairs.
    is_short = asked <= most and not _are_all_counted(rooms)  # Those take the stairs as they are.
    for role in stairs[: max(0, asked + len(stairs) - most)][::-1] if is_short else ():
        placed = {name for join in wishes.joins for name in join[role == "entrance" : 2]}
        free = [
            d
            for d in rooms
            if not (d.wish.role or d.wish.name in placed or d.wish.locked) and d.wish.count == 1
        ]
        # What the floor leads up to has the exit, sooner than a room on the way there.
        last = rooms[-1].wish if role == "exit" else RoomWish()
        is_led_up_to = not free or any(d.wish.role == "boss" for d in rooms)
        if is_led_up_to and last == RoomWish(role="treasure", name=last.name):
            rooms[-1].wish, free = RoomWish(item=HOARD, name=last.name), rooms[-1:]
        elif last.role == "boss" and last.count == 1 and not last.holds_a_key:
            rooms[-1].wish, free = replace(last, monster=last.monster or "boss"), rooms[-1:]
        bosses = [d for d in rooms if role == "exit" and d.wish.role == "boss" and d.wish.monster]
        free = free or bosses
        if free:
            draft = free[0 if role == "entrance" else -1]
            draft.wish = replace(draft.wish, role=role, at_end=False)


def _are_all_counted(rooms: list[Draft]) -> bool:
    """Whether they are "one arena and six small rooms"."""
    sized = [draft.wish for draft in rooms if draft.wish.scale and not draft.marks]
    plain = [w.count for w in sized if w == RoomWish(w.count, scale=w.scale, name=w.name)]
    return len(rooms) > len(plain) and sum(plain) >= _LEAST_OF_THE_REST


def _is_a_side_room(draft: Draft, is_a_cave: bool, of_any_kind: bool) -> bool:
    is_small = draft.wish.scale == "small" or draft.wish.called in ("nook", "alcove")
    is_a_nook = is_a_cave and is_small and draft.wish.kind in (None, "GROTTO")
    is_aside = "side" in draft.marks and (of_any_kind or not draft.wish.kind)
    return (is_a_nook or is_aside) and not draft.wish.role


def _settle_counts_of_none(ledger: Ledger) -> None:
    """A count beats the "none" of "peaceful". Of a count and a plain "no", the later holds."""
    wishes, said = ledger.wishes, ledger.said
    for type in [type for type in wishes.counts if wishes.amounts.get(type) == 0]:
        if ("counts", type) not in said:
            continue
        if ("amounts", type) in said and not ledger.spares_the_named:
            quotes = said["counts", type][1], said["amounts", type][1]
            first, later = sorted(quotes, key=lambda quote: ledger.text.rfind(quote[1:-1]))
            ledger.disagree(first, later, "the later holds")
            if later == quotes[1]:
                del wishes.counts[type]
                continue
        del wishes.amounts[type]


def _settle_counts(ledger: Ledger, rooms: list[Draft]) -> None:
    wishes, said = ledger.wishes, ledger.said
    locked = [draft for draft in rooms if draft.wish.locked]
    has_locks = locked or wishes.locks or any(draft.wish.holds_a_key for draft in rooms)
    if has_locks and wishes.amounts.get("lock") == 0 and ("amounts", "lock") not in said:
        del wishes.amounts["lock"]  # "An empty ruin with a locked vault" has its lock.
    if wishes.amounts.get("door") == 0:
        if not has_locks:
            ledger.suggest("amounts", 0, "lock")
        if not (wishes.secret_doors or wishes.secret_passages):
            ledger.suggest("amounts", 0, "secret")
    if wishes.secret_doors == 0 or (wishes.secret_passages == 0 and not wishes.secret_doors):
        ledger.suggest("amounts", 0, "secret")
    if "ring" in ledger.manners and may_be_one_ring(wishes, rooms):
        ledger.suggest("loops", 1)
        ledger.suggest("amounts", 0, "boss")
    _settle_counts_of_none(ledger)
    has_a_way_back = wishes.back_way or wishes.second_ways
    if has_a_way_back and wishes.amounts.get("loop") == 0 and ("amounts", "loop") not in said:
        del wishes.amounts["loop"]  # "Linear, with a shortcut back" has that one loop.
        wishes.loops = None if wishes.linear else len(wishes.second_ways) + wishes.back_way
    for name, field in (("loop", "loops"), ("lock", "locks")):
        count, factor = getattr(wishes, field), wishes.amounts.get(name)
        if count is None and factor == 0:
            setattr(wishes, field, 0)
        elif count is not None:
            wishes.amounts.pop(name, None)
            if not count:
                wishes.amounts[name] = 0
            if (
                ("amounts", name) in said
                and (field, "") in said
                and (count == 0) != (said["amounts", name][0] == 0)
            ):
                ledger.disagree(said["amounts", name][1], said[field, ""][1], "the number holds")
    needed = sum(draft.wish.count for draft in locked)
    if locked and wishes.locks == 0:
        quote = (said.get(("locks", "")) or said["amounts", "lock"])[1]
        ledger.disagree(quote, locked[0].quote, "only the rooms asked for are locked")
        del wishes.amounts["lock"]
    if wishes.locks is not None and (wishes.locks or locked):
        keys = sum(draft.wish.count for draft in rooms if draft.wish.role == "key")
        wishes.locks = max(wishes.locks, needed, keys)
    # "Linear, with a few side rooms" or "with one loop" is no single file.
    if wishes.has_two_ways and wishes.loops == 0:
        wishes.has_two_ways = False
        ledger.cannot('"two ways"', "a floor with no loops has one.")
    if (
        wishes.loops
        or wishes.dead_ends
        or wishes.has_two_ways
        or any(d.marks & {"side", "branch", "hub"} and not d.wish.is_optional for d in rooms)
    ):
        wishes.linear = False
    # "Five rooms in a row, an ogre in the last" has no sixth for the stairs.
    for draft in rooms if wishes.rooms and (wishes.linear or wishes.rooms <= _FEW_ROOMS) else ():
        is_free = all(other.wish.role != "exit" for other in rooms) and not draft.wish.name
        is_free &= draft.wish.count == 1
        prize = draft.wish.item or (HOARD if draft.wish.role == "treasure" else None)
        if "last" in draft.marks and (draft.wish.monster or prize) and is_free:
            draft.wish = replace(draft.wish, role="exit", at_end=False, item=prize)
    # With no branches, a locked room can only lie on the way.
    for draft in locked if wishes.linear else ():
        draft.wish = replace(draft.wish, at_end=draft.wish.role != "exit")
