"""The order in which to lay a skeleton, such that there is always open rock to build in.

Each cycle is closed round the outside of what is there. Whatever hangs from the rooms that it will
shut in is laid just before it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from roomwright.generate.dice import Dice
from roomwright.generate.graph.planarity import Face, Pair, blocks_of, faces_of, graph_of

# A room with more links than this is laid only just before its neighbours, or it would be
# hemmed in.
_MOST_LINKS_THAT_WAIT = 3


class Step(NamedTuple):
    """A chain of new rooms from one that is laid. With an `end`, also laid, it closes a cycle."""

    start: int | None
    rooms: list[int]
    end: int | None = None


def steps_for(
    nodes: list[int], pairs: list[Pair], placed: list[int], dice: Dice, central: Sequence[int] = ()
) -> list[Step]:
    """`pairs` must be planar. The nodes that are `placed` are begun from, or else the `central`."""
    order = _Order(dice.shuffled(pairs), dice)
    blocks = sorted(order.blocks, key=len, reverse=True)
    # The largest web of cycles needs the most space, so it goes first; a tree starts at its hub.
    roots = [*placed, *(dice.pick(block)[0] for block in blocks if len(block) > 1)]
    roots += [*central, *sorted(nodes, key=lambda node: -len(order.blocks_at.get(node, ())))]
    for root in roots:
        if root not in order.seen:
            order.steps.append(Step(None, [root]))
            order.seen.add(root)
            order.hang_from(root, is_root=root not in placed)
    return order.steps


class _Order:
    def __init__(self, pairs: list[Pair], dice: Dice) -> None:
        self.dice = dice
        self.blocks = list(blocks_of(graph_of(pairs)))
        self.members = [list(graph_of(block)) for block in self.blocks]
        self.blocks_at: dict[int, list[int]] = {}
        for index, members in enumerate(self.members):
            for node in members:
                self.blocks_at.setdefault(node, []).append(index)
        self.steps: list[Step] = []
        self.seen: set[int] = set()
        self.begun: set[int] = set()

    def _weight(self, node: int, away_from: int) -> int:
        """How many nodes hang from a node, on the far side from a block."""
        found, passed = [node], {away_from}
        for here in found:
            for index in self.blocks_at[here]:
                if index not in passed:
                    passed.add(index)
                    found += [other for other in self.members[index] if other != here]
        return len(found)

    def hang_from(self, node: int, is_root: bool = False) -> None:
        """Lay all that hangs from a node: cycles first, then its other neighbours, then theirs."""
        own = [index for index in self.blocks_at.get(node, ()) if index not in self.begun]
        # Dead ends go before other neighbours, whose lanes would be in their way.
        own.sort(key=lambda index: sum(len(self.blocks_at[other]) for other in self.members[index]))
        own.sort(key=lambda index: -len(self.blocks[index]))
        onward: list[tuple[int, int]] = []
        hubs = []
        for index in own:
            if index in self.begun:
                continue
            self.begun.add(index)
            others = [other for other in self.members[index] if other != node]
            if len(others) == 1 and len(self.blocks_at[others[0]]) > _MOST_LINKS_THAT_WAIT:
                hubs.append(others[0])
            elif len(others) == 1:
                self.steps.append(Step(node, others))
                self.seen.update(others)
            else:
                self._lay_block(index, node, is_root and index == own[0])
            onward += [(self._weight(other, index), other) for other in others]
        for _, other in sorted(onward):
            if other in hubs:
                self.steps.append(Step(node, [other]))
                self.seen.add(other)
            self.hang_from(other)

    def _lay_block(self, index: int, first: int, may_shut_first_in: bool) -> None:
        faces = faces_of(self.blocks[index])
        assert faces is not None
        weights = {node: self._weight(node, index) for node in self.members[index]}
        outsides = [face for face in faces if may_shut_first_in or first in face]
        outside = max(outsides, key=lambda face: sum(map(weights.__getitem__, face)))
        faces = [face for face in faces if face is not outside]
        face = min((face for face in faces if first in face), key=len)
        turned = face[face.index(first) :] + face[: face.index(first)]
        step, laid = Step(first, turned[1:], first), {first}
        sides: set[Pair] = set()
        while True:
            self.steps.append(step)
            self.seen.update(step.rooms)
            laid.update(step.rooms)
            # The next face runs along these edges the other way round.
            sides.update(zip(face[1:] + face[:1], face, strict=True))
            faces = [other for other in faces if other is not face]
            if not faces:
                return
            found = [(other, ear) for other in faces if (ear := _ear(other, sides, laid))]
            face, (step, shut_in) = min(found, key=lambda each: self._rank(*each[1]))
            for node in shut_in:
                self.hang_from(node)

    def _rank(self, step: Step, shut_in: list[int]) -> float:
        """Filling a bay comes before building out, which keeps the corridors short."""
        return 0.5 * len(step.rooms) - len(shut_in) + self.dice.roll()


def _ear(face: Face, sides: set[Pair], laid: set[int]) -> tuple[Step, list[int]] | None:
    """The step that closes a face and the nodes that it shuts in, if the face is laid in
    one run."""
    is_laid = [(node, face[(at + 1) % len(face)]) in sides for at, node in enumerate(face)]
    starts = [at for at in range(len(face)) if is_laid[at] and not is_laid[at - 1]]
    if len(starts) != 1:
        return None
    turned, count = face[starts[0] :] + face[: starts[0]], sum(is_laid)
    rooms = turned[count + 1 :]
    if not laid.isdisjoint(rooms):
        return None
    return Step(turned[count], rooms, turned[0]), turned[1:count]
