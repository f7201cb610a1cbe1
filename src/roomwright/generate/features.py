"""Which feature crosses a floor. The layout needs to know before `terrain` makes it."""

from roomwright.generate.dice import Dice
from roomwright.generate.request import Request

_LEAST_ROOMS = 6
"""On a smaller floor a feature would be most of it, so only the words can ask for one."""


def feature_of(request: Request, seed: str, rooms: int) -> str | None:
    """The one that the words ask for, or else the theme's by its chances."""
    feature, chances = request.wishes.feature, request.theme.features
    if not feature and any(wish.is_at_the_feature for wish in request.room_wishes):
        feature = "river"
    is_indoors = bool(request.wishes.usual_kinds) and request.theme.layout != "cave"
    is_indoors |= request.is_upstairs
    is_dry = request.wishes.ground == "sand" or 0 < request.amount("water") < 1
    # In a maze it would run through the middle, where the words may have put a lair.
    if not (feature or is_indoors or is_dry or request.wishes.is_a_maze) and rooms >= _LEAST_ROOMS:
        luck = Dice(seed, "which feature").roll()
        for name, chance in chances.items():
            if 0 <= luck < chance:
                feature = name
            luck -= chance
        if feature == "chasm" and request.amount("water") > max(request.amount("pit"), 1):
            feature = "river"  # A chasm would take the ground that was wanted for water.
    return feature if request.amount("pit" if feature == "chasm" else "water") else None
