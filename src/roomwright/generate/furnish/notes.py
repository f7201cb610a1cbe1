"""The rooms' notes. None is used twice on a floor, and each is true of its room."""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache, partial

from roomwright.generate.furnish.contents import Contents
from roomwright.generate.request import Request
from roomwright.sheet import Note
from roomwright.themes.likeness import kind_like
from roomwright.themes.nouns import capitalised
from roomwright.themes.theme import Theme

Unused = list[tuple[str, str]]
"""Notes, each after what a room must have for it to be true."""

_ALWAYS = ""


def write_notes(
    rooms: Iterable[Contents], request: Request, drawn: Iterable[Note], roll: Callable[[], float]
) -> None:
    """Those of earlier floors come last. A room for which nothing is left has its kind alone."""
    theme, used = request.theme, {note.text.partition(". ")[2] for note in drawn}
    general = list(_notes_of(theme, None))
    unused: dict[str | None, Unused] = {}
    called: dict[str, int] = {}
    how_deep = "deeper" if request.depth > 1 else "first"
    for room in rooms:
        has, inside = room.has, room.interior
        has.update(
            (_ALWAYS, room.role or _ALWAYS, how_deep, "water" if inside.water else "dry"),
            ("guarded" if "monster" in has else "quiet",),
        )
        if (own := unused.get(room.kind)) is None:
            own = unused[room.kind] = list(_notes_of(theme, room.kind or ""))
        if words := room.wish.called:
            called[words] = called.get(words, 0) + 1
            text = capitalised(words) + (f" {called[words]}." if called[words] > 1 else ".")
        else:
            take = partial(_take, has=has, used=used, roll=roll)
            text = take(own, request.met) or take(general, request.met)
            text = text or (take(own, ()) or take(general, ()) if request.met else "")
        bit = inside.nearest(inside.middle, room.free or room.vacant or inside.walk)
        x, y = inside.square(bit & -bit)
        room.map.notes.append(Note(room.x + x, room.y + y, f"{room.kind}. {text}".rstrip(), {}))


@lru_cache(maxsize=1024)
def _notes_of(theme: Theme, kind: str | None) -> tuple[tuple[str, str], ...]:
    """A kind's notes or, with None, the theme's own."""
    owner = theme if kind is None else kind_like(theme, kind)
    needs = ((_ALWAYS, owner.notes), *owner.notes_if.items())
    return tuple((need, text) for need, texts in needs for text in texts)


def _take(
    unused: Unused,
    met: Collection[object],
    has: set[str],
    used: set[str],
    roll: Callable[[], float],
) -> str:
    start = int(roll() * len(unused))
    for index in range(start, start - len(unused), -1):
        need, text = unused[index]
        if need in has and text not in used and text not in met:
            del unused[index]
            used.add(text)
            return text
    return ""
