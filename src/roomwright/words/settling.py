"""Making wishes of the drafts, once all has been read: where the prize is, what has no room."""

from dataclasses import replace

from roomwright.errors import BadInput
from roomwright.generate.wishes import RoomWish, ThingWish
from roomwright.themes.theme import LEAST_SIDES
from roomwright.words.bosses import choose_boss
from roomwright.words.customs import follow_customs
from roomwright.words.describing import ONE_ENTRANCE
from roomwright.words.drafts import Draft, Drafts, Held
from roomwright.words.ledger import Ledger
from roomwright.words.overall import GROUNDS
from roomwright.words.regions import settle_regions
from roomwright.words.terms import NO_SEARCH
from roomwright.words.things import LEAST_DWELLERS
from roomwright.words.vaults import HOARD

MOST_ROOMS_ASKED = 1_000_000
MOST_THINGS = 1000

# How many a plural with no number is: in one room, and spread over a floor.
_IN_A_ROOM = {"monster": 3, "item": 2, "trap": 2, "prop": 3}
_ROOMS_OF_A_CROWD = 3
_VERMIN = ("giant spider", "giant rat")
_ON_A_FLOOR = {"monster": 4, "item": 3, "trap": 3, "prop": 6}


def settle_drafts(drafts: Drafts) -> None:
    """Leave only drafts of rooms, each with its final wish."""
    if (asked := sum(draft.wish.count for draft in drafts.live)) > MOST_ROOMS_ASKED:
        raise BadInput(
            f"The words ask for {asked:,} rooms, over the limit of {MOST_ROOMS_ASKED:,}. "
            "Ask for fewer."
        )
    ledger = drafts.ledger
    monsters = [held for draft in drafts.live for held in draft.held if held.type == "monster"]
    sorts = {held.name.split()[-1]: held.name for held in monsters if held.implied and held.name}
    for held in (held for held in monsters if (held.count or 0) > 1 and held.name in sorts):
        held.name = sorts[held.name or ""]  # "a hill giant steading with four giants"
    is_buried = ledger.is_a_grave and not all(held.implied for held in monsters)
    for held in (held for held in monsters if is_buried and held.implied and not held.owner):
        held.civil |= not (held.is_wild or held.like)  # Those of "a viking barrow" lie in it.
    is_lost = ledger.is_vacant or ledger.is_a_grave or ledger.is_ruined
    is_lost |= not all(held.civil for held in monsters)
    for draft in drafts.live:
        draft.held = [h for h in draft.held if not (_is_gone(ledger, h) or (h.civil and is_lost))]
    choose_boss(drafts)
    for draft in drafts.live:
        if draft.is_the_owner and not draft.wish.role:
            # Another is the boss, so the wizard of "a wizard's vault" is only its name.
            stays = not ledger.is_a_grave
            draft.held = [
                h
                for h in draft.held
                if not h.owner or (stays and h.is_wild) or (stays and h.implied)
            ]
    follow_customs(drafts)
    for draft in drafts.live:
        for held in draft.held if draft.loose and not draft.wish.role else ():
            if held.implied and held.type == "monster":
                held.count = None  # With another for the boss, "a troll cave" has many trolls.
    settle_regions(drafts)
    _make_one_entrance(drafts)
    joined = drafts.joined
    keys = 0
    for draft in drafts.live:
        are_a_few = "vague" in draft.marks and draft.wish.kind != "CELL"  # Cells come in rows.
        if "pair" in draft.marks and not (draft.is_crowd or are_a_few):
            draft.wish = replace(draft.wish, count=2 * draft.wish.count)
        draft.marks |= {"hub"} if "central" in draft.marks else set()
        bare = draft.loose and draft not in joined and "hub" not in draft.marks
        if bare and draft.wish == RoomWish(draft.wish.count, role="key") and not draft.held:
            keys += draft.wish.count
            draft.dropped = True
        elif bare and draft.wish == RoomWish(is_at_the_feature=True) and not draft.held:
            draft.dropped = True
        elif (
            bare and draft.is_crowd and draft.held and draft.wish.floor and not draft.held[0].count
        ):
            draft.wish = replace(draft.wish, count=_ROOMS_OF_A_CROWD)
        elif bare and draft.wish == RoomWish():
            _spread(ledger, draft)
    rooms = drafts.live
    if keys:
        keys += sum(draft.wish.count for draft in rooms if draft.wish.role == "key")
        locks, quote = ledger.said.get(("locks", ""), (0, ""))
        if keys == 1 and locks > 1:
            ledger.cannot(quote, "each has a key of its own.")
        ledger.wishes.locks = max(keys, ledger.wishes.locks or 0) or None
    _suggest_dwellers(ledger, monsters)
    _take_from_the_count(ledger, rooms)
    for draft in rooms:
        settle_room(ledger, draft)
    # Beside others that fill the floor, "a few spiders" are all the spiders that there are.
    counted = {thing.name for thing in ledger.wishes.things_in_rooms}
    wanted = [name for name in ledger.wishes.creatures if name not in {*ledger.banned, *counted}]
    ledger.wishes.creatures = wanted or ledger.wishes.creatures  # "undead, but no zombies"
    _count_creatures(ledger, rooms)
    _count_the_bosses_too(ledger, rooms)
    if ledger.wishes.creatures and ledger.wishes.amounts.get("monster") == 0:
        del ledger.wishes.amounts["monster"]  # "No monsters, just rats" has its rats.
    _check_bans(ledger)


def _make_one_entrance(drafts: Drafts) -> None:
    """Take "the front door" for the entrance that other words give a room to."""
    entrances = sorted((d for d in drafts.live if d.wish.role == "entrance"), key=lambda d: d.loose)
    for other in entrances[1:]:
        if other.loose and other.wish.count == 1:
            drafts.merge(other, entrances[0], other.quote)


def _suggest_dwellers(ledger: Ledger, named: list[Held]) -> None:
    """Fill a floor that the words leave to its theme's monsters, where those would be out of place.

    A manor's are its guards, which a haunted or a deserted one has lost.
    """
    wishes = ledger.wishes
    has_spirits = any(held.is_wild or held.like for held in named) or ledger.theme.name == "crypt"
    if ledger.is_haunted and wishes.creatures and not has_spirits:
        wishes.creatures.append("ghost")
    if wishes.creatures or wishes.amounts.get("monster") == 0:
        return
    many = (held for held in named if not (held.count or held.names_its_room))
    crowds = [name for held in many if held.name for name in held.like or (held.name,)]
    counted = {t.name: t.count for t in wishes.things if t.type == "monster" and t.name}
    if sum(counted.values()) >= LEAST_DWELLERS:
        is_set = ("counts", "monster") in ledger.said or ("amounts", "monster") in ledger.said
        wishes.creatures = [] if is_set else list(counted)
    elif crowds and not (wishes.place or wishes.things or wishes.in_every_room):
        wishes.creatures = list(dict.fromkeys(crowds))  # They are all that tells of the place.
    elif (
        ledger.is_haunted
        and all(held.names_its_room for held in named)
        and ledger.theme.name != "crypt"
    ):
        wishes.creatures = ["ghost"]
    elif ledger.deserted and ledger.theme.name == "stronghold":
        wishes.creatures = list(_VERMIN) if all(held.is_wild for held in named) else []


def _is_gone(ledger: Ledger, held: Held) -> bool:
    """Whether those whom a place is called after have left it."""
    if ledger.spares_the_named:
        return False
    no_monsters = ledger.said.get(("amounts", "monster"), (None,))[0] == 0
    if held.implied and held.type == "monster" and no_monsters:
        return True
    if ledger.is_seized and held.type == "monster" and (held.implied or held.owner):
        return True
    is_empty = (
        ledger.is_vacant and not (held.is_wild and ledger.is_ruined)
    ) or ledger.wishes.amounts.get("monster") == 0
    return held.owner and (is_empty or held.name in ledger.banned)


def _spread(ledger: Ledger, draft: Draft) -> None:
    """Hand things that have no room to the floor. One creature or prize gets a room, with
    whatever is put with it."""
    wishes = ledger.wishes
    singles = [h for h in draft.held if h.count == 1 and h.name and not h.in_corridors]
    are_held = len(draft.held) > 1 and any(held.is_a_person for held in draft.held)
    if are_held or (singles and (draft.held[1:] or singles[0].type in ("monster", "item"))):
        return
    if singles and singles[0].name == "waterfall":
        return
    for held in draft.held:
        if held.in_corridors:
            count = held.count or _ON_A_FLOOR[held.type]
            things = _things(ledger, held, count, draft.quote)
            wishes.things += [replace(thing, in_corridors=True) for thing in things]
        elif held.type == "monster" and held.count is None and held.name:
            wishes.creatures += [n for n in held.like or (held.name,) if n not in wishes.creatures]
            if held.is_a_few and not held.like:
                wishes.things += _things(ledger, held, _IN_A_ROOM["monster"], draft.quote)
            elif held.factor != 1 and ledger.implied.get("monster", (1,))[0] >= 1:
                ledger.suggest("amounts", held.factor, "monster")
        elif held.type == "prop" and held.name in GROUNDS and not held.count:
            ledger.suggest("ground", held.name)  # "sand everywhere"
        elif held.name or held.count:
            count = held.count or round(_ON_A_FLOOR[held.type] * held.factor)
            wishes.things += _things(ledger, held, count, draft.quote)
            if held.type in ("trap", "item") and held.factor > 1:
                ledger.suggest("amounts", held.factor, held.type)
    draft.dropped = True


def _things(ledger: Ledger, held: Held, count: int, quote: str) -> list[ThingWish]:
    if count > MOST_THINGS:
        ledger.cannot(quote, f"words ask for {MOST_THINGS:,} of a thing at most.")
    names = held.like or (held.name,)
    shares = [(min(count, MOST_THINGS) + at) // len(names) for at in reversed(range(len(names)))]
    return [ThingWish(held.type, name, n) for name, n in zip(names, shares, strict=True) if n]


def settle_room(ledger: Ledger, draft: Draft) -> None:
    """Put what a draft holds into its wish, and resolve what the wish cannot have together."""
    wish = draft.wish
    if wish.hidden and wish.role in (None, "treasure"):
        draft.marks |= {"hoard"} if wish.role else set()
        wish = replace(wish, role="secret")
    if wish.role == "secret":
        wish = replace(wish, hidden=False)
    held = list(draft.held)
    if draft.loose and not wish.role and held and held[0].type == "item" and held[0].count == 1:
        wish = replace(wish, role="treasure")  # "a stolen relic" is the prize
    if wish.role == "treasure" and "hoard" in draft.quote.lower():
        held += [] if any(h.type == "item" for h in held) else [Held("item", HOARD)]
    if "hoard" in draft.marks:
        ledger.suggest("amounts", 0, "treasure")
        held += [] if any(h.type == "item" and h.name for h in held) else [Held("item", HOARD)]
    if wish.midway and wish.role == "boss" and not wish.at_end:
        # The floor leads up to its boss, so one that is met halfway is a lesser one.
        held += (
            [] if any(each.type == "monster" for each in held) else [Held("monster", "mini boss")]
        )
        wish = replace(wish, role=None)
    if wish.midway and (wish.at_end or wish.role in ("entrance", "exit", "boss", "secret")):
        ledger.cannot(draft.quote, "that room has its own place, which is not halfway.")
        wish = replace(wish, midway=False)
    if wish.hidden and wish.role in ("exit", "key"):
        ledger.cannot(draft.quote, NO_SEARCH)
        wish = replace(wish, hidden=False)
    if any(each.name == "waterfall" or (each.name == "pool" and not wish.kind) for each in held):
        wish = replace(wish, flooded=True)
    things = list(wish.things)
    for each in sorted(held, key=lambda each: not each.leader):
        if (
            each.type in ("monster", "item")
            and each.name
            and each.count == 1
            and not each.is_a_minion
            and not getattr(wish, each.type)
        ):
            wish = replace(wish, **{each.type: each.name})  # type: ignore[arg-type]
        elif not (each.type == "monster" and each.name and each.name == wish.monster):
            factor = 1 if each.is_a_few else each.factor
            count = each.count or max(1, round(_IN_A_ROOM[each.type] * factor))
            is_exact = each.type == "prop" and (each.count or 0) > 1
            things += (
                replace(thing, is_exact=is_exact)
                for thing in _things(ledger, each, count, draft.quote)
            )
    dangerous = (
        wish.monster or wish.role == "boss" or any(t.type in ("monster", "trap") for t in things)
    )
    is_a_lair = (wish.monster or wish.role == "boss") and (not wish.kind or "seat" in draft.marks)
    has_others = any(thing.type == "monster" for thing in things)
    if wish.safe and dangerous and not has_others and (is_a_lair or not wish.holds("monster")):
        # "A boss with no minions", "a trapped hall with no monsters".
        wish = replace(wish, without=(*wish.without, "monster"))
    elif wish.safe and dangerous:
        ledger.cannot(draft.quote, "a room is kept clear of all monsters and traps, or of none.")
    wish = replace(wish, things=tuple(things), safe=wish.safe and not dangerous)
    had = {thing.type for thing in things} | (
        {"item"} if wish.item or wish.role == "treasure" else set()
    )
    had |= {"water"} if wish.flooded else set()
    if had.intersection(wish.without):
        ledger.cannot(draft.quote, "that room has what it was asked to hold.")
        wish = replace(wish, without=tuple(type for type in wish.without if type not in had))
    if wish.size:
        wish = replace(wish, scale=None)
        if wish.shape and min(wish.size or ()) < (least := LEAST_SIDES[wish.shape]):
            ledger.cannot(draft.quote, f"that shape needs {least} squares a side; the size holds.")
            wish = replace(wish, shape=None)
    if wish.role == "entrance" and wish.kind and "vague" in draft.marks:
        wish = replace(wish, count=1)  # "Offices first" asks for no second entrance.
    draft.wish = _settle_entrance(ledger, wish, draft.quote) if wish.role == "entrance" else wish
    forbidding = [("kind_amounts", wish.kind), ("amounts", wish.role)]
    forbidding += [("amounts", "tall" * wish.tall), ("amounts", "water" * wish.flooded)]
    for name, key in forbidding:
        value, quote = ledger.said.get((name, key or ""), (None, ""))
        if value == 0 and name == "amounts" and key in ledger.excepted:
            ledger.wishes.amounts.pop(key, None)  # The rooms that are asked for are all there are.
        elif value == 0:
            ledger.disagree(quote, draft.quote, "only the rooms asked for are let in")


def _settle_entrance(ledger: Ledger, wish: RoomWish, quote: str) -> RoomWish:
    if wish.count > 1:
        ledger.suggest("back_way", True)
        ledger.cannot(quote, ONE_ENTRANCE)
    if wish.locked:
        ledger.cannot(quote, "the entrance cannot be locked: its key would be out of reach.")
    if wish.hidden:
        ledger.suggest("secret_passages", 1)
        ledger.cannot(quote, "a floor starts at its entrance, so a secret passage stands for that.")
    return replace(wish, count=1, locked=False, hidden=False, at_end=False)


def _take_from_the_count(ledger: Ledger, rooms: list[Draft]) -> None:
    """The "zombies in the chapel" are some of the floor's "15 zombies"."""
    things = ledger.wishes.things
    for draft, held in ((d, h) for d in rooms for h in d.held if h.name and not h.count):
        some = draft.wish.count * _IN_A_ROOM[held.type]
        for at, thing in enumerate(things):
            if thing.name == held.name and thing.count > some:
                held.count = _IN_A_ROOM[held.type]
                things[at] = replace(thing, count=thing.count - some)
                break


def _count_creatures(ledger: Ledger, rooms: list[Draft]) -> None:
    """Where all that fill the floor are counted, their sum is the count of its monsters."""
    wishes = ledger.wishes
    counted = {thing.name: thing.count for thing in wishes.things if thing.type == "monster"}
    if wishes.creatures and counted.keys() >= set(wishes.creatures):
        total = sum(counted.values()) + sum(draft.wish.holds("monster") for draft in rooms)
        ledger.suggest("counts", (total, total), "monster")


def _count_the_bosses_too(ledger: Ledger, rooms: list[Draft]) -> None:
    """A boss that is asked for comes besides "20 enemies", but is one of "20 at most"."""
    if ("counts", "monster") in ledger.said:
        bosses = sum(draft.wish.count for draft in rooms if draft.wish.role == "boss")
        least, most = ledger.wishes.counts["monster"]
        ledger.wishes.counts["monster"] = (
            (least + bosses, most + bosses) if least and most > 1 else (least, most)
        )


def _check_bans(ledger: Ledger) -> None:
    """A thing that is not wanted is no trouble if nothing would bring it."""
    for name, (type, quote) in ledger.banned.items():
        if type == "monster" and ledger.wishes.creatures and name not in ledger.wishes.creatures:
            continue
        known = [had for kind, had in ledger.theme.costs if kind == type]
        meant = [had for had in known if f" {name} " in f" {had.lower()} "]
        if type == "monster" and name not in ledger.wishes.creatures:
            ledger.wishes.banned += [had for had in meant if had not in ledger.wishes.banned]
        elif meant:
            ledger.cannot(
                quote,
                "words do not strike one thing. Name others, or edit the tables of the theme.",
            )
