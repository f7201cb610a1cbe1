"""The failures that another size or another count of rooms may cure. See `advice`."""

from roomwright.errors import CannotGrow


class Misfit(Exception):
    """No try fitted: what did not, and the squares that all the rooms would need."""

    def __init__(self, what: str, area: float = 0) -> None:
        self.what, self.area = what, area


class TooFewRooms(CannotGrow):
    """The count that was `given` cannot hold what the floor `needs`."""

    def __init__(self, given: int, needs: str, least: int) -> None:
        super().__init__(given, needs, least)
        self.given, self.needs, self.least = given, needs, least

    def __str__(self) -> str:
        return (
            f"{self.given} {'room is' if self.given == 1 else 'rooms are'} too few for "
            f"{self.needs}. Ask for at least {self.least}, or leave the count out."
        )
