"""What goes without saying: an antechamber leads somewhere, and a captive lies at the end."""

from dataclasses import replace

from roomwright.generate.sizes import SIZES, SQUARES_TO_A_ROOM, USUAL_SIZE
from roomwright.generate.wishes import RoomWish
from roomwright.words.drafts import Draft, Drafts
from roomwright.words.features import WATERS
from roomwright.words.terms import LIFELESS
from roomwright.words.vaults import settle_the_vault

_WAYS_ON = ("lift", "elevator", "stairwell", "staircase", "escape pod")
_WATERSIDE = {"island", "dock", "pier", "jetty", "wharf", "quay", "boathouse", "landing"}
_PRISONS = ("CELL", "PRISON")


def follow_customs(drafts: Drafts) -> None:
    """Give the rooms that the words leave alone what such rooms usually have."""
    joined = drafts.joined
    alone = [draft for draft in drafts.live if draft not in joined]
    _drop_the_namesake(drafts, alone)
    _furnish_the_namesake(drafts, joined)
    settle_the_vault(drafts, alone)
    _put_the_antechamber(drafts, alone)
    _fill_the_cell(drafts, alone)
    _put_the_hoard_behind_the_boss(drafts, alone)
    _put_by_the_water(drafts)
    _put_the_goal_last(drafts, joined)
    _list_the_captives(drafts)
    _mix_caves_and_rooms(drafts, alone)
    _set_the_side_rooms_aside(drafts)
    _mirror_the_wings(drafts, alone)
    _leave_by_the_lift(drafts)
    _spare_the_others(drafts)
    _keep_the_checkpoint_safe(drafts)
    _let_the_huge_be_largest(drafts)


def _drop_the_namesake(drafts: Drafts, alone: list[Draft]) -> None:
    """A foundry with two forges has no third."""
    for own in (d for d in alone if "namesake" in d.marks and not (d.held or d.wish.role)):
        counted = (d for d in drafts.live if d.wish.count > 1 and "vague" not in d.marks)
        own.dropped = any(draft.wish.kind == own.wish.kind for draft in counted)


def _furnish_the_namesake(drafts: Drafts, joined: set[Draft]) -> None:
    """In "a chapel, with a crypt behind the altar" the altar is the chapel's."""
    own = next((draft for draft in drafts.live if "namesake" in draft.marks), None)
    for draft in drafts.live:
        is_known = draft.loose and draft.quote.lower().startswith('"the ') and draft in joined
        if own and is_known and [held.type for held in draft.held] == ["prop"]:
            drafts.merge(draft, own, draft.quote)


def _put_the_antechamber(drafts: Drafts, alone: list[Draft]) -> None:
    """It leads to the room that the words give the boss."""
    rooms = [draft for draft in alone if draft.wish.count == 1 and not draft.loose]
    boss = next((d for d in rooms if d.wish.role == "boss"), None)
    before = next((d for d in rooms if "antechamber" in d.words and not d.wish.role), None)
    if boss and before:
        drafts.join(before, boss, before.quote)


def _mix_caves_and_rooms(drafts: Drafts, alone: list[Draft]) -> None:
    """Where the words ask for caves and built rooms, each are about half of the floor."""
    plain = (d for d in alone if d.wish == RoomWish(d.wish.count, shape=d.wish.shape))
    sorts = [draft for draft in plain if draft.marks == {"vague"} and not draft.held]
    is_a_cave = drafts.ledger.theme.layout == "cave"
    shapes = {draft.wish.shape for draft in sorts} | ({"cave"} if is_a_cave else set())
    if shapes == {"cave", "rectangle"}:
        wishes = drafts.ledger.wishes
        least, most = wishes.room_range or SIZES[wishes.size or USUAL_SIZE]
        if wishes.width and wishes.height and not (wishes.room_range or wishes.size):
            least = most = wishes.width * wishes.height // SQUARES_TO_A_ROOM
        for draft in sorts:
            is_usual = (draft.wish.shape == "cave") == is_a_cave
            count = draft.wish.count if is_usual else max((least + most) // 4, draft.wish.count)
            draft.wish = replace(draft.wish, count=count)


def _fill_the_cell(drafts: Drafts, alone: list[Draft]) -> None:
    """Whoever is held, and has no room, is in the cell that has nobody."""
    cell = next((d for d in drafts.live if d.wish.kind in _PRISONS and not d.held), None)
    for draft in alone if cell and cell.wish.count == 1 else ():
        are_people = bool(draft.held) and all(held.is_a_person for held in draft.held)
        if cell and are_people and draft.loose and draft.wish == RoomWish() and not cell.held:
            drafts.merge(draft, cell, draft.quote)


def _put_the_hoard_behind_the_boss(drafts: Drafts, alone: list[Draft]) -> None:
    """Nobody robs a dragon without meeting it."""
    bosses = [draft for draft in drafts.live if draft.wish.role == "boss"]
    hoards = [
        d for d in alone if d.wish == RoomWish(role="treasure") and "hoard" in d.quote.lower()
    ]
    if len(bosses) == len(hoards) == 1 and bosses[0].wish.count == 1 and not hoards[0].merged:
        drafts.join(bosses[0], hoards[0], hoards[0].quote)


def _put_by_the_water(drafts: Drafts) -> None:
    """A dock is on the floor's lake or river. So is an island, and whatever room stands on it."""
    for draft in drafts.live if drafts.ledger.wishes.feature in WATERS else ():
        on_it = [far.now for near, far, *_ in drafts.joins if near.now is draft]
        if draft.wish == RoomWish(kind="ISLAND") and [d.wish.count for d in on_it] == [1]:
            name = on_it[0].wish.called or (on_it[0].wish.kind or "room").lower()
            on_it[0].wish = replace(on_it[0].wish, called=f"island {name}")
            draft.wish = RoomWish(is_at_the_feature=True)
            drafts.merge(draft, on_it[0], draft.quote)
        elif draft.words & _WATERSIDE and draft.wish.count == 1 and not draft.wish.hidden:
            draft.wish = replace(draft.wish, is_at_the_feature=True)


def _put_the_goal_last(drafts: Drafts, joined: set[Draft]) -> None:
    """What the heroes have come for lies at the end, and its keepers are all over the floor."""
    for draft in (d for d in drafts.live if any(held.is_sought for held in d.held)):
        if draft.wish == RoomWish(kind=draft.wish.kind, called=draft.wish.called):
            is_placed = draft in joined or draft.marks & {"hub", "central", "side"}
            draft.wish = replace(draft.wish, at_end=not is_placed)
        for held in draft.held:
            if held.type == "monster" and held.name and not held.count:
                drafts.add(Draft(RoomWish(), draft.quote, [replace(held)], loose=True))


def _list_the_captives(drafts: Drafts) -> None:
    """They are whoever is said to be held, and whoever is in a cell or a cage."""
    found: list[str] = []
    for draft in drafts.live:
        is_a_prison = draft.wish.kind in _PRISONS or any(held.name == "cage" for held in draft.held)
        people = (h for h in draft.held if h.is_a_person and not str(h.name).startswith(LIFELESS))
        found += (str(held.name) for held in people if held.is_a_captive or is_a_prison)
    drafts.ledger.wishes.captives = list(dict.fromkeys(found))


def _set_the_side_rooms_aside(drafts: Drafts) -> None:
    """The way to the exit does not lead through "a side chapel"."""
    wishes = drafts.ledger.wishes
    for draft in drafts.live:
        wish = draft.wish
        is_free = not (wish.role or wish.at_end or wish.midway or wish.hidden)
        if draft.is_to_one_side and is_free and (wish.kind or draft.held or wishes.linear):
            draft.wish = replace(wish, is_optional=True)


def _mirror_the_wings(drafts: Drafts, alone: list[Draft]) -> None:
    """Rooms "on each side" of one, or an east and a west wing in symmetry, flank the axis."""
    ledger = drafts.ledger
    pair = next((d for d in drafts.live if "pair" in d.marks and not d.loose), None)
    host = next((near.now for near, far, *_ in drafts.joins if far.now is pair), None)
    if pair and pair in alone:
        earlier = [d for d in drafts.live[: drafts.live.index(pair)] if d.wish.count == 1]
        is_mirrored = ledger.wishes.algorithm == "halls"
        hosts = (d for d in earlier[::-1] if not d.loose and (is_mirrored or d.wish.is_stately))
        host = next(hosts, None)
        if host:
            drafts.join(host, pair, pair.quote)
    wings = [d for d in alone if "branch" in d.marks and d.wish.side in ("east", "west")]
    if not host and len(wings) == 2 and ledger.wishes.algorithm == "halls":
        host = drafts.add(Draft(RoomWish(), wings[0].quote))
        for wing in wings:
            drafts.join(host, wing, wing.quote)
    if host and host.wish.count == 1 and ledger.theme.layout != "cave":
        ledger.suggest("algorithm", "halls")
        is_free = not (host.wish.role or host.wish.at_end or host.wish.is_off_the_way)
        host.wish = replace(host.wish, midway=is_free and "central" not in host.marks)


def _leave_by_the_lift(drafts: Drafts) -> None:
    """A lift or a stair "at the end" is the exit."""
    ends = (d for d in drafts.live if d.wish.at_end and d.wish.count == 1 and not d.wish.role)
    lift = next((draft for draft in ends if not draft.words.isdisjoint(_WAYS_ON)), None)
    if lift and all(draft.wish.role != "exit" for draft in drafts.live):
        lift.wish = replace(lift.wish, role="exit", at_end=False)


def _spare_the_others(drafts: Drafts) -> None:
    """Of "three tombs, one of them trapped", two are not."""
    trapped = [d for d in drafts.live if any(held.type == "trap" for held in d.held)]
    wishes = drafts.ledger.wishes
    is_counted = any(d.wish.count > 1 and not (d.wish.kind or "vague" in d.marks) for d in trapped)
    if is_counted and "trap" not in {*wishes.amounts, *wishes.counts}:
        wishes.amounts["trap"] = 0  # "Two trapped rooms" are the only two.
    names = {(d.wish.kind, d.wish.called) for d in trapped if d.wish.kind}
    for draft in drafts.live:
        if (draft.wish.kind, draft.wish.called) in names and draft not in trapped:
            drafts.change(draft, draft.quote, without=("trap",))


def _let_the_huge_be_largest(drafts: Drafts) -> None:
    huge = [draft for draft in drafts.live if "huge" in draft.marks and draft.wish.is_large]
    is_free = all(draft.wish.scale != "largest" and not draft.wish.size for draft in drafts.live)
    if is_free and [draft.wish.count for draft in huge] == [1]:
        huge[0].wish = replace(huge[0].wish, scale="huge")


def _keep_the_checkpoint_safe(drafts: Drafts) -> None:
    """One that is put on the way is where a game is saved, and no guard post."""
    before_the_boss = {near.now for near, far, *_ in drafts.joins if far.now.wish.is_a_climax}
    for draft in drafts.live:
        is_on_the_way = draft.wish.midway or "central" in draft.marks or draft in before_the_boss
        if "checkpoint" in draft.words and is_on_the_way and not draft.held:
            draft.wish = replace(draft.wish, safe=True)
