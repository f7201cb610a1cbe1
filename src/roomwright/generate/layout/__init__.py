"""The third stage: a place and a level for every room, and the corridors between them.

What has a set place goes first, then the skeleton, then the rest by the chosen layout, then loops.
Last, the corridors of a maze are dug again.
"""

import importlib
from collections.abc import Callable
from typing import NamedTuple

from roomwright.generate.choose.choice import Choice
from roomwright.generate.dice import Dice
from roomwright.generate.features import feature_of
from roomwright.generate.graph.model import Edge, RoomGraph
from roomwright.generate.layout.hosts import GAPS
from roomwright.generate.layout.levels import terrace
from roomwright.generate.layout.loops import Loops, add_loops
from roomwright.generate.layout.places import make_site, meet_loose_ends, set_places
from roomwright.generate.layout.site import Placed, Site
from roomwright.generate.request import Request
from roomwright.rooms.forced import loops_within

Lay = Callable[[Site, list[Choice], Dice], None]
"""Gives each room a place and one way in. It may find other rooms on the site already."""
Resize = Callable[[list[Choice], Request, int], list[Choice]]
"""Given the rooms, the request and how many tries have failed."""


class Algorithm(NamedTuple):
    """What sets a layout apart."""

    module: str
    """The module of this package that has its `lay`."""
    gaps: tuple[int, ...] = GAPS
    """The lengths that it likes a skeleton's corridors to have."""
    follows_plans: bool = False
    resizes: bool = False
    """Whether its module has a `resize`, which sees a sheet's rooms before any is laid."""
    erodes: bool = False
    """Whether `terrain` makes caverns and tunnels of what it has laid."""
    is_door_to_door: bool = False
    """Whether it has a corridor only where nothing else will do."""


ALGORITHMS = {
    "grow": Algorithm("grow", follows_plans=True),
    "bsp": Algorithm("bsp"),
    "rooms": Algorithm("scatter", (3, 4, 5, 6), follows_plans=True),
    "cave": Algorithm("cave", (2, 4, 5, 6, 7), follows_plans=True, resizes=True, erodes=True),
    "halls": Algorithm("halls", (1, 1, 3), resizes=True),
    "snap": Algorithm("snap", (1,), follows_plans=True, resizes=True, is_door_to_door=True),
}

_SPACE_TO_ERODE = 2
_SECRET_CHANCE = 0.7
_SHORTCUT_CHANCE = 0.6


class Take(NamedTuple):
    """One of several floors that are laid to find the one that best meets the wished places.

    The first is laid as any floor is, so it fits if any would. The others have aims.
    """

    number: int = 0
    is_late: bool = False
    """Whether so many have missed that the layout's style may give way."""

    def stream(self, name: str) -> str:
        return f"{name} take {self.number}" if self.number else name


class Layout(NamedTuple):
    sites: list[Site]
    """One for each sheet."""
    lifts: list[Edge]
    unmet: list[str]
    lacking: int = 0
    """How many of the loops that were asked for found no place, and one more if it is cramped."""
    is_cramped: bool = False
    """Whether the exit found no place behind the boss, or a skeleton none about an axis."""
    misses: tuple[float, ...] = ()
    """How far it is from each wish about where rooms lie. See `bearings.py`."""
    feature: str | None = None
    """The lake, river, channel or chasm that is to cross it."""


def lay_out(
    graph: RoomGraph,
    choices: dict[int, Choice],
    request: Request,
    seed: str,
    attempt: int,
    is_last: bool,
    take: Take,
) -> Layout:
    """Raises NoRoom if a room finds no place.

    The last attempt at a plan takes a lift if it must.
    """
    dice = Dice(seed, take.stream(f"layout {attempt}"))
    algorithm, wishes = ALGORITHMS[request.algorithm], request.wishes
    module = importlib.import_module(f"{__name__}.{algorithm.module}")
    lay: Lay = module.lay
    layout = Layout([], [edge for edge in graph.edges if edge.gate.is_lift], [])
    if is_spaced := request.wishes.spaces_rooms and not algorithm.is_door_to_door:
        from roomwright.generate.layout import maze
    for nodes in graph.sheets:
        rooms = [choices[node.number] for node in nodes]
        if algorithm.resizes:
            resize: Resize = module.resize
            rooms = resize(rooms, request, attempt)
        if is_spaced:
            rooms = maze.on_plots(rooms, request, attempt)
        own = {node.number for node in nodes} if graph.ways else set()
        skeleton = [e for e in graph.edges if e.a in own and not e.gate.is_lift]
        site = make_site(request, rooms, bool(skeleton), attempt)
        site.is_door_to_door = algorithm.is_door_to_door
        site.loops_asked = graph.loops * graph.are_loops_asked
        site.margin += _SPACE_TO_ERODE * algorithm.erodes
        site.gates = {edge.b: edge.gate for edge in graph.edges if edge.a is None}
        set_places(site, rooms, request)
        if take.number and request.sets_places:
            from roomwright.generate.layout.aims import take_aim

            site.aims_come_first = take.is_late
            take_aim(site, rooms, skeleton, wishes, dice)
        if skeleton and request.wants_an_axis:
            site.has_its_style = module.lay_with_a_skeleton(site, rooms, skeleton, dice)
        if skeleton and request.wants_an_axis and site.has_its_style:
            rooms = []
        elif skeleton or graph.is_planned:
            members = [r for r in rooms if graph.is_planned or r.node.number in graph.ways]
            _lay_skeleton(layout, site, graph, members, skeleton, algorithm, is_last, dice)
        if site.rooms:
            laid = {room.choice.node.number for room in site.rooms}
            rooms = meet_loose_ends(site, [room for room in rooms if room.node.number not in laid])
        if rooms:
            lay(site, rooms, dice)
        layout.sites.append(site)
    if not graph.is_planned:
        lacking = _add_loops(layout.sites, graph, request, Dice(seed, "loops"))
        layout = layout._replace(lacking=lacking)
    if is_spaced:
        maze.tangle(layout.sites, graph, request, Dice(seed, "maze"))
    if request.sets_places:
        from roomwright.generate.layout.misses import misses_on, trade_places

        for site in layout.sites:
            trade_places(site, wishes)
        misses = (miss for site in layout.sites for miss in misses_on(site, wishes))
        layout = layout._replace(misses=tuple(misses))
    if _may_be_mirrored(graph, request):
        from roomwright.generate.layout.misses import lopsidedness

        layout = layout._replace(misses=(*layout.misses, lopsidedness(layout.sites[0])))
    if wishes.room_wishes and _is_cramped(layout.sites, graph, request):
        layout = layout._replace(lacking=layout.lacking + 1, is_cramped=True)
    if wishes.room_wishes and not (graph.ways or request.wants_an_axis):
        hasty = sum(map(_is_a_hasty_climax, layout.sites[0].rooms))
        layout = layout._replace(lacking=layout.lacking + hasty)
    feature = feature_of(request, seed, sum([node.room_count for node in graph.nodes]))
    steps = request.amount("step")
    # A lake lies level, unless the words ask for steps.
    if steps > (1 if feature == "lake" else 0):
        levels = Dice(seed, "levels")
        for site in layout.sites:
            terrace(site, steps, levels)
    return layout._replace(feature=feature)


def _may_be_mirrored(graph: RoomGraph, request: Request) -> bool:
    """Whether symmetry is asked for, and another take could give it."""
    is_free = request.wants_symmetry and not (request.has_set_places or request.wishes.is_a_maze)
    return is_free and request.wants_an_axis and graph.is_a_tree


def _is_a_hasty_climax(room: Placed) -> bool:
    """Whether it lies just inside the entrance, with a plain room beyond that belongs before."""
    if not (room.choice.node.wish.is_a_climax and room.way_in):
        return False
    roles = [way.other(room).choice.node.role for way in room.passages]
    return "entrance" in roles and None in roles


def _is_cramped(sites: list[Site], graph: RoomGraph, request: Request) -> bool:
    from roomwright.generate.layout.misses import skips_the_boss

    is_to_have_an_axis = request.wants_an_axis and graph.is_a_tree
    if is_to_have_an_axis and request.is_fixed and not sites[0].has_its_style:
        return not sites[0].aims_come_first
    # Where rooms are wished in places, the takes see to the boss.
    has_a_boss = any(wish.role == "boss" for wish in request.wishes.room_wishes)
    return has_a_boss and not request.sets_places and any(map(skips_the_boss, sites))


def _lay_skeleton(
    layout: Layout,
    site: Site,
    graph: RoomGraph,
    rooms: list[Choice],
    edges: list[Edge],
    algorithm: Algorithm,
    is_last: bool,
    dice: Dice,
) -> None:
    from roomwright.generate.layout.skeleton import lay_skeleton, measure_depths

    choices = {room.node.number: room for room in rooms}
    lifts = lay_skeleton(site, choices, edges, algorithm.gaps, graph.is_planned, is_last, dice)
    measure_depths(site, next((n for n in choices if "entrance" in choices[n].node.roles), 0))
    for edge, why in lifts.items():
        a, b = (_called(choices.get(end or 0)) for end in edge[:2])
        layout.lifts.append(edge.as_lift())
        layout.unmet.append(f"Lifts join {a} and {b}, and not a corridor: {why}.")


def _called(room: Choice | None) -> str:
    """By its name in the plan, or else by what it is. A junction has neither."""
    if room is None:
        return "a junction"
    kind = room.drawn.name if room.drawn else room.kind
    return room.node.name or (f"the {kind}" if kind else "the drawing")


def _add_loops(sites: list[Site], graph: RoomGraph, request: Request, dice: Dice) -> int:
    """Returns how many that were asked for are lacking."""
    wishes, rooms = request.wishes, sum(len(site.rooms) for site in sites)
    left = graph.loops
    for site in sites:
        left -= len(site.passages) - len(site.rooms) + 1
        drawn = [room.choice.template for room in site.rooms if not room.choice.template.shape]
        left -= sum(map(loops_within, drawn))
    secret, shortcuts = _gated_loops(graph, request, dice)
    shortcuts = min(shortcuts, max(left - secret, 0))
    insist = graph.are_loops_asked or bool(wishes.secret_passages or wishes.secret_doors)
    for site in sites:
        share = len(site.rooms) / rooms
        wanted = Loops(
            int(left * share + 1e-9),
            round(secret * share),
            round(shortcuts * share),
            insist,
            frozenset(join.b for join in wishes.only_ways),
            any(wish.bars_the_way for wish in wishes.room_wishes),
        )
        left -= add_loops(site, wanted, dice)
        secret, shortcuts = secret - wanted.secret, shortcuts - wanted.shortcuts
        rooms -= len(site.rooms)
    for site in sites if graph.are_loops_asked and len(sites) > 1 else ():
        left -= add_loops(site, Loops(left, insist=True), dice)
    dug = sum(way.gate.is_secret for site in sites for way in site.passages)
    return max(left, 0) * insist + max((wishes.secret_doors or 0) - dug, 0)


def _gated_loops(graph: RoomGraph, request: Request, dice: Dice) -> tuple[int, int]:
    """How many of the loops should be secret passages, and how many shortcuts."""
    wishes = request.wishes
    has_doors = request.amount("door") > 0 and not request.bare
    secret = (graph.loops >= 2) * (dice.roll() < _SECRET_CHANCE) + graph.loops // 8
    is_counted = any(wish.role == "secret" for wish in wishes.room_wishes)
    secret = max(secret - graph.secret_passages, 0)
    secret *= has_doors and not is_counted and request.amount("secret") > 0
    if wishes.secret_passages is not None:
        # With no dead ends they are among the skeleton's rings.
        secret = wishes.unplaced_passages * (wishes.dead_ends != 0 or not graph.secret_passages)
    elif wishes.secret_doors is not None:
        secret = max(wishes.secret_doors - sum(edge.gate.is_secret for edge in graph.edges), 0)
    shortcuts = (graph.loops >= 3) * (dice.roll() < _SHORTCUT_CHANCE) + graph.loops // 10
    # A switch is no key, but its door is shut, which whoever asks for no locks would not expect.
    shortcuts *= has_doors and request.locks != 0 and request.amount("lock") > 0
    # Whoever asks for more loops wants to walk round them.
    shortcuts *= wishes.amounts.get("loop", 1) <= 1
    return secret, shortcuts
