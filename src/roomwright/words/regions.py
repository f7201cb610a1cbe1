"""What is said of a whole part of the floor: "orcs in the east", "a tower in each corner"."""

from dataclasses import replace

from roomwright.generate.wishes import RoomWish
from roomwright.words.compass import ROUND_THE_MAP, SIDES
from roomwright.words.drafts import Draft, Drafts

_ROOMS_OF_A_WING = 3


def settle_regions(drafts: Drafts) -> None:
    """Make territories or several rooms of the drafts that are more than one room's worth."""
    _give_territories(drafts)
    _put_round_the_map(drafts)
    for draft in [draft for draft in drafts.live if "ends" in draft.marks]:
        _put_at_both_ends(drafts, draft)
    if flow := drafts.ledger.manners.get("flow"):
        side, quote = flow
        drafts.change(drafts.with_role("entrance", quote), quote, side=side)
        drafts.change(drafts.with_role("exit", quote), quote, side=SIDES[SIDES.index(side) - 4])
    joined = drafts.joined
    for draft in drafts.live:
        if _is_a_whole_wing(draft) and draft not in joined:
            draft.wish = replace(draft.wish, count=_ROOMS_OF_A_WING)
            draft.marks.remove("branch")


def _give_territories(drafts: Drafts) -> None:
    """Creatures fill the part of the floor that they are put in: "orcs in the east".

    Those at the start or the end have only a room there, unless others are put elsewhere
    or the end is taken.
    """
    wishes = drafts.ledger.wishes
    joined = drafts.joined
    crowds = [d for d in drafts.live if d.loose and d.held and d not in joined]
    crowds = [d for d in crowds if all(h.type == "monster" and h.name for h in d.held)]
    crowds = [d for d in crowds if not any(held.count for held in d.held)]
    wings = [d for d in drafts.live if _is_a_whole_wing(d) and d.are_dwellers and d not in joined]
    for wing in wings if wings[1:] or any(d.wish.side for d in crowds) else ():
        if wing.held[0].name and wing.wish == RoomWish(side=wing.wish.side):
            wing.loose, wing.marks = True, set()  # "orcs in the east wing, goblins in the west"
            crowds.append(wing)
    parts = {draft: part for draft in crowds if (part := _part_of(draft.wish, wishes.floors))}
    if "factions" in drafts.ledger.manners and not parts:
        rivals = [draft for draft in crowds if draft.wish == RoomWish()]
        parts = dict(zip(rivals, ("start", "end") if len(rivals) < 3 else SIDES[::2], strict=False))
        if len(rivals) < 2:
            drafts.ledger.cannot(
                drafts.ledger.manners["factions"][1], "name the creatures of each."
            )
    for draft, part in parts.items():
        is_taken = part == "end" and any(d.wish.at_end for d in drafts.live if d is not draft)
        if len(parts) > 1 or part not in ("start", "end") or is_taken:
            names = (name for held in draft.held for name in held.like or (held.name or "",))
            wishes.territories |= dict.fromkeys(names, part)
            draft.wish = RoomWish()


def _part_of(wish: RoomWish, floors: int | None) -> str | int | None:
    if wish == RoomWish(at_end=True):
        return floors if floors and floors > 1 else "end"
    if wish == RoomWish(role="entrance"):
        return "start"
    return wish.side or wish.floor if wish == RoomWish(side=wish.side, floor=wish.floor) else None


def _put_round_the_map(drafts: Drafts) -> None:
    """Make four of "a tower in each corner"."""
    for draft in drafts.live:
        for mark in draft.marks & ROUND_THE_MAP.keys():
            draft.marks.remove(mark)
            for held in (held for held in draft.held if held.count == len(ROUND_THE_MAP[mark])):
                held.count = 1  # "four altars, one in each corner"
            draft.wish = replace(draft.wish, count=max(draft.wish.count, len(ROUND_THE_MAP[mark])))
            for side in ROUND_THE_MAP[mark]:
                one = drafts.split(draft, 1, draft.quote)
                one.wish = replace(one.wish, side=side)


def _put_at_both_ends(drafts: Drafts, draft: Draft) -> None:
    """Make two of "an airlock at each end"."""
    draft.marks.remove("ends")
    draft.wish = replace(draft.wish, count=max(draft.wish.count, 2))
    first = drafts.split(draft, 1, draft.quote)
    if draft.wish.role:
        drafts.apart.append((first, draft))
    else:
        drafts.change(first, draft.quote, role="entrance")
        drafts.change(drafts.split(draft, 1, draft.quote), draft.quote, role="exit")


def _is_a_whole_wing(draft: Draft) -> bool:
    """Whether it is the "east wing" that is flooded, or has spiders, and so is several rooms."""
    wish = draft.wish
    is_general = not (wish.role or wish.kind or wish.locked) and all(
        not h.count for h in draft.held
    )
    is_told_of = bool(draft.held) or wish.flooded or wish.is_lit is not None
    return "branch" in draft.marks and bool(wish.side) and is_general and is_told_of
