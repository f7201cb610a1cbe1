"""A floor's plan: a Mermaid flowchart of its rooms and passages, from which another can be
grown."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from roomwright.errors import BadInput
from roomwright.formats.writing import Options
from roomwright.rooms.passages import PassageFinder
from roomwright.sheet import Room, Sheet, Thing
from roomwright.sheet.parts import LockName

_ROLES = {
    "entrance": "the entrance",
    "exit": "the exit",
    "boss": "the boss",
    "treasure": "the treasure",
}
# Mermaid has a use of its own for these.
_RESERVED = ("end", "graph", "flowchart", "subgraph", "style", "class", "click", "direction")


def write(sheet: Sheet, stem: str, options: Options) -> dict[str, bytes]:
    return {f"{stem}.mmd": plan_text(sheet).encode()}


def plan_text(sheet: Sheet) -> str:
    """It is read off the squares, so it is true of a floor that was edited, and of a drawing."""
    if not sheet.rooms and any(row.strip() for row in sheet.squares):
        from roomwright.rooms.pinning import rooms_to_pin
        from roomwright.themes.loading import load_theme

        sheet = replace(sheet, rooms=rooms_to_pin(sheet, (), load_theme())[1])
    if not sheet.rooms and sheet.plan:
        return sheet.plan.rstrip() + "\n"
    if not sheet.rooms:
        raise BadInput(
            f"{sheet.path or 'The sheet'} has no rooms to make a plan of. Grow a floor first."
        )
    writer = _Writer(sheet)
    links = [*writer.passages(), *writer.lifts()]
    return "".join(f"{line}\n" for line in ("flowchart LR", *writer.rooms(), *links))


class _Writer:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.finder = sheet, PassageFinder(sheet)
        self.names: dict[int | str, str] = {}
        self._taken: set[str] = set(_RESERVED)
        for room in sorted(sheet.rooms, key=lambda room: not room.node):
            self.names[room.id] = self._unique(room.node or f"r{room.id}")
        self.held: defaultdict[int | str, list[Thing]] = defaultdict(list)
        for thing in sheet.things:
            if thing.opens or thing.type in ("entrance", "exit", "lift"):
                self.held[self.finder.room_of(thing).id].append(thing)
        self.locks: dict[LockName, str] = {}

    def _unique(self, text: str) -> str:
        name = re.sub(r"[^\w-]+|-(?!\w)|(?<!\w)-", "_", text)
        while name.casefold() in self._taken:
            name += "_"
        self._taken.add(name.casefold())
        return name

    def passages(self) -> Iterator[str]:
        junctions = 0
        for passage in self.finder.passages():
            openings, gates = passage.openings, passage.gates_between
            firsts = {
                opening.room.id: index for index, opening in reversed(list(enumerate(openings)))
            }
            ends = sorted(firsts.values())
            # A plan reads a junction's gates as seen from its first room, which has the fewest.
            ends.sort(key=lambda one: sum(len(gates(one, other)) for other in ends))
            is_junction = len(ends) > 2 and all(
                self._opens_from(openings[other].room, gate)
                for other in ends
                for gate in gates(ends[0], other)
                if gate.shortcut
            )
            junctions += is_junction
            for one, other in combinations(ends, 2):
                a, b = openings[one].room, openings[other].room
                words = f"junction {junctions}" if is_junction else ""
                yield self._link(a, b, gates(one, other)[::-1], words)

    def _opens_from(self, room: Room, gate: Thing) -> bool:
        return any(thing.opens == gate.lock for thing in self.held[room.id])

    def lifts(self) -> Iterator[str]:
        stops: defaultdict[LockName, list[tuple[Room, Thing]]] = defaultdict(list)
        for room in self.sheet.rooms:
            for thing in self.held[room.id]:
                if thing.type == "lift" and thing.link:
                    stops[thing.link].append((room, thing))
        for shaft in stops.values():
            for (a, here), (b, there) in combinations(shaft, 2):
                if a is not b:
                    yield self._link(
                        a, b, tuple(lift for lift in (here, there) if lift.lock), "lift"
                    )

    def _link(self, a: Room, b: Room, gates: tuple[Thing, ...], words: str) -> str:
        locked = next((gate for gate in gates if gate.lock), None)
        if locked and locked.shortcut:
            words += " shortcut"
            if self._opens_from(b, locked) and not words.startswith("junction"):
                a, b = b, a
        elif locked and locked.lock:
            plain = " ".join(re.findall(r"\w+", str(locked.lock).lower())) or "odd"
            while locked.lock not in self.locks and plain in self.locks.values():
                plain += "x"
            words += f" locked {self.locks.setdefault(locked.lock, plain)}"
        # A plan may not hide the way to the exit, as a drawing may.
        is_secret = any(
            gate.type == "cover" and (gate.by == "generator" or False in (a.main, b.main))
            for gate in gates
        )
        label = f"|{words.strip()}|" if words else ""
        return f"  {self.names[a.id]} {'-.-' if is_secret else '---'}{label} {self.names[b.id]}"

    def rooms(self) -> Iterator[str]:
        for room in self.sheet.rooms:
            held = self.held[room.id]
            stairs = [t.type for t in held if t.type in ("entrance", "exit")]
            role = min(stairs, default=room.role if room.role in ("boss", "treasure") else None)
            parts = [_ROLES[role]] if role else []
            parts += [
                f"the {self.locks[t.opens]} key" for t in held if t.opens in self.locks and t.opens
            ]
            kind = " ".join(re.findall(r"[\w'-]+", (room.kind or "").upper()))
            label = " in ".join(filter(None, (" and ".join(parts), kind and f"a {kind}")))
            yield f"  {self.names[room.id]}[{label or 'a room'}]"
