"""Telling which room of a sheet is which from one harvest to the next, for its settings' sake."""

import json
import zlib
from collections import Counter, deque
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from roomwright.store.packing import ANNOTATIONS
from roomwright.store.records import Record
from roomwright.store.tuning import UNTUNED, Tuning

MOST_STRAYS = 1_000


class Trace(NamedTuple):
    """What is remembered of a room: enough to know it again, and its settings."""

    kind: str | None
    x: int
    y: int
    width: int
    height: int
    drawing: int
    squares: int
    words: int
    """Checksums. `words` is 0 if its notes say only its kind, or the same as another room's."""
    tuning: Tuning

    @property
    def is_set(self) -> bool:
        """Whether the user gave it a setting."""
        return self.tuning != UNTUNED

    def to_json(self) -> list[Any]:
        """One flat list: the signs, then the tuning."""
        *signs, tuning = self
        return [*signs, *tuning]

    @classmethod
    def from_json(cls, values: list[Any]) -> "Trace":
        signs = cls._fields.index("tuning")
        return cls._make([*values[:signs], Tuning(*values[signs:])])


# The signs that two rooms are one, surest first. None stands for no sign.
_SIGNS: tuple[Callable[[Trace], Hashable], ...] = (
    lambda room: (room.kind, room.drawing, room.x, room.y),
    lambda room: (room.kind, room.drawing),
    lambda room: (room.kind, room.words) if room.words else None,
    lambda room: (room.kind, room.squares, room.x, room.y),
)


def carry_settings(
    old: list[Record], strays: list[Trace], new: list[Record]
) -> tuple[list[Record], list[Trace]]:
    """The new records with the settings of the old, and the settings that found no room.

    Those are the strays. They are kept, since a room may only have lost its note for a while.
    """
    if not strays and all(Tuning.of(record) == UNTUNED for record in old):
        return new, []
    waiting = dict(enumerate([*_traces(old), *strays]))
    unclaimed = dict(enumerate(_traces(new)))
    settled = list(new)

    def pair(was: int, now: int) -> None:
        trace = waiting.pop(was)
        del unclaimed[now]
        settled[now] = trace.tuning.applied_to(new[now])

    def pair_by(sign: Callable[[Trace], Hashable]) -> None:
        queues: dict[Hashable, deque[int]] = {}
        for was, trace in waiting.items():
            queues.setdefault(sign(trace), deque()).append(was)
        queues.pop(None, None)
        for now, trace in list(unclaimed.items()):
            if queue := queues.get(sign(trace)):
                pair(queue.popleft(), now)

    for sign in _SIGNS:
        pair_by(sign)
    # Strays are left out here, or each would land on the next new room of its kind.
    for was, now in _likeliest({n: t for n, t in waiting.items() if n < len(old)}, unclaimed):
        if was in waiting and now in unclaimed:
            pair(was, now)
    # What is left may have been given another kind.
    pair_by(lambda room: (room.squares, room.x, room.y))
    return settled, [trace for trace in waiting.values() if trace.is_set][:MOST_STRAYS]


def _likeliest(old: dict[int, Trace], new: dict[int, Trace]) -> list[tuple[int, int]]:
    """Pairs of one kind, those that overlap or look alike first."""
    kinds_set = {trace.kind for trace in old.values() if trace.is_set}
    old = {n: trace for n, trace in old.items() if trace.kind in kinds_set}
    new = {n: trace for n, trace in new.items() if trace.kind in kinds_set}
    if len(old) * len(new) > MOST_STRAYS**2:
        # Rooms with no settings take part only to keep others from their places.
        old = dict([item for item in old.items() if item[1].is_set][:MOST_STRAYS])
    pairs = [(was, now) for was in old for now in new if old[was].kind == new[now].kind]
    return sorted(pairs, key=lambda pair: _unlikeness(old[pair[0]], new[pair[1]]))


def _unlikeness(one: Trace, other: Trace) -> tuple[int, ...]:
    across = min(one.x + one.width, other.x + other.width) - max(one.x, other.x)
    down = min(one.y + one.height, other.y + other.height) - max(one.y, other.y)
    shared = max(across, 0) * max(down, 0)
    is_in_its_place = 3 * shared >= max(one.width * one.height, other.width * other.height)
    return (
        -shared if is_in_its_place else 0,
        one.squares != other.squares,
        abs(one.width - other.width) + abs(one.height - other.height),
        abs(one.x - other.x) + abs(one.y - other.y),
    )


def _traces(records: list[Record]) -> list[Trace]:
    traces = list(map(_trace, records))
    uses = Counter(trace.words for trace in traces)
    return [trace if uses[trace.words] == 1 else trace._replace(words=0) for trace in traces]


def _trace(record: Record) -> Trace:
    drawing = {k: v for k, v in record.content().items() if k not in ("origin", *ANNOTATIONS)}
    words = sorted(note["text"] for note in drawing.get("notes", ()))
    says_more = "".join(words).strip(" .:\n").upper() != record.kind
    return Trace(
        *(record.kind, record.x or 0, record.y or 0, record.width, record.height),
        *(_sum(drawing), _sum(drawing.get("squares")), _sum(words) if says_more else 0),
        Tuning.of(record),
    )


def _sum(value: object) -> int:
    return zlib.crc32(json.dumps(value).encode())
