"""`cave`: chambers that lie close or far apart, with rock to spare for `terrain` to erode."""

from roomwright.generate.choose.choice import Choice
from roomwright.generate.choose.shapes import VARIANTS, Outline, generated_template
from roomwright.generate.dice import Dice
from roomwright.generate.layout.growth import Growth
from roomwright.generate.layout.scatter import throw
from roomwright.generate.layout.site import Passage, Placed, Site
from roomwright.generate.plan import OPEN, Gate
from roomwright.generate.request import Request
from roomwright.rooms.template import DAIS

_DENSITY = 0.42
_APART = (4, 4, 5, 6)
"""The least rock between a chamber and its host, where a tunnel is to wind between them."""
_CLOSE_CHANCE = 0.35
# A room with many passages is at least this wide, and needs its straight walls for them.
_LEAST_HUB = 6


def resize(rooms: list[Choice], request: Request, attempt: int) -> list[Choice]:
    """Every generated room is a chamber, unless the words give it a size or a built shape."""
    return [_as_chamber(room, request) for room in rooms]


def _as_chamber(room: Choice, request: Request) -> Choice:
    wish, usual, outline = room.node.wish, request.wishes.plain, room.outline
    shape = wish.shape or (usual and usual.shape)
    if outline is None or wish.size or shape not in (None, "cave"):
        return room
    width, height = room.template.width, room.template.height
    may_be_a_hub = (request.plan or request.wishes.joins) and min(width, height) >= _LEAST_HUB
    name = "rectangle" if may_be_a_hub and outline.name in ("rectangle", "pillared") else "cave"
    # Ledges take the place of a dais, but for the boss's.
    feature = "" if outline.feature == DAIS and room.node.role != "boss" else outline.feature
    variant = (outline.variant + room.node.number) % VARIANTS
    blob = Outline(name, variant, feature)
    template = generated_template(blob, width, height, request.corridor_width)
    return Choice(
        room.node, template, room.kind, blob, room.ceiling, room.is_plain, is_chamber=True
    )


def lay(site: Site, rooms: list[Choice], dice: Dice) -> None:
    growth = Growth(site, rooms, dice, _DENSITY)

    def propose(choice: Choice, gate: Gate, host: Placed, side: int) -> Passage | None:
        if gate is OPEN and dice.roll() < _CLOSE_CHANCE:
            return growth.alongside(choice, gate, host, side)
        return throw(growth, 3 if growth.crowding else dice.pick(_APART), choice, gate, host, side)

    growth.lay(rooms, propose)
