"""The ports of a pinned drawing, which may lie anywhere on its outline."""

from roomwright.grid import XY, Box, ahead
from roomwright.rooms.dig_map import DigMap
from roomwright.rooms.digging import find_course
from roomwright.rooms.port_finder import Spurs
from roomwright.rooms.ports import Port
from roomwright.rooms.ways import Rank, Way, along
from roomwright.rooms.widths import WideWay, best_first, widened


def pinned_ports(
    ground: DigMap, ways: list[Way], behind_locks: list[Way], taken: set[XY], corridor_width: int
) -> tuple[list[Port], list[Port], set[Port]]:
    """The ports, the loose ends and those of them behind locks. `taken` gains any spur out."""
    spurs = Spurs(ground, corridor_width)

    def straight(wide: WideWay) -> Port | None:
        way, (before, after) = wide.middle, wide.span

        def row(steps: int, walls: int) -> list[XY]:
            middle = ahead(way.square, way.side, steps)
            return [along(middle, way.side, n) for n in range(-before - walls, after + walls + 1)]

        steps = len(way.cut)
        while not taken.isdisjoint(row(steps + 1, 1)):
            steps += 1
        spur = wide.spur(ground, steps)
        if spur is None or not all(map(ground.is_outside, row(steps + 1, 0))):
            return None
        if spur and not way.drawn and not taken.issuperset(spur):
            return None
        taken.update(spur)
        return spurs.straight_port(wide, steps, spur)

    locked = [port for wide in widened(ground, behind_locks, 1) if (port := straight(wide))]
    tries = (
        list(filter(None, map(straight, choices)))
        for choices in best_first(ground, ways, corridor_width)
    )
    ports = next(filter(None, tries), [])
    loose = _apart([port for port in ports if port.is_wanted])
    hull = Box.round(taken)
    if not any(hull.steps_to_edge((port.x, port.y), port.side) == 0 for port in ports):
        # However crowded the drawing, one port must look out on open rock.
        def arrival(square: XY, level: int, length: int) -> Way | None:
            return None if hull.holds(square) else Way(square, 0, rank=Rank.DRAWN)

        course = find_course(ground, ways, arrival, hull.grown(1), hull.grown(1))
        if course:
            side = next(s for s in range(4) if hull.steps_to_edge(course.squares[-1], s) < 0)
            ports.append(spurs.bent_port(course.start, side, course.squares))
            taken.update(ports[-1].spur)
    spurs.release()
    return ports, loose + locked, set(locked)


def _apart(ports: list[Port]) -> list[Port]:
    """One port for each row of marks, since the row asks for one way and not for several."""
    places = {((port.x, port.y), port.side) for port in ports}
    return [p for p in ports if (along((p.x, p.y), p.side, -1), p.side) not in places]
