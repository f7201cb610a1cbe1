"""The rooms' notes. None is used twice on a floor, and each is true of its room."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from roomwright.generate.furnish.contents import Contents
from roomwright.generate.furnish.styles import kind_like
from roomwright.sheet import Note
from roomwright.themes.nouns import capitalised
from roomwright.themes.theme import Theme

Unused = list[tuple[str, str]]
"""Notes, each after what a room must have for it to be true."""

_ALWAYS = ""


def write_notes(
    rooms: Iterable[Contents],
    theme: Theme,
    depth: int,
    drawn: Iterable[Note],
    roll: Callable[[], float],
) -> None:
    """A room for which nothing new is left to say has its kind alone."""
    used = {note.text.partition(". ")[2] for note in drawn}
    general = _listed(theme.notes, theme.notes_if)
    unused: dict[str | None, Unused] = {}
    called = Counter[str]()
    for room in rooms:
        has, inside = room.has, room.interior
        has.update((_ALWAYS, room.role or _ALWAYS, "deeper" if depth > 1 else "first"))
        has.update(("water" if inside.water else "dry", "guarded" if "monster" in has else "quiet"))
        if room.kind not in unused:
            kind = kind_like(theme, room.kind or "")
            unused[room.kind] = _listed(kind.notes, kind.notes_if)
        if words := room.wish.called:
            called[words] += 1
            text = capitalised(words) + (f" {called[words]}." if called[words] > 1 else ".")
        else:
            text = _take(unused[room.kind], has, used, roll) or _take(general, has, used, roll)
        bit = inside.nearest(inside.middle, room.vacant or inside.walk)
        x, y = inside.square(bit & -bit)
        room.map.notes.append(Note(room.x + x, room.y + y, f"{room.kind}. {text}".rstrip(), {}))


def _listed(notes: Sequence[str], notes_if: Mapping[str, Sequence[str]]) -> Unused:
    always = [(_ALWAYS, text) for text in notes]
    return always + [(need, text) for need, texts in notes_if.items() for text in texts]


def _take(unused: Unused, has: set[str], used: set[str], roll: Callable[[], float]) -> str:
    start = int(roll() * len(unused))
    for index in range(start, start - len(unused), -1):
        need, text = unused[index]
        if need in has and text not in used:
            del unused[index]
            used.add(text)
            return text
    return ""
