"""What a description asks for, once it has been read."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class RoomWish:
    """Some rooms asked for together: "two tall labs", "a boss behind a locked door"."""

    count: int = 1
    kind: str | None = None
    role: str | None = None
    tall: bool = False
    size: tuple[int, int] | None = None
    scale: str | None = None
    """"small" or "large", where no exact size was given."""
    shape: str | None = None
    locked: bool = False
    flooded: bool = False


@dataclass
class Wishes:
    """A description's meaning. None stands for "not said"."""

    size: str | None = None
    """A name in the size table."""
    rooms: int | None = None
    room_wishes: list[RoomWish] = field(default_factory=list)
    loops: int | None = None
    locks: int | None = None
    amounts: dict[str, float] = field(default_factory=dict)
    """Factors on the usual amount, 0 for "no". The keys are monster, item, trap, prop, light,
    water, pit, door, loop, lock, secret, treasure, boss, tall and step (changes of level)."""
    kind_amounts: dict[str, float] = field(default_factory=dict)
    """Factors on the weights of kinds: "more labs", "no vats"."""
    theme: str | None = None
    templates: str | None = None
    understood: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    """A sentence for each stretch of words that meant nothing, with a near match if any."""
    unmet: list[str] = field(default_factory=list)
    """A sentence for each wish that was understood but that no floor can meet."""
