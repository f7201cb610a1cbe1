"""The errors that Roomwright raises on purpose."""


class RoomwrightError(Exception):
    """The base of every error raised on purpose. Its text names the place and the cure."""


class BadInput(RoomwrightError):
    """A file, an argument or a description that cannot be used as it stands."""


class CannotGrow(RoomwrightError):
    """Sensible wishes that no floor can meet together."""
