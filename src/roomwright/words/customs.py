"""What goes without saying: a vault holds the prize, and an antechamber leads somewhere."""

from dataclasses import replace

from roomwright.generate.sizes import SIZES, SQUARES_TO_A_ROOM, USUAL_SIZE
from roomwright.generate.wishes import RoomWish
from roomwright.words.drafts import Draft, Drafts, Held

HOARD = "treasure hoard"


def follow_customs(drafts: Drafts) -> None:
    """Give the rooms that the words leave alone what such rooms usually have."""
    _give_a_heist_its_vault(drafts)
    joined = drafts.joined
    alone = [draft for draft in drafts.live if draft not in joined]
    _drop_the_namesake(drafts, alone)
    _fill_the_vault(drafts, alone)
    _lock_up(drafts)
    _put_the_antechamber(drafts, alone)
    _put_the_captive_last(drafts, joined)
    _mix_caves_and_rooms(drafts, alone)
    _spare_the_others(drafts)
    _let_the_huge_be_largest(drafts)


def _drop_the_namesake(drafts: Drafts, alone: list[Draft]) -> None:
    """A foundry with two forges has no third."""
    for own in (d for d in alone if "namesake" in d.marks and not (d.held or d.wish.role)):
        counted = (d for d in drafts.live if d.wish.count > 1 and "vague" not in d.marks)
        own.dropped = any(draft.wish.kind == own.wish.kind for draft in counted)


def _give_a_heist_its_vault(drafts: Drafts) -> None:
    """It is what the floor leads up to, unless the words name another prize or another end."""
    ledger, live = drafts.ledger, drafts.live
    if not ledger.is_a_heist or 0 in map(ledger.wishes.amounts.get, ("treasure", "item")):
        return
    housed = (held for draft in live if draft.wish != RoomWish() for held in draft.held)
    has_a_prize = any(held.type == "item" for held in housed)
    has_a_prize |= any(draft.wish.role == "treasure" or draft.wish.locked for draft in live)
    if not (_vault(drafts) or has_a_prize) and "heist" in ledger.text.lower():
        kind = ledger.vocabulary.kind_called(("vault",)) or "VAULT"
        drafts.add(
            Draft(
                RoomWish(kind=kind, called=None if kind == "VAULT" else "vault"),
                '"heist"',
                marks={"strong"},
            )
        )
    vault, beyond = _vault(drafts), {draft.now for join in drafts.joins for draft in join[:2]}
    is_led_up_to = any(draft.wish.at_end or draft.wish.role == "boss" for draft in live)
    if vault and not (is_led_up_to or vault in beyond or vault.marks & {"central", "hub", "side"}):
        is_placed = vault.wish.is_off_the_way or vault.wish.side or vault.wish.midway
        vault.wish = replace(
            vault.wish, at_end=not (is_placed or vault.wish.role or vault.wish.floor)
        )


def _vault(drafts: Drafts) -> Draft | None:
    return next((d for d in drafts.live if "strong" in d.marks and d.wish.count == 1), None)


def _fill_the_vault(drafts: Drafts, alone: list[Draft]) -> None:
    """A room that is built for riches holds the prize that has no other, or else the treasure."""
    vault = _vault(drafts)
    if not vault or 0 in map(drafts.ledger.wishes.amounts.get, ("treasure", "item")):
        return
    for draft in alone:
        is_prize = [(held.type, held.count) for held in draft.held] == [("item", 1)]
        if is_prize and draft.loose and draft.wish == RoomWish():
            drafts.merge(draft, vault, draft.quote)
    if not vault.wish.role and not vault.wish.hidden and all(h.type != "item" for h in vault.held):
        vault.held.append(Held("item", HOARD))


def _lock_up(drafts: Drafts) -> None:
    """A key that somebody has is that of the vault or the cell. A heist's vault is guarded too."""
    ledger, vault = drafts.ledger, _vault(drafts)
    shut = vault or next((d for d in drafts.live if d.wish == RoomWish(kind="CELL")), None)
    keys = [d for d in drafts.live if d.wish.role == "key" and (d.held or not d.loose)]
    is_robbed = ledger.is_a_heist and vault is not None
    may_lock = 0 not in (ledger.wishes.locks, *map(ledger.wishes.amounts.get, ("lock", "door")))
    if not shut or shut in keys or shut.wish.role in ("entrance", "exit"):
        return
    if (len(keys) == 1 or is_robbed) and may_lock and not any(d.wish.locked for d in drafts.live):
        shut.wish = replace(shut.wish, locked=not shut.wish.hidden)
    is_empty = all(held.type != "monster" for held in shut.held) and not shut.wish.safe
    is_counted = "monster" in ledger.wishes.counts or ledger.wishes.amounts.get("monster") == 0
    if is_robbed and is_empty and not (is_counted or shut.wish.role or ledger.wishes.things):
        shut.held.append(Held("monster", None, None))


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


def _put_the_captive_last(drafts: Drafts, joined: set[Draft]) -> None:
    """Whoever is to be rescued is the floor's goal, and the captors are all over it."""
    for draft in (d for d in drafts.live if any(held.is_a_captive for held in d.held)):
        if draft.wish == RoomWish(kind=draft.wish.kind, called=draft.wish.called):
            is_placed = draft in joined or draft.marks & {"hub", "central", "side"}
            draft.wish = replace(draft.wish, at_end=not is_placed)
        for held in draft.held:
            if held.type == "monster" and held.name and not held.count:
                drafts.add(Draft(RoomWish(), draft.quote, [replace(held)], loose=True))


def _spare_the_others(drafts: Drafts) -> None:
    """Of "three tombs, one of them trapped", two are not."""
    trapped = [d for d in drafts.live if any(held.type == "trap" for held in d.held)]
    names = {(d.wish.kind, d.wish.called) for d in trapped if d.wish.kind}
    for draft in drafts.live:
        if (draft.wish.kind, draft.wish.called) in names and draft not in trapped:
            drafts.change(draft, draft.quote, without=("trap",))


def _let_the_huge_be_largest(drafts: Drafts) -> None:
    huge = [draft for draft in drafts.live if "huge" in draft.marks and draft.wish.is_large]
    is_free = all(draft.wish.scale != "largest" and not draft.wish.size for draft in drafts.live)
    if is_free and [draft.wish.count for draft in huge] == [1]:
        huge[0].wish = replace(huge[0].wish, scale="huge")
