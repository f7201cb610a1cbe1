"""Choosing the rooms that are to have one door, where the words count them."""

from collections.abc import Collection

from roomwright.generate.graph.model import Node


def choose_dead_ends(
    tips: list[Node], loose: list[Node], gated: Collection[int], count: int
) -> list[int]:
    """`tips` end the branches of the skeleton, and `loose` rooms are not in it yet.

    A room that can lead nowhere is chosen even if that makes too many.
    """

    def must(node: Node) -> bool:
        return node.number in gated or bool(node.guest and node.guest.is_dead_end)

    chosen = [node for node in (*tips, *loose) if must(node)]
    # A prize or a key is worth the walk there and back, so those come before empty rooms.
    others = [*tips, *sorted(loose, key=lambda node: (not node.is_end, not node.is_filler))]
    others = [node for node in others if not must(node) and not node.pinned]
    return [node.number for node in chosen + others[: max(count - len(chosen), 0)]]
