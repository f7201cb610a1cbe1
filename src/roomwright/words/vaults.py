"""A room that is built for riches: what it holds, who has its key, and where a heist puts it."""

from dataclasses import replace

from roomwright.generate.wishes import RoomWish
from roomwright.words.drafts import Draft, Drafts, Held
from roomwright.words.things import LEAST_DWELLERS

HOARD = "treasure hoard"


def settle_the_vault(drafts: Drafts, alone: list[Draft]) -> None:
    """`alone` are the drafts that no words place by another."""
    ledger = drafts.ledger
    if ledger.is_a_heist and 0 not in map(ledger.wishes.amounts.get, ("treasure", "item")):
        if "heist" in ledger.text.lower() and not _vault(drafts):
            _add_a_vault(drafts)
        _lead_up_to_the_vault(drafts)
    _fill_the_vault(drafts, alone)
    _lock_up(drafts)


def _add_a_vault(drafts: Drafts) -> None:
    """It holds "the gold". There is none if the words give the prize some other room."""
    live = drafts.live
    housed = (held for draft in live if draft.wish != RoomWish() for held in draft.held)
    has_a_prize = any(held.type == "item" for held in housed)
    has_a_prize |= any(draft.wish.role == "treasure" or draft.wish.locked for draft in live)
    gold = [d for d in live if d.loose and d.wish.role == "treasure" and d.wish.count == 1]
    if gold or not has_a_prize:
        kind = drafts.ledger.vocabulary.kind_called(("vault",)) or "VAULT"
        wish = RoomWish(kind=kind, called=None if kind == "VAULT" else "vault")
        vault = drafts.add(Draft(wish, '"heist"', marks={"strong"}))
        for draft in gold[:1]:
            drafts.merge(draft, vault, draft.quote)


def _lead_up_to_the_vault(drafts: Drafts) -> None:
    """It is at the end, unless the words put it elsewhere or name another end."""
    vault = _vault(drafts)
    if not vault or any(d.wish.at_end or d.wish.role == "boss" for d in drafts.live):
        return
    wish, joined = vault.wish, {draft.now for join in drafts.joins for draft in join[:2]}
    is_placed = wish.is_off_the_way or wish.side or wish.midway or wish.role or wish.floor
    if not (is_placed or vault in joined or vault.marks & {"central", "hub", "side"}):
        vault.wish = replace(wish, at_end=True)


def _vault(drafts: Drafts) -> Draft | None:
    vaults = (d for d in drafts.live if "strong" in d.marks and d.wish.count == 1)
    return min(vaults, key=lambda draft: "namesake" in draft.marks, default=None)


def _fill_the_vault(drafts: Drafts, alone: list[Draft]) -> None:
    """A room that is built for riches holds the prize that has no other, or else the treasure."""
    vault = _vault(drafts)
    if not vault or 0 in map(drafts.ledger.wishes.amounts.get, ("treasure", "item")):
        return
    for draft in alone:
        is_prize = [(held.type, held.count) for held in draft.held] == [("item", 1)]
        is_prize &= draft.wish == RoomWish()
        is_prize |= draft.wish == RoomWish(role="treasure", locked=True)  # "the gold, locked up"
        if is_prize and draft.loose:
            drafts.merge(draft, vault, draft.quote)
    if not vault.wish.role and not vault.wish.hidden and all(h.type != "item" for h in vault.held):
        vault.held.append(Held("item", HOARD))


def _lock_up(drafts: Drafts) -> None:
    """A key that somebody has is that of the vault or the cell. A heist's vault is guarded too."""
    ledger, vault = drafts.ledger, _vault(drafts)
    shut = vault or next((d for d in drafts.live if d.wish == RoomWish(kind="CELL")), None)
    keys = [d for d in drafts.live if d.wish.role == "key" and (d.held or not d.loose)]
    locked = [draft for draft in drafts.live if draft.wish.locked]
    if [key.wish.count for key in keys] == [len(locked)] == [1]:
        # "The cells are locked, and the warden has the key."
        is_shared = locked[0].wish.count > 1 and not (drafts.keys or ledger.wishes.locks)
        if is_shared:
            drafts.keys.append((keys[0], locked[0]))
    is_robbed = ledger.is_a_heist and vault is not None
    may_lock = 0 not in (ledger.wishes.locks, *map(ledger.wishes.amounts.get, ("lock", "door")))
    if not shut or shut in keys or shut.wish.role in ("entrance", "exit"):
        return
    if (len(keys) == 1 or is_robbed) and may_lock and not any(d.wish.locked for d in drafts.live):
        shut.wish = replace(shut.wish, locked=not shut.wish.hidden)
    is_empty = all(held.type != "monster" for held in shut.held) and not shut.wish.safe
    is_counted = "monster" in ledger.wishes.counts or ledger.wishes.amounts.get("monster") == 0
    if is_robbed and is_empty and not (is_counted or shut.wish.role or ledger.wishes.things):
        # They are some of the "eight guards", where the words count those.
        crowds = (held for draft in drafts.live if draft.is_crowd for held in draft.held)
        guards = next((held for held in crowds if held.type == "monster" and held.count), None)
        if not guards or (guards.count or 0) >= LEAST_DWELLERS:
            shut.held.append(Held("monster", guards.name if guards else None, None))
