"""Mazes, and long or winding corridors, made from what any layout has laid.

Each corridor is taken up and dug again by a longer way, and in a maze it then puts out branches.
All of it is dug in rock that touches nothing else, so it joins the same two rooms behind the same
gate, and no others.
"""

from roomwright.generate.dice import Dice
from roomwright.generate.graph.model import RoomGraph
from roomwright.generate.layout.maze.branches import branch_out
from roomwright.generate.layout.maze.courses import lead_along, wind
from roomwright.generate.layout.maze.lattice import Lattice
from roomwright.generate.layout.maze.spacing import clear_plots, on_plots, wall_between
from roomwright.generate.layout.site import Site
from roomwright.generate.request import Request

__all__ = ["on_plots", "tangle"]


def tangle(sites: list[Site], graph: RoomGraph, request: Request, dice: Dice) -> None:
    wishes = request.wishes
    for site in sites:
        lattice = Lattice(site, wall_between(request))
        clear_plots(site)
        if not wishes.twists:
            continue
        courses = lead_along(lattice, wishes.is_a_maze, dice)
        wind(lattice, courses, wishes.is_a_maze, dice)
        if wishes.is_a_maze:
            # A branch that comes back to its corridor is a loop, and would upset a count of them.
            branch_out(lattice, courses, wishes.blind_share, not graph.are_loops_asked, dice)
