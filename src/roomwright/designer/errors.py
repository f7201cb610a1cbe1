"""Errors that the API tells apart from other bad input."""

from roomwright.errors import BadInput, RoomwrightError


class NotFound(BadInput):
    """There is no such sheet or room."""


class Busy(RoomwrightError):
    """Every worker is taken."""


class TooLong(BadInput):
    """The work was stopped at the time limit."""
