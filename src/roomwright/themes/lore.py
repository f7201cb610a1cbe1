"""A theme's `[lore]`: the words that titles, stories and the book's key are made from.

Every key is optional, and the defaults are plain enough for any setting.
"""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from roomwright.themes.near import did_you_mean
from roomwright.themes.section import Section, as_kind, shown

SLOT = re.compile(r"\{([^{}]*)\}")
FACTS = ("place", "usual_place", "boss", "lair", "creatures", "prize", "captive", "key")
"""The slots that are filled from the floor itself. Any other names a list under `[lore.words]`."""
MOST_WORTH = 1_000_000_000

STORY_KEYS = ("titles", "floor_titles", "past", "present", "hooks", "rescues", "deeper")
_LISTS = (
    *("usual_places", "doors", "secret_doors", "puzzles", "doing", "bosses", "wandering"),
    *("events", "uncounted"),
)
_LINES = ("coin", "square", "corridors", "water", "pit", "lift")
KEYS_OF_THINGS = {
    "monster": ("text", "plural", "doing", "stays"),
    "item": ("text", "plural", "worth"),
    "trap": ("text", "plural", "sign", "trigger", "effect"),
    "prop": ("text", "plural"),
    "light": ("text", "plural"),
}


class About(NamedTuple):
    """What the book can say of a monster, an item, a trap, a prop or a light."""

    text: str = ""
    plural: str = ""
    """Only where the usual English rules would get it wrong."""
    doing: tuple[str, ...] = ()
    stays: bool = False
    """A monster that never wanders, such as a turret or an eel."""
    worth: float | None = None
    sign: str = ""
    trigger: str = ""
    effect: str = ""


@dataclass(frozen=True, eq=False)
class Lore:
    """The fields are the keys of `[lore]`, which docs/book.md describes."""

    titles: tuple[str, ...] = ("The {place}",)
    floor_titles: tuple[str, ...] = ("The Lair of {boss}", "The Haunt of the {creatures}")
    past: tuple[str, ...] = ("Nobody now remembers who made the {place}, or why they left it.",)
    present: tuple[str, ...] = (
        "Now {boss} holds it, and waits in {lair}.",
        "Now it belongs to {creatures}.",
        "Nobody has come out of it for years.",
    )
    hooks: tuple[str, ...] = (
        "Someone will pay well for {prize}, which lies inside.",
        "Someone will pay well for a map of it.",
    )
    rescues: tuple[str, ...] = ("Someone will pay well to have {captive} brought out alive.",)
    deeper: tuple[str, ...] = ("Few have come this far down.",)
    words: dict[str, tuple[str, ...]] = field(default_factory=dict)
    usual_places: tuple[str, ...] = ()

    coin: str = "coins"
    square: str = "5 feet"
    corridors: str = ""
    water: str = "Knee deep. Wading is slow and loud."
    pit: str = "Too wide to step over. A fall is a serious wound, and the climb out needs a rope."
    lift: str = ""
    doors: tuple[str, ...] = ("door",)
    secret_doors: tuple[str, ...] = (
        "A draught comes through a seam in the wall. A hard push on one edge turns it.",
        "The wall rings hollow here. A catch at ankle height lets it swing.",
        "Scratches curve across the floor. The wall pulls open along them.",
    )
    puzzles: tuple[str, ...] = (
        "Three boxes are marked GOLD, LEAD and MIXED, and a sign says all the marks are wrong. One "
        "piece may be drawn, unseen, before they are marked again. Answer: draw from MIXED, which "
        "must hold only that metal; the other two follow.",
        "Two jugs hold three measures and five. A scale beside a spout wants exactly four. Answer: "
        "fill the five, and from it the three; empty the three, and pour in the two that are left; "
        "fill the five again, and top up the three from it.",
        "Five tiles read O, T, T, F, F, and a sixth is blank, with loose letters below. Answer: S. "
        "They are the first letters of one to six.",
        "Over an empty bowl is written: FEED ME AND I LIVE. GIVE ME DRINK AND I DIE. Answer: light "
        "a fire in it.",
        "Nine like weights lie by a balance that will move only twice. A socket wants the heavy "
        "one. Answer: weigh three against three, and then one against one from the heavy three.",
        "Four lamps stand in a row, all dark. Touching one changes it and its neighbours, and all "
        "must be lit. Answer: touch the two at the ends.",
    )
    doing: tuple[str, ...] = ("on the prowl", "resting", "eating", "lying in wait", "keeping watch")
    bosses: tuple[str, ...] = (
        "A match for the whole party. Holds back, to give help the time to arrive.",
        "A match for the whole party. Strikes at the weakest, and falls back when badly hurt.",
        "A match for the whole party. Knows they are coming, and has chosen the ground.",
    )
    wandering: tuple[str, ...] = (
        "on the party's trail",
        "coming the other way",
        "running from something worse",
        "lying in wait ahead",
        "heading for the next room",
    )
    events: tuple[str, ...] = (
        "Fresh tracks cross the party's own.",
        "Something heavy falls, a few rooms away.",
        "A cold draught sets every flame and shadow moving.",
    )
    uncounted: tuple[str, ...] = ()
    seen: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By kind, in capitals."""
    things: dict[tuple[str, str], About] = field(default_factory=dict)
    """By type, and name in small letters."""
    written: dict[str, Any] = field(default_factory=dict)
    """The table as the file has it."""

    def about(self, type: str, name: str | None) -> About:
        """What is known of a thing, which may be nothing."""
        for each in lore_names(type, name):
            if known := self.things.get((type, each)):
                return known
        return About()


def lore_names(type: str, name: str | None) -> list[str]:
    """The names that a thing's lore may be under. A goblin shaman is at least a shaman."""
    words = (name or "").casefold().split()
    whole = " ".join(words)
    return [whole, words[-1]] if type == "monster" and len(words) > 1 else [whole]


def read_lore(section: Section) -> Lore:
    """The lore in a `[lore]` table. Mistakes are left in the section."""
    section.only((*STORY_KEYS, "words", *_LINES, *_LISTS, "seen", *KEYS_OF_THINGS))
    listed, seen = section.section("words"), section.section("seen")
    words = {name: texts for name in listed.fields if (texts := listed.texts(name))}
    given: dict[str, Any] = {key: _line(section, key) for key in _LINES}
    given |= {key: section.texts(key) for key in (*STORY_KEYS, *_LISTS)}
    for key in STORY_KEYS:
        _check_slots(section, key, given[key], (*FACTS, *words))
    things = {}
    for type, keys in KEYS_OF_THINGS.items():
        named = section.section(type)
        for name in named.fields:
            things[type, name.strip().casefold()] = _about(named, name, keys)
    return Lore(
        **{key: value for key, value in given.items() if value},
        words=words,
        seen={as_kind(kind): seen.texts(kind) for kind in seen.fields},
        things=things,
        written=section.fields,
    )


def _line(section: Section, key: str) -> str:
    return section.text(key, "some words") if key in section.fields else ""


def _check_slots(
    section: Section, key: str, texts: tuple[str, ...], known: tuple[str, ...]
) -> None:
    for slot in dict.fromkeys(slot for text in texts for slot in SLOT.findall(text)):
        if slot not in known:
            cure = did_you_mean(slot, known) or (
                f" Use {', '.join(FACTS)}, or add a list of that name under [lore.words]."
            )
            section.complain(key, f"nothing fills {shown('{' + slot + '}')}.{cure}")


def _about(named: Section, name: str, keys: tuple[str, ...]) -> About:
    if isinstance(named.fields[name], str):
        return About(_line(named, name))
    entry = named.section(name, f'{shown(name)} = "A line about it."')
    entry.only(keys)
    return About(
        text=_line(entry, "text"),
        plural=_line(entry, "plural"),
        doing=entry.texts("doing"),
        stays=entry.flag("stays"),
        worth=entry.number("worth", 0, MOST_WORTH) if "worth" in entry.fields else None,
        sign=_line(entry, "sign"),
        trigger=_line(entry, "trigger"),
        effect=_line(entry, "effect"),
    )
