"""Laying a skeleton: the rooms that must be joined to certain others.

Any layout's floor may have one.
"""

from itertools import pairwise
from math import isqrt

from roomwright.generate.choose.choice import Choice, junction
from roomwright.generate.dice import Dice
from roomwright.generate.graph.model import Edge, Node
from roomwright.generate.graph.planarity import crossing
from roomwright.generate.graph.walks import distances
from roomwright.generate.layout.routing import Window
from roomwright.generate.layout.site import NoRoom, Site, follow
from roomwright.generate.layout.skeleton.builder import Builder
from roomwright.generate.layout.skeleton.order import Step, steps_for
from roomwright.generate.plan import OPEN
from roomwright.grid import Box

_TRIES_WITHOUT_SPARE_JUNCTIONS = 4
CROSSES = "it would have to cross another"
FEW_DOORS = "one of the rooms has too few ways in. Draw it another door, or make it larger"
NO_WAY = "no way was found for it"


def lay_skeleton(
    site: Site,
    choices: dict[int, Choice],
    edges: list[Edge],
    gaps: tuple[int, ...],
    is_planned: bool,
    may_give_up: bool,
    dice: Dice,
) -> dict[Edge, str]:
    """Lay the rooms and dig the edges, cycles first. Returns the edges that need lifts, and why.

    Unless it `may_give_up`, an edge that could be dug in the plane and finds no way raises NoRoom.
    """
    choices, lifts = dict(choices), {}
    if is_planned:
        lifts = _undiggable(choices, edges)
        edges = [edge for edge in edges if edge not in lifts]
    else:
        edges = _with_junctions(site, choices, edges)
    builder = Builder(_window(site, choices), choices, edges, gaps, dice)
    if not is_planned and len(choices) < 25:
        # The rest of the floor will fill in beside it, and loops would cut a curled chain short.
        builder.curl = -0.15
    pairs = [(edge.a, edge.b) for edge in edges if edge.a is not None]
    if not is_planned and len(pairs) > len(choices) + 1 and crossing(tuple(pairs)):
        # Forks fix the order of a room's links, which can tangle three rings or more.
        raise NoRoom(None)
    central = [number for number, room in choices.items() if room.node.wish.central]
    for step in _past_the_placed(
        steps_for(list(choices), pairs, list(builder.placed), dice, central), set(builder.placed)
    ):
        start, rooms, end = step
        if start is None:
            builder.begin(rooms[0])
        elif builder.attach(start, rooms[0]) if end is None else builder.close(start, rooms, end):
            continue
        elif not may_give_up:
            raise NoRoom(choices[rooms[0]] if rooms else None)
        else:
            lifts |= dict.fromkeys(_somehow(builder, step), NO_WAY)
    return lifts


def measure_depths(site: Site, first: int) -> None:
    """Give every room its way in, zone and depth, and list them from the first outward."""
    rooms = sorted(site.rooms, key=lambda room: room.choice.node.number != first)
    found: dict[object, None] = {}
    site.rooms.clear()
    for root in rooms:
        if root not in found:
            found[root] = None
            for room in (todo := [root]):
                site.rooms.append(room)
                for passage in room.passages:
                    other = passage.other(room)
                    is_a_way_in = not (passage.gate.is_shortcut or passage.gate.is_second_way)
                    if other not in found and is_a_way_in:
                        found[other] = None
                        follow(passage, other)
                        todo.append(other)


def _undiggable(choices: dict[int, Choice], edges: list[Edge]) -> dict[Edge, str]:
    """Gates and junctions are kept first, since a lift can stand for neither. Then the nearest."""
    steps = distances(next(iter(choices)), edges)

    def rank(edge: Edge) -> tuple[bool, bool, int]:
        ends = edge.a or 0, edge.b
        is_plain = not any(choices[end].node.is_junction for end in ends)
        return is_plain, edge.gate == OPEN, sum(steps.get(end, 0) for end in ends)

    lifts, ways = {}, dict.fromkeys(choices, 0)
    kept = []
    for edge in sorted(edges, key=rank):
        assert edge.a is not None
        if any(ways[end] >= choices[end].most_ways for end in (edge.a, edge.b)):
            lifts[edge] = FEW_DOORS
        else:
            ways[edge.a], ways[edge.b] = ways[edge.a] + 1, ways[edge.b] + 1
            kept.append((edge.a, edge.b))
    crossed = crossing(tuple(kept))
    return lifts | {edge: CROSSES for edge in edges if edge[:2] in crossed}


def _with_junctions(site: Site, choices: dict[int, Choice], edges: list[Edge]) -> list[Edge]:
    """A room with too few doors for its links has one corridor, which forks to serve them all."""
    edges = list(edges)
    for number, choice in list(choices.items()):
        own = [index for index, edge in enumerate(edges) if number in edge[:2]]
        # A drawing's doors may be there, and yet not all lead out to open rock.
        is_doubted = site.attempt >= _TRIES_WITHOUT_SPARE_JUNCTIONS and not choice.outline
        # The first key may have nowhere but the entrance to hang from.
        needed = len(own) + (site.attempt > 0 and "entrance" in choice.node.roles)
        if choice.is_junction or needed <= (1 if is_doubted else choice.most_ways):
            continue
        host = number
        for position, index in enumerate(own):
            if position < needed - 1:
                fork = min(*choices, 0) - 1
                node = Node(
                    fork, zone=choice.node.zone, is_annex=choice.node.is_annex, fork_of=number
                )
                choices[fork] = junction(node, site.corridor_width)
                edges.append(Edge(fork, host))
                host = fork
            a, b, gate = edges[index]
            edges[index] = Edge(host if a == number else a, host if b == number else b, gate)
    return edges


def _window(site: Site, choices: dict[int, Choice]) -> Window:
    """As much of the site as the skeleton can use, and a rim beyond for the lanes to end in."""
    blocks = [choice.template for choice in choices.values() if not choice.template.pin]
    area = sum(
        (b.width + 2 + site.corridor_width) * (b.height + 2 + site.corridor_width) for b in blocks
    )
    longest = max((max(block.width, block.height) for block in blocks), default=0)
    reach = (isqrt(area) + longest + 12) * (2 + site.attempt) // 2
    x, y = site.width // 2, site.height // 2
    left, top, right, bottom = (site.extent() if site.rooms else Box(x, y, x, y)).grown(reach)
    if site.aims:
        aims = Box.round((int(x), int(y)) for x, y in site.aims.values()).grown(longest)
        left, top, right, bottom = Box.round([(left, top), (right, bottom), *aims.corners()])
    box = Box(max(left, 0), max(top, 0), min(right, site.width), min(bottom, site.height))
    return Window(site, box.grown(4))


def _past_the_placed(steps: list[Step], placed: set[int]) -> list[Step]:
    """The steps, with each chain that leads to a room with a set place aimed at it as a whole."""
    if len(placed) < 2:
        return steps
    parents = {step.rooms[0]: step.start for step in steps if step.end is None}
    laid: set[int] = set()
    done: list[Step] = []
    for start, rooms, end in steps:
        if end is None and start is not None and rooms[0] not in laid:
            chain = _chain_below(rooms[0], parents, placed)
            rooms, end = (chain[:-1], chain[-1]) if chain else (rooms, None)
        elif end is None and start is not None:
            continue
        laid.update([*rooms, *([] if end is None else [end])])
        stops = [
            -1,
            *(i for i, room in enumerate(rooms) if room in placed and end is not None),
            len(rooms),
        ]
        ends = [start, *rooms, end]
        done += [Step(ends[i + 1], rooms[i + 1 : j], ends[j + 1]) for i, j in pairwise(stops)]
    # The ways to set places are the hardest to find, so they go before all that can go anywhere.
    first: list[Step] = []
    later: list[Step] = []
    ready: set[int | None] = {None}
    for step in done:
        is_next = step.start in ready and (step.start is None or step.end in placed)
        (first if is_next else later).append(step)
        ready.update([*step.rooms, step.end] if is_next else ())
    return first + later


def _chain_below(number: int, parents: dict[int, int | None], placed: set[int]) -> list[int]:
    """The shortest chain of a tree from a node down to a placed one, both included."""
    chains = []
    for goal in sorted(placed):
        chain = [goal]
        while chain[-1] != number and (parent := parents.get(chain[-1])) is not None:
            chain.append(parent)
        if chain[-1] == number:
            chains.append(chain[::-1])
    return min(chains, key=len, default=[])


def _somehow(builder: Builder, step: Step) -> list[Edge]:
    """Lay a step a link at a time, at whatever cost to later ones. Returns the links not dug."""
    start, rooms, end = step
    assert start is not None
    failed = []
    for a, b in pairwise([start, *rooms, *([] if end is None else [end])]):
        is_new = b not in builder.placed
        if not (builder.attach(a, b) if is_new else builder.close(a, [], b)):
            builder.ask_for_no_lanes()
            is_dug = builder.attach(a, b) if is_new else builder.close(a, [], b)
            failed += [] if is_dug else [builder.give_up(a, b)]
            builder.keep_what_lanes_there_are()
            builder.begin(b)
    return failed
