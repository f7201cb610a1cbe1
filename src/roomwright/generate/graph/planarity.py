"""Which edges of a graph can be drawn with no crossing, and the faces that they then bound.

The method is that of Demoucron, Malgrange and Pertuiset: draw one cycle, and then add a path at a
time inside a face that touches both its ends, taking first whatever has the fewest such faces.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

Pair = tuple[int, int]
Graph = dict[int, list[int]]
Face = list[int]


def graph_of(pairs: Sequence[Pair]) -> Graph:
    graph: Graph = {}
    for a, b in pairs:
        graph.setdefault(a, []).append(b)
        graph.setdefault(b, []).append(a)
    return graph


def blocks_of(graph: Graph) -> Iterator[list[Pair]]:
    """The edges in groups that no single node's removal parts. A bridge is a group of one."""
    order: dict[int, int] = {}
    low: dict[int, int] = {}
    edges: list[Pair] = []
    for root in graph:
        if root in order:
            continue
        order[root] = low[root] = len(order)
        stack = [(root, root, iter(graph[root]), 0)]
        while stack:
            node, parent, others, first_edge = stack[-1]
            other = next(others, None)
            if other is None:
                stack.pop()
                low[parent] = min(low[parent], low[node])
                if node != root and low[node] >= order[parent]:
                    yield edges[first_edge:]
                    del edges[first_edge:]
            elif other not in order:
                order[other] = low[other] = len(order)
                stack.append((other, node, iter(graph[other]), len(edges)))
                edges.append((node, other))
            elif other != parent and order[other] < order[node]:
                low[node] = min(low[node], order[other])
                edges.append((node, other))


class _Piece(NamedTuple):
    """A part of the graph that is not drawn yet, which must go wholly inside one face."""

    ends: list[int]
    inner: set[int]
    faces: list[Face]


def faces_of(block: Sequence[Pair]) -> list[Face] | None:
    """The faces of a block that has a cycle, each as its nodes in order; None if edges must
    cross."""
    graph = graph_of(block)
    if len(block) > max(3 * len(graph) - 6, 3):
        return None
    a, b = block[0]
    cycle = _path(graph, a, {b}, set(graph) - {a, b})
    faces, drawn = [cycle, cycle[::-1]], set(cycle)
    pieces = list(_pieces(graph, drawn, [*cycle, a], set(graph) - drawn, faces))
    while pieces:
        ends, inner, homes = piece = min(pieces, key=lambda piece: len(piece.faces))
        if not homes:
            return None
        pieces = [other for other in pieces if other is not piece]
        # The longest face will be the outside, so what goes in it leaves the other faces small.
        face = max(homes, key=len)
        path = _path(graph, ends[0], set(ends[1:]), inner) if inner else ends
        start = face.index(path[0])
        turned = face[start:] + face[:start]
        stop = turned.index(path[-1])
        halves = [turned[:stop] + path[:0:-1], turned[stop:] + path[:-1]]
        faces = [other for other in faces if other is not face] + halves
        for other in pieces:
            if any(home is face for home in other.faces):
                kept = [home for home in other.faces if home is not face]
                other.faces[:] = kept + _touching(halves, other.ends)
        drawn.update(path)
        pieces += _pieces(graph, drawn, path, inner - drawn, halves)
    return faces


def _touching(faces: list[Face], ends: list[int]) -> list[Face]:
    return [face for face in faces if set(face).issuperset(ends)]


def _path(graph: Graph, start: int, goals: set[int], inner: set[int]) -> list[int]:
    """A shortest path to any of the goals that passes through `inner` nodes, at least one."""
    before = {start: start}
    for node in (todo := [start]):
        for other in graph[node]:
            if other in goals and node != start:
                path = [other, node]
                while path[-1] != start:
                    path.append(before[path[-1]])
                return path[::-1]
            if other in inner and other not in before:
                before[other] = node
                todo.append(other)
    raise AssertionError("every piece of a block has two ends")


def _pieces(
    graph: Graph, drawn: set[int], path: list[int], inner: set[int], faces: list[Face]
) -> Iterator[_Piece]:
    """What a piece falls into once a path through it is drawn."""
    fresh = path[1:] if path[0] == path[-1] else path[1:-1]
    seen = {frozenset(pair) for pair in pairwise(path)}
    for node in fresh:
        for other in graph[node]:
            if other in drawn and frozenset((node, other)) not in seen:
                seen.add(frozenset((node, other)))
                yield _Piece([node, other], set(), _touching(faces, [node, other]))
    left = set(inner)
    for first in sorted(inner):
        if first in left:
            left.remove(first)
            ends: dict[int, None] = {}
            for node in (members := [first]):
                for other in graph[node]:
                    if other in left:
                        left.remove(other)
                        members.append(other)
                    elif other in drawn:
                        ends[other] = None
            yield _Piece(list(ends), set(members), _touching(faces, list(ends)))


def is_planar(pairs: Sequence[Pair]) -> bool:
    # The smallest graphs that cannot be drawn have nine edges.
    return all(len(block) < 9 or faces_of(block) for block in blocks_of(graph_of(pairs)))


@lru_cache(maxsize=32)
def crossing(pairs: tuple[Pair, ...]) -> frozenset[Pair]:
    """Edges to leave out so that the rest can be drawn, none needlessly.

    Earlier ones are kept first.
    """
    kept: list[Pair] = []
    todo = [pairs]
    while todo:
        some = todo.pop()
        if is_planar([*kept, *some]):
            kept += some
        elif len(some) > 1:
            todo += [some[len(some) // 2 :], some[: len(some) // 2]]
    return frozenset(pairs).difference(kept)
