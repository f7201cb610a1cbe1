"""Choosing the rooms that are to have one door, where the words count them."""

from collections.abc import Collection

from roomwright.generate.graph.model import Node
from roomwright.rooms.preparing import template_of


def choose_dead_ends(
    tips: list[Node], on_the_way: list[Node], loose: list[Node], gated: Collection[int], count: int
) -> list[int]:
    """`tips` end the branches of the skeleton, and `loose` rooms are not in it yet.

    A room that can lead nowhere is chosen even if that makes too many.
    """
    count -= sum(map(_has_one_way_in, on_the_way))
    chosen = [node for node in (*tips, *loose) if node.number in gated or _has_one_way_in(node)]
    # A prize or a key is worth the walk there and back, so those come before empty rooms.
    others = [*tips, *sorted(loose, key=lambda node: (not node.is_end, not node.is_filler))]
    others = [node for node in others if node not in chosen]
    return [node.number for node in chosen + others[: max(count - len(chosen), 0)]]


def _has_one_way_in(node: Node) -> bool:
    """Such a room hangs from a junction wherever it lies on the way to another."""
    guest = node.guest
    return guest is not None and (guest.is_dead_end or template_of(guest.drawn).most_ways < 2)
