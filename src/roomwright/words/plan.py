"""The notation of plans, a subset of Mermaid's flowcharts: `start --> hub[a tall hall] -->
exit`."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product
from typing import NamedTuple, NoReturn

from roomwright.errors import BadInput
from roomwright.generate.plan import OPEN, UNNAMED, Gate, Plan, PlanLink, PlanRoom
from roomwright.generate.sizes import MOST_IN_A_SKELETON
from roomwright.generate.wishes import RoomWish
from roomwright.themes.theme import Theme
from roomwright.words import read_label

MOST_LINKS = 600
MOST_LENGTH = 100_000
MOST_LABEL_LENGTH = 300

_FENCED = re.compile(r"^[ \t]*```[ \t]*(?:mermaid)?[ \t]*\n(.*?)^[ \t]*```", re.M | re.S | re.I)
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n.*?\n---[ \t]*$", re.S | re.M)
# What Mermaid has for how a chart looks, which says nothing of a floor.
_LOOKS = re.compile(
    r"(?:(?:flowchart|graph)(?:\s+(?:LR|RL|TD|TB|BT))?|direction\s+(?:LR|RL|TD|TB|BT)"
    r"|(?:classDef|class|style|linkStyle|click|subgraph)\s+[\w\"][^;]*|acc(?:Title|Descr)\s*:.*)\s*(?:;|$)",
    re.I,
)
# The range adds the vowel signs of Hindi, Thai and the like, which `\w` leaves out.
_WORD = r"\w[\w\u0300-\u1fff]*"
_NAME = re.compile(rf"{_WORD}(?:[-'\u2019.]{_WORD})*")
# Mermaid's shapes are all one to us. Square brackets may have round ones inside them.
_LABEL = re.compile(
    r"""\s*(?:[\[({]+\s*"([^"]*)"\s*[\])}]+|\[(?![\[(])([^\[\]]*)\]|[\[({]+([^\[\](){}]*)[\])}]+)"""
)
_CLASS = re.compile(r":::\w+(?:-\w+)*")
# Phones and word processors turn two hyphens into a dash, and some an arrow into one character.
_DASH = "[-=\u2013\u2014\u2212]"
_ARROW = re.compile(
    rf"<?(?:(?P<dots>-\.+-)>?|-\.\s*(?P<hidden>[^.|>]+?)\s*\.->?|(?:--|==)\s+(?P<said>\w[^-=|>;\[]*?)\s*(?:--|==)[->=]"
    rf"|{_DASH}*>|{_DASH}{{2,}}|[\u2013\u2014\u2192\u27f6\u2194\u21d2])(?:\s*\|\s*\"?(?P<label>[^|\"]*)\"?\s*\|)?"
)
_GATE_WORDS = {
    **dict.fromkeys(("locked", "lock"), "lock"),
    **dict.fromkeys(("secret", "hidden"), "secret"),
    **dict.fromkeys(("lift", "lifts", "elevator"), "lift"),
    "shortcut": "shortcut",
}
_JUNCTION = re.compile(rf"\bjunction\b\s*(?!(?:{'|'.join(_GATE_WORDS)})\b)(\w*)")
_GATES_TOGETHER = [{one, other} for one in ("lock", "shortcut") for other in ("secret", "lift")]
_FILLER = ("a", "the", "by", "with", "key", "door", "passage", "corridor", "and")
# Capitals after a small "a" are a kind, spelled out, that is not read for any other meaning.
_SPELLED_KIND = re.compile(r"(?:\bin )?\ban? ([^\Wa-z_][^a-z,]*)$")


def read_plan(
    text: str, theme: Theme, own_kinds: Sequence[str] = (), where: str = "the plan"
) -> Plan:
    """The rooms and links of a plan.

    >>> from roomwright.themes.loading import load_theme
    >>> plan = read_plan("start --> hub[a tall hall] -->|locked red| exit", load_theme())
    >>> [(room.name, room.wish.kind, room.wish.role) for room in plan.rooms]
    [('start', None, 'entrance'), ('hub', 'HALL', None), ('exit', None, 'exit')]
    >>> plan.links[1].gate.lock
    'red'
    """
    return _read(text, where).plan(text, theme, own_kinds)


class Outline(NamedTuple):
    """A plan as it is written, for an editor. Rooms are named by their positions."""

    rooms: list[tuple[str, str]]
    """Each one's name and label."""
    links: list[tuple[PlanLink, str | None]]
    """Each with the name of the junction that it is a part of, if any."""


def outline_of(text: str) -> Outline:
    """The rooms and links of a plan that may be only half made."""
    read = _read(text, "the plan")
    return Outline(
        [(name, read.labels.get(n, ("",))[0]) for n, (name, _) in enumerate(read.names)],
        [
            *((link, None) for link in read.links.values()),
            *((link, name) for name, links in read.junctions.items() for link in links),
        ],
    )


def _read(text: str, where: str) -> "_Reader":
    if len(text) > MOST_LENGTH:
        raise BadInput(f"{where}: it is over the limit of {MOST_LENGTH:,} characters. Shorten it.")
    reader = _Reader(where)
    for number, line in _lines(text):
        reader.read_line(line, number)
    return reader


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines of the chart, numbered as in the text, which may be a page with the chart in it."""
    text, first = text.replace("\r\n", "\n").replace("\r", "\n"), 1
    if fenced := _FENCED.search(text):
        text, first = fenced[1], first + text.count("\n", 0, fenced.start(1))
    if front := _FRONT_MATTER.match(text):
        text, first = text[front.end() :], first + front[0].count("\n")
    for number, line in enumerate(text.split("\n"), first):
        # One space stands for many, or a long run of them would make the patterns very slow.
        line = " ".join(unicodedata.normalize("NFC", line).partition("%%")[0].split())
        yield number, line.translate({0x201C: '"', 0x201D: '"'})


class _Reader:
    def __init__(self, where: str) -> None:
        self.where, self.line = where, 0
        self.numbers: dict[str, int] = {}
        self.names: list[tuple[str, int]] = []
        """Each room's name, and the line that first has it."""
        self.labels: dict[int, tuple[str, int]] = {}
        self.links: dict[tuple[frozenset[int], Gate], PlanLink] = {}
        self.junctions: dict[str, list[PlanLink]] = {}

    def refuse(self, problem: str) -> NoReturn:
        raise BadInput(f"{self.where}, line {self.line}: {problem}")

    def read_line(self, text: str, line: int) -> None:
        self.line = line
        while text := text.lstrip(" ;"):
            if passed := _LOOKS.match(text) or re.match(r"end\s*(?:;|$)", text):
                text = text[passed.end() :]
            else:
                text = self._chain(text)

    def _chain(self, text: str) -> str:
        rooms, text = self._rooms(text)
        while text and not text.startswith(";"):
            arrow = _ARROW.match(text)
            if not arrow:
                last = self.names[rooms[-1]][0]
                self.refuse(
                    f"{text[:20]!r} follows {last}, where an arrow should. Join rooms with -->, "
                    f"and put a room's words in brackets: {last}[a great hall]."
                )
            onward, text = self._rooms(text[arrow.end() :].lstrip())
            words = " ".join(filter(None, arrow.group("hidden", "said", "label")))
            for a, b in product(rooms, onward):
                self._link(a, b, words, bool(arrow["dots"] or arrow["hidden"]))
            rooms = onward
        return text

    def _rooms(self, text: str) -> tuple[list[int], str]:
        """One room, or several with & between them."""
        rooms = []
        while True:
            name = _NAME.match(text)
            if not name:
                found = repr(text[:20]) if text and not text.startswith(";") else "nothing"
                self.refuse(
                    f"{found} stands where a room's name should. Write as in: start --> hall."
                )
            rooms.append(self._room(name[0]))
            text = text[name.end() :]
            if label := _LABEL.match(text):
                self._label(rooms[-1], label[1] or label[2] or label[3] or "")
                text = text[label.end() :]
            elif text.lstrip()[:1] in ("[", "(", "{"):
                self.refuse(
                    f'the bracket after {name[0]} is not closed. Write as in {name[0]}["a hall"].'
                )
            text = (
                _CLASS.sub("", text, count=1).lstrip() if text.startswith(":::") else text.lstrip()
            )
            if not text.startswith("&"):
                return list(dict.fromkeys(rooms)), text
            text = text[1:].lstrip()

    def _room(self, name: str) -> int:
        number = self.numbers.setdefault(name.casefold(), len(self.names))
        if number == len(self.names):
            self.names.append((name, self.line))
            if len(self.names) > MOST_IN_A_SKELETON:
                self.refuse(
                    f"a plan has at most {MOST_IN_A_SKELETON} rooms. Make two floors of it."
                )
        if (known := self.names[number][0]) != name:
            self.refuse(
                f"{name} and {known} may be one room or two. Spell them alike, or rename one."
            )
        return number

    def _label(self, room: int, text: str) -> None:
        text = " ".join(re.sub(r"<br\s*/?>", " ", text).split())
        if len(text) > MOST_LABEL_LENGTH:
            self.refuse(f"a label is over the limit of {MOST_LABEL_LENGTH} characters. Shorten it.")
        before, line = self.labels.setdefault(room, (text, self.line))
        if before != text:
            self.refuse(
                f"{self.names[room][0]} has another label on line {line}. Keep one of them."
            )

    def _link(self, a: int, b: int, text: str, is_secret: bool) -> None:
        if a == b:
            self.refuse(f"{self.names[a][0]} is joined to itself. Join it to another room.")
        junction = _JUNCTION.search(text := text.lower())
        words = re.findall(r"[^\s,]+", text.replace(junction[0], " ") if junction else text)
        said = {_GATE_WORDS[word] for word in words if word in _GATE_WORDS}
        name = " ".join(word for word in words if word not in _GATE_WORDS and word not in _FILLER)
        if name and "lock" not in said:
            self.refuse(
                f"a link cannot be {name!r}. Use |locked|, |locked red|, |shortcut| or |lift|."
            )
        said |= {"secret"} if is_secret else set()
        is_secret = "secret" in said
        if len(said) > 1 and said not in _GATES_TOGETHER:
            self.refuse(f"a link cannot be {' and '.join(sorted(said))} at once. Keep one.")
        gate = Gate(
            name or UNNAMED if "lock" in said else None,
            is_secret,
            "shortcut" in said,
            "lift" in said,
        )
        link = PlanLink(a, b, gate, self.line)
        if junction and not gate.is_lift:
            self.junctions.setdefault(junction[1], []).append(link)
            return
        self.links.setdefault((frozenset((a, b)), gate), link)
        if len(self.links) > MOST_LINKS:
            self.refuse(f"a plan has at most {MOST_LINKS} links. Make two floors of it.")

    def plan(self, text: str, theme: Theme, own_kinds: Sequence[str]) -> Plan:
        if len(self.names) < 2:
            self.line = self.names[0][1] if self.names else 1
            self.refuse("a plan needs two rooms at least. Write as in: start --> exit.")
        links, rooms, ignored = list(self.links.values()), [], []
        locks = sorted(
            {str(link.gate.lock) for link in links if link.gate.lock}, key=lambda n: (-len(n), n)
        )
        for number, (name, first_line) in enumerate(self.names):
            label, line = self.labels.get(number, (name.replace("_", " "), first_line))
            keys, label = _keys_in(label, locks)
            wish, remarks = _wish_in(label, theme, own_kinds)
            if number in self.labels and not wish.role and not keys:
                # In `boss[my arena]` the name still says what the room is for.
                wish = replace(
                    wish, role=_wish_in(name.replace("_", " "), theme, own_kinds)[0].role
                )
            keys += (wish.key.lower(),) if wish.key else ()
            wish = replace(
                wish, count=1, role=wish.role or ("key" if keys else None), name=None, key=None
            )
            rooms.append(PlanRoom(name, wish, line, keys))
            ignored += [f"{self.where}, line {line}: {remark}" for remark in remarks]
        for name, pairs in self.junctions.items():
            self._check_junction(name, pairs)
            links += _forks(f"junction {name}", pairs, rooms)
        return Plan(text, self.where, tuple(rooms), tuple(links), tuple(ignored))

    def _check_junction(self, name: str, pairs: list[PlanLink]) -> None:
        written, self.line = {frozenset(pair[:2]) for pair in pairs}, pairs[0].line
        for a, b in combinations(sorted(set().union(*written)), 2):
            if frozenset((a, b)) not in written:
                one, other = self.names[a][0], self.names[b][0]
                self.refuse(
                    f"that junction joins {one} to {other} too. "
                    f"Add {one} ---|junction {name}| {other}."
                )


def _forks(name: str, pairs: list[PlanLink], rooms: list[PlanRoom]) -> list[PlanLink]:
    """The corridor that some links share, as forks of three. The forks are added to `rooms`.

    Each gate stands between the first room named and the rooms that lie together beyond it.
    """
    first, line, links = pairs[0].a, pairs[0].line, []
    gates = {a + b - first: gate for a, b, gate, _ in pairs if first in (a, b)}
    open_pairs = {frozenset((a, b)) for a, b, gate, _ in pairs if gate == OPEN}

    def gathered(ends: list[tuple[int, Gate]]) -> int:
        last, gate = ends[0]
        for end, end_gate in ends[1:]:
            rooms.append(PlanRoom(name, RoomWish(), line, is_junction=True))
            fork = len(rooms) - 1
            links.extend([PlanLink(last, fork, gate, line), PlanLink(end, fork, end_gate, line)])
            last, gate = fork, OPEN
        return last

    ends = [(first, OPEN), *((room, OPEN) for room, gate in gates.items() if gate == OPEN)]
    beyond = [room for room, gate in gates.items() if gate != OPEN]
    while beyond:
        together = [r for r in beyond if r == beyond[0] or frozenset((r, beyond[0])) in open_pairs]
        ends.append((gathered([(room, OPEN) for room in together]), gates[beyond[0]]))
        beyond = [room for room in beyond if room not in together]
    last, gate = ends.pop()
    hub = gathered(ends)
    return [*links, PlanLink(last, hub, gate, line)]


def _keys_in(label: str, locks: list[str]) -> tuple[tuple[str, ...], str]:
    """The plan's locks whose keys a label names, and the rest of the label."""
    keys = []
    for lock in locks if "key" in label.lower() else ():
        key = rf"(?<!\w){re.escape(lock)}[ -]key(?:card)?\b"
        pattern = rf"(?:\b(?:and|with),? )?(?:\b(?:the|an?) )?{key}(?: in\b)?"
        label, count = re.subn(pattern, " ", label, flags=re.I)
        keys += [lock] * bool(count)
    return tuple(keys), " ".join(label.split()).strip(", ")


def _wish_in(label: str, theme: Theme, own_kinds: Sequence[str]) -> tuple[RoomWish, list[str]]:
    spelled = _SPELLED_KIND.search(label)
    spelled = spelled if spelled and any(char.isupper() for char in spelled[1]) else None
    words = label[: spelled.start()].strip() if spelled else label
    wishes = read_label(words, theme, own_kinds) if words else None
    wish = wishes.room_wishes[0] if wishes and wishes.room_wishes else RoomWish()
    remarks = [*wishes.ignored, *wishes.unmet] if wishes else []
    return replace(wish, kind=spelled[1].strip()) if spelled else wish, remarks
