"""One table of a theme file, read key by key. Mistakes are gathered, to be reported together."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from roomwright.themes.near import did_you_mean

MOST_MISTAKES_SHOWN = 20
_BARE_KEY = re.compile(r"[\w-]+", re.ASCII)


class Section:
    """A TOML table that knows its place. A bad value is recorded and reads as the default."""

    def __init__(self, fields: dict[str, Any], place: str, mistakes: list[str]) -> None:
        self.fields = fields
        self.place = place
        self.mistakes = mistakes

    def path(self, key: str) -> str:
        """A key's whole dotted name, as it would be written in the file."""
        name = key if _BARE_KEY.fullmatch(key) else f'"{key[:60]}"'
        return f"{self.place}.{name}" if self.place else name

    def complain(self, key: str, problem: str) -> None:
        """Record a mistake. `problem` ends with its cure."""
        self.mistakes.append(f"{self.path(key)}: {problem}")

    def hint(self, name: str, known: Iterable[str]) -> str:
        """A near match for a complaint. None is searched for once the complaint would not show."""
        return did_you_mean(name, known) if len(self.mistakes) < MOST_MISTAKES_SHOWN else ""

    def only(self, known: Collection[str]) -> None:
        """Complain of every key but these."""
        for key in self.fields:
            if key not in known:
                cure = did_you_mean(key, known) or f" The keys here are {', '.join(known)}."
                self.complain(key, f"there is no such key.{cure}")

    def section(self, key: str, example: str = "") -> "Section":
        """The table under a key; an empty one if it is missing."""
        value = self.fields.get(key, {})
        if not isinstance(value, dict):
            self._wrong(key, "a table", example or f"it under the heading [{self.path(key)}]")
            value = {}
        return Section(value, self.path(key), self.mistakes)

    def text(self, key: str, default: str) -> str:
        """Text that is not blank."""
        value = self.fields.get(key, default)
        if isinstance(value, str) and value.strip():
            return value.strip()
        self._wrong(key, "a name", f'{key} = "{default}"')
        return default

    def texts(self, key: str, default: tuple[str, ...] = ()) -> tuple[str, ...]:
        """A list of texts. One text alone stands for a list of one."""
        if key not in self.fields:
            return default
        value, texts = self.fields[key], []
        for entry in value if isinstance(value, list | tuple) else [value]:
            if not (isinstance(entry, str) and (text := entry.strip())):
                self.complain(
                    key, f'{shown(entry)} is not a piece of text. Write {key} = ["one", "two"].'
                )
                return default
            texts.append(text)
        return tuple(texts)

    def choices(
        self, key: str, known: Collection[str], default: tuple[str, ...] = ()
    ) -> tuple[str, ...]:
        """A list of names out of `known`, in any letter case."""
        names = [name.lower() for name in self.texts(key, default)]
        for name in names:
            if name not in known:
                cure = did_you_mean(name, known) or f" Use {', '.join(known)}."
                self.complain(key, f"{shown(name)} is not one of the {key}.{cure}")
        return tuple(name for name in names if name in known)

    def choice(self, key: str, known: Sequence[str]) -> str | None:
        """One name out of `known`, in any letter case; None if it is missing."""
        if key not in self.fields:
            return None
        name = self.text(key, known[0]).lower()
        if name not in known:
            cure = did_you_mean(name, known) or f" Use one of {', '.join(known)}."
            self.complain(key, f"{shown(name)} is not a choice here.{cure}")
        return name

    def flag(self, key: str, default: bool = False) -> bool:
        """True or false."""
        value = self.fields.get(key, default)
        if not isinstance(value, bool):
            self._wrong(key, "true or false", f"{key} = true, with no quotes")
        return value is True

    def number(self, key: str, default: float, most: float) -> float:
        """A number from 0 to `most`."""
        value = self.fields.get(key, default)
        if type(value) in (int, float) and 0 <= value <= most:
            return float(value)
        self._wrong(key, f"a number from 0 to {most:,}", f"one such as {key} = 0.5")
        return default

    def whole(self, key: str, default: int, most: int) -> int:
        """A whole number from 1 to `most`."""
        value = self.fields.get(key, default)
        if _is_whole(value, 1, most):
            return int(value)
        self._wrong(key, f"a whole number from 1 to {most:,}", f"one such as {key} = 2")
        return default

    def span(self, key: str, default: tuple[int, int], least: int, most: int) -> tuple[int, int]:
        """`[least, most]`, or one number for both."""
        value = self.fields.get(key, default)
        ends = value if isinstance(value, list | tuple) else (value, value)
        if len(ends) != 2 or not all(_is_whole(end, least, most) for end in ends):
            self._wrong(key, f"one or two whole numbers from {least} to {most}", f"{key} = [4, 8]")
            return default
        if ends[0] > ends[1]:
            self._wrong(key, "in rising order", f"{key} = [{ends[1]}, {ends[0]}]")
            return default
        return int(ends[0]), int(ends[1])

    def _wrong(self, key: str, wanted: str, example: str) -> None:
        self.complain(key, f"{shown(self.fields[key])} is not {wanted}. Write {example}.")


def shown(value: object) -> str:
    """A value, short, and much as the file has it."""
    if isinstance(value, bool):
        return str(value).lower()
    try:
        text = f'"{value}"' if isinstance(value, str) else str(value)
    except ValueError:  # Python will not print an integer of thousands of digits.
        return "this value"
    return text if len(text) <= 60 else f"{text[:57]}..."


def as_kind(name: str) -> str:
    """A name as kinds are kept: in capitals, with single spaces."""
    return " ".join(name.upper().split())


def _is_whole(value: Any, least: int, most: int) -> bool:
    return type(value) in (int, float) and least <= value <= most and value == int(value)
