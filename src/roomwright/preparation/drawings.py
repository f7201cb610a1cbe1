"""The drawn rooms that the words and the plan mean by "my arena"."""

import re
from dataclasses import replace

from roomwright.errors import BadInput
from roomwright.generate.plan import Plan
from roomwright.generate.wishes import RoomWish, Wishes
from roomwright.rooms.drawn import DrawnRoom
from roomwright.rooms.shelf import Shelf
from roomwright.sheet import Room
from roomwright.themes.nouns import plural

_MOST_NAMES_SHOWN = 8


def _plain(name: str | None) -> str:
    """A name without its case and its punctuation: "Old_Den" and "old-den" are one."""
    return re.sub(r"[\W_]+", "", name or "").casefold()


def looked_up(
    wishes: Wishes,
    plan: Plan | None,
    prefabs: tuple[DrawnRoom, ...],
    shelf: Shelf | None,
    pinned: list[Room],
) -> tuple[Wishes, Plan | None]:
    """The wishes and the plan, with the drawn rooms that each "my ..." means."""
    stored = list(shelf.rooms.values()) if shelf else []
    claimed: set[int | str] = set()

    def look_up(wish: RoomWish) -> RoomWish:
        if not wish.mine:
            return wish
        said = _plain(wish.mine)

        def is_called(*names: str | None) -> bool:
            return any(
                said in (_plain(name), _plain(plural(name.lower()))) for name in names if name
            )

        for room in pinned:
            if room.id not in claimed and is_called(room.kind, room.template):
                claimed.add(room.id)
                return replace(wish, pinned_room=room.id)
        # A name is surer than a kind, and the user's own rooms come before the starters.
        own = [room for room in stored if not room.starter]
        for names in (
            [room.name for room in prefabs if is_called(room.name)],
            [room.id for room in own if is_called(room.id, room.name)],
            [room.name for room in prefabs if is_called(room.kind)],
            [
                room.id
                for room in own
                if is_called(room.kind) or (room.kind and room.kind == wish.kind)
            ],
            [room.id for room in stored if is_called(room.id, room.name, room.kind)],
        ):
            if names:
                return replace(wish, drawings=tuple(names))
        return wish

    if any(wish.mine for wish in wishes.room_wishes):
        wishes = replace(wishes, room_wishes=list(map(look_up, wishes.room_wishes)))
    if plan is None:
        return wishes, None
    rooms = tuple(room._replace(wish=look_up(room.wish)) for room in plan.rooms)
    for _, wish, line, _, _ in rooms:
        if wish.mine and not wish.drawings and wish.pinned_room is None:
            known = [room.name for room in prefabs] + [
                room.name or room.id for room in stored if not room.starter
            ]
            cure = (
                f"Use one of {', '.join(known[:_MOST_NAMES_SHOWN])}, or"
                if known
                else "Give it as a prefab, or"
            )
            raise BadInput(
                f'{plan.where}, line {line}: no prefab or stored room is called "{wish.mine}". '
                f"{cure} add it to the store."
            )
    return replace(wishes, ignored=[*wishes.ignored, *plan.ignored]), replace(plan, rooms=rooms)
