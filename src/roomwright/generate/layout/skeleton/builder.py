"""Laying the steps of a skeleton: chains of rooms, and the corridors that close them into
cycles."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice, product
from typing import NamedTuple

from roomwright.generate.choose.choice import Choice
from roomwright.generate.dice import Dice
from roomwright.generate.graph.model import Edge
from roomwright.generate.layout.passages import across, find_passage, squarely
from roomwright.generate.layout.routing import Window
from roomwright.generate.layout.site import NoRoom, Passage, Placed
from roomwright.generate.layout.skeleton.lanes import Lanes, best_effort, mended, squares_in
from roomwright.generate.plan import OPEN, Gate
from roomwright.grid import XY, Box

_CANDIDATES = 20
_CHAIN_TRIES = 3
_MOST_LAID_AGAIN = 16
"""A longer chain is slow to lay, and one try at it comes out about as tight as another."""
_MOST_FENCES = 12
# The further tries that a chain has at closing with no corridor at all.
_SNUG_TRIES = 10
_SHORT_CLOSING = 6
_LONGEST = 2_000


class _State(NamedTuple):
    """All that is needed to undo what has been laid since."""

    rooms: int
    passages: int
    taken: int
    built: Box
    needs: Counter[int]


class Builder:
    def __init__(
        self,
        window: Window,
        choices: dict[int, Choice],
        edges: list[Edge],
        gaps: tuple[int, ...],
        dice: Dice,
    ) -> None:
        self.window, self.site, self.choices, self.dice = window, window.site, choices, dice
        # With all the rock that there is, each failed try at the floor leaves more between
        # the rooms.
        spread = 0 if any(self.site.fixed) else self.site.attempt // 2
        self.gaps = [gap + spread + self.site.slack for gap in gaps]
        self.curl = 0.12
        """How much a chain of rooms keeps to the middle. Below 0 it strikes out."""
        self.edges = {frozenset(edge[:2]): edge for edge in edges}
        self.needs = Counter(end for edge in edges for end in (edge.a, edge.b) if end is not None)
        """For each node, how many of its corridors are still to be dug."""
        self.placed = {room.choice.node.number: room for room in self.site.rooms}
        box = window.grid.box
        x, y = (box.left + box.right) // 2, (box.top + box.bottom) // 2
        self.built = self.site.extent() if self.placed else Box(x, y, x, y)
        self.lanes: Lanes = {}
        self._excused: Counter[int] = Counter()
        """The lanes that could not be had in the first place, and are not asked for again."""
        self.keep_what_lanes_there_are()

    def _wanted(self) -> dict[Placed, int]:
        counts = ((room, self.needs[n] - self._excused[n]) for n, room in self.placed.items())
        return {room: count for room, count in counts if count > 0}

    def keep_what_lanes_there_are(self) -> None:
        """Keep what lanes can be had, and from now on ask for no others."""
        self._excused.clear()
        wanted = self._wanted()
        self.lanes = best_effort(self.window, wanted, self.built)
        for room, count in wanted.items():
            self._excused[room.choice.node.number] = count - len(self.lanes[room])

    def ask_for_no_lanes(self) -> None:
        self._excused, self.lanes = self.needs.copy(), {}

    def give_up(self, a: int, b: int) -> Edge:
        self.needs.subtract((a, b))
        return self.edges[frozenset((a, b))]

    def _state(self) -> _State:
        site = self.site
        return _State(
            len(site.rooms), len(site.passages), self.window.taken, self.built, self.needs.copy()
        )

    def _undo(self, state: _State) -> None:
        for room in self.site.rooms[state.rooms :]:
            del self.placed[room.choice.node.number]
        self.site.take_back(state.rooms, state.passages)
        self.window.taken, self.built, self.needs = state.taken, state.built, state.needs.copy()

    def _add(self, room: Placed) -> None:
        self.placed[room.choice.node.number] = self.site.add(room)
        self.window.taken |= self.window.grid.of(room.block)
        self.built = Box.round([*self.built.corners(), *room.block.corners()])

    def _dig(self, passage: Passage) -> None:
        """Dig a passage, and add the room at its far end if that is new."""
        a, b = passage.a.choice.node.number, passage.b.choice.node.number
        if b not in self.placed:
            self._add(passage.b)
        self.site.dig(passage if self.edges[frozenset((a, b))].a == a else passage.reversed())
        self.window.taken |= self.window.squares_of(passage)
        self.built = Box.round([*self.built.corners(), *passage.corners])
        self.needs.subtract((a, b))

    def _gate(self, a: Placed | int, b: int) -> Gate:
        number = a if isinstance(a, int) else a.choice.node.number
        return self.edges[frozenset((number, b))].gate

    def _keep_lanes(self) -> bool:
        lanes = mended(self.window, self.lanes, self._wanted(), self.built)
        self.lanes = self.lanes if lanes is None else lanes
        return lanes is not None

    def begin(self, number: int) -> None:
        """Lay a room that no corridor leads to yet: in the middle, or else near the rest."""
        if number in self.placed:
            return
        choice, window = self.choices[number], self.window
        template, grid = choice.template, window.grid
        x, y = (self.built.left + self.built.right) // 2, (self.built.top + self.built.bottom) // 2
        for apart, shun in ((5, squares_in(self.lanes)), (1, 0)):
            shut = window.taken | shun
            for _ in range(apart):
                shut = grid.grown(shut)
            corners = grid.corners_of(window.inside & ~shut, template.width, template.height)
            start = grid.bit((max(x - template.width // 2, 1), max(y - template.height // 2, 1)))
            if number in self.site.aims:
                start = grid.bit(self.site.corner_at_aim(choice))
            for wave in grid.waves(start, grid.all):
                for left, top in grid.squares(wave & corners):
                    self._add(
                        self.site.sketch(
                            choice, left - template.block.left, top - template.block.top
                        )
                    )
                    if not self._keep_lanes():
                        self.keep_what_lanes_there_are()
                    return
        raise NoRoom(choice)

    def attach(self, start: int, number: int) -> bool:
        """Lay a room beyond another, with no cycle to close."""
        host, state = self.placed[start], self._state()
        x, y = (self.built.left + self.built.right) / 2, (self.built.top + self.built.bottom) / 2
        # A dead end fills a gap; a room with more beyond it needs open rock.
        pull = {1: 0.25, 2: self.curl, 3: 0}.get(self.needs[number], -0.2)

        def cost(passage: Passage) -> float:
            room = passage.b
            if number in self.site.aims:
                return self.site.off_aim(room.choice, room.block)
            return pull * (
                abs(room.left + room.right - 2 * x) * 0.4
                + abs(room.top + room.bottom - 2 * y) * 0.55
            )

        for passage in self._places(host, number, cost, 0):
            self._dig(passage)
            if self._keep_lanes():
                return True
            self._undo(state)
        return False

    def _places(
        self, host: Placed, number: int, cost: Callable[[Passage], float], longer: int
    ) -> Iterator[Passage]:
        """Passages from a host to a new room: the best few straight ones, and then winding ones."""
        choice, dice, window = self.choices[number], self.dice, self.window
        gate, ports = self._gate(host, number), host.choice.template.ports
        pin = host.choice.template.pin
        every, own = squares_in(self.lanes), self.lanes.get(host, [])
        # The corridor may take the place of one of the host's lanes, unless a way is left for it.
        is_way_left = len(own) < self.needs[host.choice.node.number]
        fences = [every] if is_way_left else [every ^ lane.squares for lane in own]
        others = every if is_way_left else squares_in(self.lanes, (host,))
        found = []
        sides = [
            s for s in range(4) if host.choice.template.sides[s] and choice.template.sides[s ^ 2]
        ]
        for turn in range(_CANDIDATES if sides else 0):
            side = sides[turn % len(sides)]
            pick = dice.early if turn < _CANDIDATES // 2 and not pin else dice.pick
            port = pick(host.choice.template.sides[side])
            port = pin.loose_ends[turn] if pin and turn < len(pin.loose_ends) else port
            entries = choice.template.sides[port.side ^ 2]
            if not entries or (pin and port not in ports):
                continue
            if self.site.is_door_to_door:
                entries = squarely(host.choice.template, port, choice.template)
            gap = dice.pick(self.gaps) + dice.between(0, longer) + host.is_junction
            if entries and (
                passage := across(self.site, host, port, choice, pick(entries), gap, gate)
            ):
                is_in_the_way = bool(window.grid.of(passage.b.block.grown(1)) & others)
                is_drawn_for = bool(pin and port in pin.loose_ends)
                luck = 2 * dice.roll() + 5 * is_in_the_way - 30 * is_drawn_for
                found.append(
                    (cost(passage) + luck + 0.3 * abs(gap - longer) + turn * 0.05, turn, passage)
                )
        yield from (passage for _, _, passage in sorted(found)[:4])
        yield from islice(window.place([host], choice, gate, others, others), 2)
        # Beside the outermost of several lanes there is space that touches none of them.
        for fence in fences if len(fences) > 1 else ():
            yield from islice(window.place([host], choice, gate, fence, fence), 1)
        # Out along that way, to where the lanes can easily make way.
        for margin in (3, 6 + 2 * sum(map(len, self.lanes.values()))):
            near = window.grid.of(self.built.grown(margin))
            for avoid in fences:
                yield from islice(window.place([host], choice, gate, avoid & near, near), 2)
        yield from islice(window.place([host], choice, gate), 3)

    def close(self, start: int, rooms: list[int], end: int) -> bool:
        """Lay a chain of rooms between two that are laid. Of several tries the tightest is kept."""
        window, everywhere = self.window, self.window.centres
        beyond = window.grid.all ^ window.grid.of(self.built.grown(2))
        # A chain inside a closed cycle would have no way out for what hangs from it.
        window.centres &= sum(window.grid.waves(beyond, window.clear_of(window.taken)))
        try:
            return self._close(start, rooms, end)
        finally:
            window.centres = everywhere

    def _close(self, start: int, rooms: list[int], end: int) -> bool:
        state, lanes = self._state(), self.lanes
        best: tuple[int, list[Passage], Lanes] | None = None
        snug = _SNUG_TRIES * self.site.is_door_to_door
        for attempt in range(-snug, _CHAIN_TRIES) if rooms else (0,):
            passages = self._chain(start, rooms, end, max(attempt, 0))
            length = sum(passage.length for passage in passages)
            if passages and (best is None or length < best[0]):
                best = length, passages, self.lanes
            self._undo(state)
            self.lanes = lanes
            enough = _SHORT_CLOSING + 3 * len(rooms) + 6 * attempt
            is_final = attempt >= 2 or (attempt >= 0 and len(rooms) > _MOST_LAID_AGAIN)
            if best and (is_final or best[0] <= (len(rooms) + 1 if attempt < 0 else enough)):
                break
        if best is None:
            return False
        for passage in best[1]:
            self._dig(passage)
        self.lanes = best[2]
        return True

    def _chain(self, start: int, rooms: list[int], end: int, attempt: int) -> list[Passage]:
        """Lay the rooms one by one, each where a corridor from it could still close the cycle."""
        goal, host, passages = self.placed[end], self.placed[start], []
        last_gate = self._gate(rooms[-1] if rooms else start, end)
        guide = None
        if host is not goal:
            guide = self._closing(host, goal, OPEN if rooms else last_gate)
            if guide is None:
                return []
        for index, number in enumerate(rooms):
            rest, state, lanes = rooms[index + 1 :], self._state(), self.lanes
            cost, longer = self._steering(host, number, rest, goal, guide)
            for passage in self._places(host, number, cost, longer + attempt // 2):
                self._dig(passage)
                if guide := self._closing(passage.b, goal, OPEN if rest else last_gate):
                    break
                self._undo(state)
                self.lanes = lanes
            else:
                return []
            passages.append(passage)
            host = passage.b
        assert guide is not None
        self._dig(guide)
        return [*passages, guide]

    def _closing(self, tip: Placed, goal: Placed, gate: Gate) -> Passage | None:
        """A corridor between two rooms that would leave a lane for every other link.

        Those lanes are kept, and they hold the rest of the chain to the same way round.
        """
        window, wanted = self.window, self._wanted()
        for room in (tip, goal):
            wanted[room] = max(wanted.get(room, 0) - 1, 0)
        taken = window.taken
        for passage in self._joins(tip, goal, gate):
            window.taken |= window.squares_of(passage)
            built = Box.round([*self.built.corners(), *passage.corners])
            lanes = mended(window, self.lanes, wanted, built)
            window.taken = taken
            if lanes is not None:
                self.lanes = lanes
                return passage
        return None

    def _joins(self, a: Placed, b: Placed, gate: Gate) -> Iterator[Passage]:
        """The plainest corridor, and then ones that keep clear of more and more of the lanes."""
        window = self.window
        plain = find_passage(self.site, a, b, gate)
        if plain and plain.length <= _SHORT_CLOSING:
            yield plain
        whole = {
            room: [lane for lane in own if not lane.walls & window.taken]
            for room, own in self.lanes.items()
        }
        others, every = squares_in(whole, (a, b)), squares_in(whole)
        spared = [[0, *(lane.squares for lane in whole.get(room, ()))] for room in (a, b)]
        fences = [others, *(every & ~one & ~other for one, other in product(*spared)), 0]
        tried = []
        for fence in list(dict.fromkeys(fences))[:_MOST_FENCES]:
            passage = next(window.routes(a, [b], _LONGEST, fence, gate), None)
            if plain and passage and _SHORT_CLOSING < plain.length <= passage.length + 3:
                yield plain
                plain = None
            if passage and passage.corners not in tried:
                tried.append(passage.corners)
                yield passage
            if len(tried) > 2:
                return

    def _steering(
        self, host: Placed, number: int, rest: list[int], goal: Placed, guide: Passage | None
    ) -> tuple[Callable[[Passage], float], int]:
        """What makes a place good for the next room of a chain, and how much longer its
        corridor."""
        templates = [self.choices[each].template for each in (number, *rest)]
        own, *strides = [(template.width + template.height) // 2 + 2 for template in templates]
        aim: XY | None = None
        longer = 0
        if guide and guide.length > 0.6 * (own + sum(strides)) + 3:
            # There is far to go, so the rooms keep to the way there and share out its length.
            longer = max(guide.length - own - sum(strides), 0) // (len(rest) + 2)
            aim = guide.track()[min(longer + own // 2 + 1, guide.length - 1)][0]
        wanted = min(host.block.steps_to(goal.block) + own, 0.4 * sum(strides))

        def cost(passage: Passage) -> float:
            room = passage.b
            if aim:
                across = abs(room.left + room.right - 2 * aim[0])
                return (across + abs(room.top + room.bottom - 2 * aim[1])) / 2
            apart = room.block.steps_to(goal.block)
            if rest:
                return 0.7 * abs(apart - wanted)
            closing = find_passage(self.site, room, goal) if apart < 12 else None
            return closing.length + len(closing.corners) - 2 if closing else 8 + apart

        return cost, longer
