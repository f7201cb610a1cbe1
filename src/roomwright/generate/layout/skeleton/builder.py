"""Laying the steps of a skeleton: chains of rooms, and the corridors that close them into
cycles."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice, pairwise, product
from typing import NamedTuple

from roomwright.generate.choose.choice import Choice
from roomwright.generate.dice import Dice
from roomwright.generate.graph.model import Edge
from roomwright.generate.layout.passages import across, find_passage
from roomwright.generate.layout.routing import Window
from roomwright.generate.layout.site import NoRoom, Passage, Placed
from roomwright.generate.layout.skeleton.lanes import Lanes, best_effort, mended, squares_in
from roomwright.generate.plan import Gate
from roomwright.grid import XY, Box

_CANDIDATES = 28
_CHAIN_TRIES = 14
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
        self.gaps = gaps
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
        pull = 0.25 if self.needs[number] == 1 else 0.12 if self.needs[number] == 2 else 0

        def cost(passage: Passage) -> float:
            room = passage.b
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
        others = squares_in(self.lanes, (host,))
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
            gap = dice.pick(self.gaps) + dice.between(0, longer) + host.is_junction
            if passage := across(self.site, host, port, choice, pick(entries), gap, gate):
                is_in_the_way = bool(window.grid.of(passage.b.block.grown(1)) & others)
                is_drawn_for = bool(pin and port in pin.loose_ends)
                luck = 2 * dice.roll() + 5 * is_in_the_way - 30 * is_drawn_for
                found.append(
                    (cost(passage) + luck + 0.3 * abs(gap - longer) + turn * 0.05, turn, passage)
                )
        yield from (passage for _, _, passage in sorted(found)[:4])
        near = window.grid.of(self.built.grown(3))
        yield from islice(window.place([host], choice, gate, others, others), 2)
        yield from window.place([host], choice, gate, others & near, near)

    def close(self, start: int, rooms: list[int], end: int) -> bool:
        """Lay a chain of rooms between two that are laid. Of several tries the tightest is kept."""
        state = self._state()
        best: tuple[int, list[Passage], Lanes] | None = None
        for attempt, avoid in enumerate(
            islice(self._fences(start, end, bool(rooms)), _CHAIN_TRIES)
        ):
            passages = self._chain(start, rooms, end, avoid, attempt)
            length = sum(passage.length for passage in passages or ())
            if passages and (best is None or length < best[0]):
                lanes = mended(self.window, self.lanes, self._wanted(), self.built)
                best = best if lanes is None else (length, passages, lanes)
            self._undo(state)
            is_short = best and best[0] <= _SHORT_CLOSING + 3 * len(rooms) + 4 * attempt
            if best and (is_short or attempt >= 3 or not rooms):
                break
        if best is None:
            return False
        for passage in best[1]:
            self._dig(passage)
        self.lanes = best[2]
        return True

    def _fences(self, start: int, end: int, is_varied: bool) -> Iterator[int]:
        """For each try, the lanes to keep clear of. They hold a corridor to the right way round."""
        a, b = self.placed[start], self.placed[end]
        others = squares_in(self.lanes, (a, b))
        if not is_varied:
            yield 0
        yield from [others] * (4 if is_varied else 1)
        ours, theirs = self.lanes.get(a, []), self.lanes.get(b, [])
        all_lanes, fences = squares_in(self.lanes), []
        for one, other in product(ours, theirs):
            fence = all_lanes & ~one.squares & ~other.squares
            if one is not other and (
                a is b or next(self.window.routes(a, [b], _LONGEST, fence), None)
            ):
                fences.append(fence)
                yield fence
        yield from [*fences, others, 0] * (_CHAIN_TRIES if is_varied else 0)

    def _chain(
        self, start: int, rooms: list[int], end: int, avoid: int, attempt: int
    ) -> list[Passage] | None:
        goal, passages = self.placed[end], []
        for index, (before, number) in enumerate(pairwise([start, *rooms])):
            passage = self._next_link(
                self.placed[before], number, rooms[index + 1 :], goal, avoid, attempt
            )
            if passage is None:
                return None
            passages.append(passage)
        last = self.placed[rooms[-1] if rooms else start]
        closing = self._join(last, goal, avoid)
        if closing is None:
            return None
        self._dig(closing)
        return [*passages, closing]

    def _join(self, a: Placed, b: Placed, avoid: int) -> Passage | None:
        gate = self._gate(a, b.choice.node.number)
        passage = find_passage(self.site, a, b, gate)
        if passage and passage.length <= _SHORT_CLOSING:
            return passage
        if passage and self.window.grid.grown(self.window.squares_of(passage)) & avoid:
            passage = None
        longest = passage.length - 4 if passage else _LONGEST
        return next(self.window.routes(a, [b], longest, avoid, gate), passage)

    def _next_link(
        self, host: Placed, number: int, rest: list[int], goal: Placed, avoid: int, attempt: int
    ) -> Passage | None:
        """Lay the next room of a chain where the rest can still come round to the goal."""
        templates = [self.choices[each].template for each in (number, *rest)]
        own, *strides = [(template.width + template.height) // 2 + 2 for template in templates]
        guide = (
            None if host is goal else next(self.window.routes(host, [goal], _LONGEST, avoid), None)
        )
        slack = guide.length - own - sum(strides) if guide else -1
        aim: XY | None = None
        longer = attempt // 4
        if guide and guide.length > 0.6 * (own + sum(strides)) + 3:
            # There is far to go, so the rooms keep to the way there and share out its length.
            longer += max(slack, 0) // (len(rest) + 2)
            aim = guide.track()[min(longer + own // 2 + 1, guide.length - 1)][0]
        wanted = min(host.block.steps_to(goal.block) + own, 0.4 * sum(strides))

        def cost(passage: Passage) -> float:
            room = passage.b
            if aim:
                return (
                    abs(room.left + room.right - 2 * aim[0])
                    + abs(room.top + room.bottom - 2 * aim[1])
                ) / 2
            if rest:
                return 0.7 * abs(room.block.steps_to(goal.block) - wanted)
            closing = find_passage(self.site, room, goal)
            return (
                closing.length + len(closing.corners) - 2
                if closing
                else 8 + room.block.steps_to(goal.block)
            )

        state = self._state()
        for passage in islice(self._places(host, number, cost, longer), 7):
            self._dig(passage)
            if next(self.window.routes(passage.b, [goal], _LONGEST, avoid), None) or find_passage(
                self.site, passage.b, goal
            ):
                return passage
            self._undo(state)
        return None
