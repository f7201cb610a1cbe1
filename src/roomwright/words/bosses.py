"""Who the boss is, and which room it is in."""

from roomwright.generate.wishes import RoomWish
from roomwright.words.drafts import Draft, Drafts, Held
from roomwright.words.terms import SOMETHING

_HOMES = (None, "DEN", "NEST", "CAVERN")
_TITLES = (
    *("master", "mistress", "leader", "chief", "chieftain", "lord", "warlord", "alpha"),
    *("jarl", "thane", "captain", "boss"),
)
_ALSO_CALLED = {"witch": ("hag", "crone"), "hag": ("witch", "crone"), "pharaoh": ("king",)}
LAIRS = {"lair", "nest", "den", "roost"}


def choose_boss(drafts: Drafts) -> None:
    """Make the boss of whoever the words single out, unless they name one or want none."""
    _drop_doubles(drafts)
    _send_the_owner_away(drafts)
    _give_the_owner_a_title(drafts)
    ledger, live = drafts.ledger, drafts.live
    bosses = [draft for draft in live if draft.wish.role == "boss"]
    # "A boss floor with three bosses" has three, and "a boss key and a boss" has one.
    for implied in [draft for draft in bosses if "theirs" in draft.marks and not draft.held][:1]:
        if named := next((draft for draft in bosses if draft is not implied), None):
            drafts.merge(implied, named, implied.quote).marks.remove("theirs")
    bosses = [draft for draft in bosses if not draft.merged]
    if [(d.loose, d.wish.count) for d in bosses] == [(True, 1), (False, 1)] and not bosses[1].held:
        drafts.merge(bosses[0], bosses[1], bosses[1].quote)  # "the boss, and a big boss room"
    bosses, live = [draft for draft in bosses if not draft.merged], drafts.live
    if not bosses and ledger.wishes.amounts.get("boss") == 0:
        return
    free = [d for d in live if d.wish.role in (None, "treasure") and d.wish.count == 1]
    _go_home(drafts, free)
    free = [draft for draft in free if not draft.merged]
    leaders = [d for d in free if any(_leads(held, d) for held in d.held)]
    many = {held.name for d in live for held in d.held if held.count is None}
    leader = min(leaders, key=lambda d: (not d.wish.at_end, _rank(d, many)), default=None)
    last = next((d for d in free if d.wish.at_end and not d.loose and not d.wish.safe), None)
    if len(bosses) == 1 and not any(h.type == "monster" and h.count == 1 for h in bosses[0].held):
        _name_the_bosses(drafts, bosses[0], leader)
        if bosses[0].loose and ("theirs" in bosses[0].marks or bosses[0].wish.count == 1):
            _seat(drafts, bosses[0], free, None)
    elif len(bosses) == 1 and bosses[0].loose:
        _seat(drafts, bosses[0], free, None)
    elif leader and not bosses:
        if leader.loose and not leader.wish.at_end:
            leader = _seat(drafts, leader, free, last if leader.is_the_owner else None)
        drafts.change(leader, leader.quote, role="boss")
    elif last and not bosses and not last.wish.role and last.marks & {"seat", "chief"}:
        # Where a floor has its own creatures, a room at the end that is fit for a boss has one.
        peopled = any(d.is_crowd and d.held and d.held[0].type == "monster" for d in live)
        if peopled or "arena" in last.words:
            drafts.change(last, last.quote, role="boss")


def _send_the_owner_away(drafts: Drafts) -> None:
    """Whoever lends a place a name may be long gone, where others have moved in."""
    monsters = [(h, d) for d in drafts.live for h in d.held if h.type == "monster" and h.name]
    for held, draft in monsters if any(held.count != 1 for held, _ in monsters) else ():
        is_a_ruler = str(held.name).endswith((*_TITLES, "commander", "emperor"))
        if not (held.may_be_away and held.owner) or is_a_ruler or draft.wish.role:
            continue
        if draft.loose and draft.wish == RoomWish() and draft not in drafts.joined:
            draft.held.remove(held)  # "an alchemist's cellar full of oozes"
        elif held.leader and held.names_its_room:
            drafts.ledger.assume(f'the "{held.name}" is taken to be in {draft.quote}')


def _go_home(drafts: Drafts, free: list[Draft]) -> None:
    """The one creature that has no room is in "the lair" or "the nest"."""
    homeless = [d for d in free if d.loose and d.wish == RoomWish() and _is_one_creature(d)]
    homes = [d for d in free if d.words & LAIRS and d.quote.lower().startswith('"the ')]
    homes = [d for d in homes if not (d.held or d.wish.called or d.wish.safe)]
    if homes and len(homeless) == 1 and homeless[0] not in drafts.joined:
        homeless[0].held[0].leader = True
        drafts.merge(homeless[0], homes[0], homes[0].quote)


def _name_the_bosses(drafts: Drafts, boss: Draft, leader: Draft | None) -> None:
    """Make one of "a chief" and "the boss room", and two of "two bosses, an orc and a troll"."""
    alone = [d for d in drafts.live if d.loose and not d.wish.role and _is_one_creature(d)]
    single = [
        d for d in drafts.live if not d.wish.role and d.wish.count == 1 and _is_one_creature(d)
    ]
    if 1 < boss.wish.count in (len(alone), len(single)):
        for each in alone if len(alone) == boss.wish.count else single:
            drafts.merge(each, drafts.split(boss, 1, boss.quote), each.quote)
    elif leader and (
        leader.is_the_owner
        or (boss.loose and ("theirs" in boss.marks or "seat" in leader.marks))
        or (leader in alone and (not boss.loose or boss in drafts.joined))
    ):
        drafts.merge(leader, boss, leader.quote)


def _is_one_creature(draft: Draft) -> bool:
    return [(held.type, held.count) for held in draft.held if held.name] == [("monster", 1)]


def _seat(drafts: Drafts, boss: Draft, free: list[Draft], last: Draft | None) -> Draft:
    """Put a boss that has no room in one that is fit for it, if the words name one."""
    joined = [{near.now, far.now} for near, far, *_ in drafts.joins]
    rooms = [d for d in free if not (d.loose or d.wish.safe or {d, boss} in joined)]
    rooms = [d for d in rooms if "chief" in d.marks or not d.wish.hidden]
    rooms = [d for d in rooms if not any(held.type == "monster" for held in d.held)]
    rooms = [d for d in rooms if not (d.wish.kind or "").startswith("FALSE ")]
    hoards = [d for d in rooms if d.wish.is_large and (d.wish.role or d.wish.kind in _HOMES)]
    hoards += [draft for draft in rooms if "huge" in draft.marks]
    seats = hoards * boss.is_the_owner
    seats += [d for mark in ("chief", "seat") for d in rooms if mark in d.marks]
    seats.sort(key=lambda draft: "namesake" in draft.marks)
    seat = last or next(iter(seats), None)
    is_placed = any(boss in pair for pair in joined) and not boss.is_the_owner
    is_placed &= not (seat and seat.quote.lower() == '"the arena"')
    return drafts.merge(boss, seat, boss.quote) if seat and not is_placed else boss


def _drop_doubles(drafts: Drafts) -> None:
    """The giant of "the giant's larder" is the "hill giant" who is named elsewhere."""
    single = [h for d in drafts.live for h in d.held if h.type == "monster" and h.count == 1]
    several = [h for d in drafts.live for h in d.held if (h.count or 0) > 1]
    counted = [held.name for held in several]
    # The "three hags" of "a witch coven" are its witches.
    renamed = {name for name, others in _ALSO_CALLED.items() if {*others} & {*counted}}
    for draft in drafts.live:
        draft.held = [held for held in draft.held if not (held.implied and held.name in renamed)]
    for draft in (d for d in drafts.live if d.loose and single[1:]):
        # "Something" that was woken is whatever the words go on to name.
        draft.held = [h for h in draft.held if not (h.name == SOMETHING and h.leader)]
    for draft in drafts.live:
        for owner in [held for held in draft.held if held.owner and held in single]:
            same = (h for h in single if not h.owner and f" {h.name}".endswith(f" {owner.name}"))
            at_home = (
                h for d in drafts.live if not d.loose for h in d.held if h.name == owner.name
            )
            first = next(at_home, None)
            if named := next(same, None) or (first if first is not owner else None):
                named.leader |= owner.leader
                draft.held.remove(owner)
            elif owner.implied and any(f" {owner.name}".endswith(f" {name}") for name in counted):
                draft.held.remove(owner)  # "A troll warren, four trolls" has no fifth.
            elif kin := next((h for h in several if h.name == owner.name), None):
                kin.count = (kin.count or 1) - 1  # Nor has "a troll's warren, four trolls".


def _give_the_owner_a_title(drafts: Drafts) -> None:
    """In "a wizard's tower with the master's study", the wizard is the master."""
    owner = next((d for d in drafts.live if d.is_the_owner and d.wish == RoomWish()), None)
    if not owner or len(owner.held) > 1:
        return
    titles = (*_TITLES, *_ALSO_CALLED.get((owner.held[0].name or "").split()[-1], ()))
    # "The jarl" of "a frost giant's hall" is a frost giant, unless others live there.
    is_the_only_people = not any(d.are_dwellers and d.loose for d in drafts.live)
    is_the_only_people &= not owner.held[0].implied
    for draft in drafts.live:
        if draft is not owner and draft.wish.count == 1 and _is_one_creature(draft):
            titled = next((held for held in draft.held if held.name in titles), None)
            if titled and (titled.owner or is_the_only_people):
                draft.held.remove(titled)
                if not titled.owner:
                    owner.held[0].name = f"{owner.held[0].name} {titled.name}"
                drafts.merge(owner, draft, draft.quote)
                return


def _leads(held: Held, draft: Draft) -> bool:
    one = held.type == "monster" and held.count == 1
    is_a_prisoner = draft.wish.kind == "CELL" and not held.owner
    one &= not (held.in_corridors or draft.is_to_one_side)
    return one and not is_a_prisoner and (held.leader or (draft.wish.at_end and bool(held.name)))


def _rank(draft: Draft, many: set[str | None]) -> float:
    """Whoever owns a place comes first. But the giants of "a frost giant hold" are many, and the
    queen of "the queen's grave" is dead."""
    owners = [held.name for held in draft.held if held.owner]
    is_less = many.issuperset(owners) or "theirs" in draft.marks or draft.wish.kind == "TOMB"
    # "The shaman's hut" is a lesser one's than "the chief's room".
    is_a_chief = any(held.leader and not held.is_wild for held in draft.held)
    return 1 if not owners else 2 if is_less else 0 if draft.loose or is_a_chief else 0.5
