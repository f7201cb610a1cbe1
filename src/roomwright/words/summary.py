"""Settling wishes that bear on each other, and saying what was understood."""

from dataclasses import replace

from roomwright.errors import BadInput
from roomwright.generate.sizes import SIZES
from roomwright.generate.wishes import RoomWish, Wishes
from roomwright.themes.theme import LEAST_SIDES
from roomwright.words.english import ONLY
from roomwright.words.ledger import Draft, Ledger

MOST_ROOMS_ASKED = 1_000_000

_SHAPES = {
    "rectangle": "rectangular",
    "l": "L-shaped",
    "cross": "cross-shaped",
    "octagon": "octagonal",
}
_AMOUNTS = {
    "water": "water",
    "secret": "secret rooms",
    "treasure": "treasure rooms",
    "boss": "bosses",
    "tall": "tall rooms",
}
_TEMPLATES = {"always": "use my rooms", "store": "use some of my rooms", "rules": "no stored rooms"}


def conclude(ledger: Ledger) -> Wishes:
    """The finished wishes."""
    wishes = ledger.wishes
    if (asked := sum(draft.wish.count for draft in ledger.drafts)) > MOST_ROOMS_ASKED:
        raise BadInput(
            f"The words ask for {asked:,} rooms, over the limit of {MOST_ROOMS_ASKED:,}. "
            "Ask for fewer."
        )
    for draft in ledger.drafts:
        _settle_room(ledger, draft)
    _settle_floor(ledger)
    wishes.understood = _understood(wishes, ledger.drafts)
    # The treasure has its room, so none is added unasked.
    if any(draft.hoard for draft in ledger.drafts):
        wishes.amounts.setdefault("treasure", 0)
    # Every floor has these two, unasked.
    given = (RoomWish(role="entrance"), RoomWish(role="exit"))
    wishes.room_wishes = [draft.wish for draft in ledger.drafts if draft.wish not in given]
    wishes.ignored = list(dict.fromkeys(wishes.ignored))
    wishes.unmet = list(dict.fromkeys(wishes.unmet))
    return wishes


def _settle_room(ledger: Ledger, draft: Draft) -> None:
    wish = draft.wish
    if wish.size:
        wish = replace(wish, scale=None)
        if wish.shape and min(wish.size or ()) < (least := LEAST_SIDES[wish.shape]):
            ledger.cannot(draft.quote, f"that shape needs {least} squares a side; the size holds.")
            wish = replace(wish, shape=None)
    if wish.role == "entrance" and wish.count > 1:
        ledger.cannot(draft.quote, "a floor has one entrance.")
        wish = replace(wish, count=1)
    if wish.role == "entrance" and wish.locked:
        ledger.cannot(draft.quote, "the entrance cannot be locked: its key would be out of reach.")
        wish = replace(wish, locked=False)
    draft.wish = wish
    forbidding = [("kind_amounts", wish.kind), ("amounts", wish.role)]
    forbidding += [("amounts", "tall" * wish.tall), ("amounts", "water" * wish.flooded)]
    for name, key in forbidding:
        value, quote = ledger.said.get((name, key or ""), (None, ""))
        if value == 0:
            ledger.disagree(quote, draft.quote, "only the rooms asked for are let in")


def _settle_floor(ledger: Ledger) -> None:
    wishes, said = ledger.wishes, ledger.said
    if wishes.size and wishes.rooms:
        least, most = SIZES[wishes.size]
        if wishes.rooms < least or (wishes.rooms > most and wishes.size != "giant"):
            outcome = f"the number holds ({wishes.size} is {least} to {most} rooms)"
            ledger.disagree(said["size", ""][1], said["rooms", ""][1], outcome)
    for name, field in (("loop", "loops"), ("lock", "locks")):
        count, factor = getattr(wishes, field), wishes.amounts.get(name)
        if count is None and factor == 0:
            setattr(wishes, field, 0)
        elif count is not None:
            wishes.amounts.pop(name, None)
            if not count:
                wishes.amounts[name] = 0
            if ("amounts", name) in said and (count == 0) != (said["amounts", name][0] == 0):
                ledger.disagree(said["amounts", name][1], said[field, ""][1], "the number holds")
    locked = [draft for draft in ledger.drafts if draft.wish.locked]
    if locked and wishes.locks == 0:
        quote = (said.get(("locks", "")) or said["amounts", "lock"])[1]
        ledger.disagree(quote, locked[0].quote, "only the rooms asked for are locked")
        wishes.locks = sum(draft.wish.count for draft in locked)
        del wishes.amounts["lock"]


def _understood(wishes: Wishes, drafts: list[Draft]) -> list[str]:
    said = []
    if wishes.size:
        said.append(f"a {wishes.size} floor")
    if wishes.theme:
        said.append(f"the {wishes.theme} theme")
    if wishes.rooms:
        said.append(f"{_counted(wishes.rooms, 'room')} in all")
    said += (describe(draft.wish) + " holding the treasure" * draft.hoard for draft in drafts)
    for noun, count in (("loop", wishes.loops), ("lock", wishes.locks)):
        if count:
            said.append(_counted(count, noun))
    for name, factor in wishes.amounts.items():
        said.append(_how_many(factor, _AMOUNTS.get(name, f"{name}s")))
    asked = {draft.wish.kind for draft in drafts}
    for kind, factor in wishes.kind_amounts.items():
        other = "other " if kind in asked and not factor else ""
        said.append(_how_many(factor, f"{other}{kind} rooms"))
    if wishes.templates:
        said.append(_TEMPLATES[wishes.templates])
    return said


def describe(wish: RoomWish) -> str:
    """A wish for rooms, in words.

    >>> describe(RoomWish(2, "LAB", tall=True, size=(9, 7), locked=True))
    '2 tall LAB rooms of 9 by 7 behind a locked door'
    """
    words = (
        wish.scale,
        "tall" * wish.tall,
        "flooded" * wish.flooded,
        wish.shape and _SHAPES.get(wish.shape, wish.shape),
        wish.role,
        wish.kind,
        None if (wish.kind or "").split()[-1:] == ["ROOM"] else "room",
    )
    rooms = _counted(wish.count, " ".join(word for word in words if word))
    if wish.size:
        rooms += " of {} by {}".format(*wish.size)
    return f"{rooms} behind a locked door" if wish.locked else rooms


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _how_many(factor: float, noun: str) -> str:
    if factor == 0:
        return f"no {noun}"
    if factor == ONLY.factor:
        return f"{noun} wherever there is a choice"
    if factor == 1:
        return f"{noun} as usual"
    word = "more" if factor > 1 else "less" if noun == "water" else "fewer"
    return f"{word} {noun} (x{factor:g})"
