"""Random plans, and holding a floor to its plan."""

import random
import re
from collections import Counter

from floor_reader import ReadFloor, spread


def planar_links(rooms, loops, seed):
    """A tree with some further links, all taken from a mesh of triangles, so that none must
    cross."""
    dice = random.Random(seed)
    faces, mesh = [(0, 1, 2)], [(0, 1), (1, 2), (0, 2)]
    for room in range(3, rooms):
        # Mostly a recent face, or a few rooms would have nearly all the links.
        a, b, c = faces.pop(-dice.randint(1, min(len(faces), 4)))
        faces += dice.sample([(a, b, room), (b, c, room), (a, c, room)], 3)
        mesh += [(a, room), (b, room), (c, room)]
    dice.shuffle(mesh)
    group, tree, spare = list(range(rooms)), [], []
    for a, b in mesh:
        (spare if group[a] == group[b] else tree).append((a, b))
        group = [group[a] if each == group[b] else each for each in group]
    return tree + spare[:loops]


def any_links(rooms, loops, seed):
    dice = random.Random(seed)
    links = {(dice.randrange(room), room) for room in range(1, rooms)}
    links |= {tuple(sorted(dice.sample(range(rooms), 2))) for _ in range(loops)}
    return sorted(links)


def plan_of(links, seed=None):
    """A plan's text. With a seed, some links that cannot be walked round are locked, and some that
    can are secret or shortcuts."""
    dice, lines, open_links = random.Random(seed), ["r0[start]"], list(links)
    for number, (a, b) in enumerate(links):
        arrow = "---"
        if seed is not None and dice.random() < 0.25:
            if not is_joined([link for link in links if link != (a, b)], links):
                arrow = dice.choice(["---|locked|", f"---|locked tin{number}|"])
            elif is_joined(others := [link for link in open_links if link != (a, b)], links):
                arrow, open_links = dice.choice(["-.-", "-->|shortcut|"]), others
        lines.append(f"r{a} {arrow} r{b}")
    return "\n".join(lines)


def is_joined(links, all_links):
    rooms = {room for link in all_links for room in link}
    found = spread([0], lambda room: [a + b - room for a, b in links if room in (a, b)])
    return len(found) == len(rooms)


def links_in(text):
    """(one room, the arrow, the other) for a plan with a link to a line."""
    return re.findall(
        r"^\s*(\w+)(?:\[.*?\])? +(\S+(?: [\w ]+\|)?) +(\w+)(?:\[.*?\])?\s*$", text, re.M
    )


def assert_follows(text, *sheets):
    """The passages and lifts are the plan's links and no others, each with its gate as written."""
    floor, links = ReadFloor(*sheets), links_in(text)
    names = {id: room.get("node") for id, room in floor.rooms.items()}
    found = [ends for ends, _ in floor.passages] + floor.rides
    assert Counter(frozenset(map(names.get, ends)) for ends in found) == Counter(
        frozenset((a, b)) for a, _, b in links
    )
    dug = {frozenset(map(names.get, ends)): squares for ends, squares in floor.passages}
    for a, arrow, b in links:
        if (squares := dug.get(frozenset((a, b)))) is None:
            assert (
                "lift" in arrow
                or len(sheets) > 1
                or any(f"{a} and {b}" in line or f"{b} and {a}" in line for line in sheets[0].unmet)
            )
            continue
        gates = [thing for thing in floor.of("door", "cover") if thing["at"] in squares]
        locks = {gate["lock"] for gate in gates if gate.get("lock") and not gate.get("shortcut")}
        assert any(gate["type"] == "cover" for gate in gates) == ("." in arrow), (a, b)
        assert len(locks) == ("locked" in arrow), (a, b)
        if name := re.search(r"locked (.+)\|", arrow):
            assert locks == {name[1]}
        shortcuts = {gate["lock"] for gate in gates if gate.get("shortcut")}
        assert len(shortcuts) == ("shortcut" in arrow), (a, b)
        for switch in (t for t in floor.of("switch") if t["opens"] in shortcuts):
            page, x, y = switch["at"]
            stands = (
                [switch["at"]]
                if switch["at"] in floor.free
                else [(page, x + 1, y), (page, x - 1, y), (page, x, y + 1), (page, x, y - 1)]
            )
            assert {names[floor.owner[s]] for s in stands if s in floor.free} == {a}
    return floor
