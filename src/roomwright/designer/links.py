"""Share links: what a floor was grown from, as the text that follows `#/floor/` in an address.

A link is grown without its reader's store, so that it gives everybody the same floor. Whether that
is the sender's floor is found out by growing it, and never guessed.
"""

import copy
import hashlib
import json
from dataclasses import asdict, dataclass, replace
from urllib.parse import parse_qsl, urlencode

from roomwright import examples
from roomwright.designer import growing, jobs
from roomwright.designer.arguments import read
from roomwright.designer.choices import Choices
from roomwright.designer.errors import Busy
from roomwright.designer.files import checked
from roomwright.designer.limits import MOST_FLOORS
from roomwright.designer.studio import EXAMPLE, Studio
from roomwright.errors import BadInput, RoomwrightError
from roomwright.generate.options import LAYOUT_NAMES
from roomwright.sheet import Sheet
from roomwright.sheet.codec import load_sheet
from roomwright.store import Store
from roomwright.themes.loading import BUILT_IN

MOST_LENGTH = 8_000
_MOST_SEED_LENGTH = 200
_ASK_AGAIN = "Ask for the link again, and copy all of it."

# Why a link does not give the floor that was shared, said to "your" or of "the sender's".
_NEEDS = {
    "store": "It also depends on rooms in {} store, which a link cannot carry.",
    "drawing": "It was grown round {} drawing or kept rooms, which a link cannot carry.",
    "theme": "It was grown with {} own theme, which a link cannot carry.",
    "more": "It depends on more than a link carries: {} store, later edits or other options.",
}
_CHOICES = {"theme": BUILT_IN, "layout": LAYOUT_NAMES, "example": ("rooms", "drawing")}


@dataclass(frozen=True, kw_only=True)
class Link:
    """Its fields, in the order in which they are written. Links outlive releases: only add."""

    words: str = ""
    plan: str = ""
    theme: str = ""
    layout: str = ""
    floors: int = 0
    example: str = ""
    """What it takes from the example sheet, which everybody has: its rooms, or the drawing."""
    needs: str = ""
    check: str = ""
    """A digest of the floor that was shared."""
    seed: str
    """It comes last, so that a link that was cut short is noticed."""

    def text(self) -> str:
        """As it stands in an address."""
        return urlencode({name: value for name, value in asdict(self).items() if value})


def read_link(text: str) -> Link:
    """A field that this release does not know is passed over, and `check` then tells.

    >>> link = read_link("words=a+small+crypt&seed=7")
    >>> link.words, link.seed
    ('a small crypt', '7')
    """
    if len(text) > MOST_LENGTH:
        raise BadInput(f"The link is over {MOST_LENGTH:,} characters long. Ask for the sheet.")
    try:
        text.encode()
        pairs = parse_qsl(text, errors="strict")
    except UnicodeError:
        raise BadInput(f"The link's text is garbled. {_ASK_AGAIN}") from None
    given = {name: value for name, value in pairs if name in Link.__dataclass_fields__}
    if len(dict(pairs)) < len(pairs):
        raise BadInput(f"The link says one thing twice. {_ASK_AGAIN}")
    if not 0 < len(given.get("seed", "")) <= _MOST_SEED_LENGTH:
        raise BadInput(f"The link has no seed of 1 to {_MOST_SEED_LENGTH} letters. {_ASK_AGAIN}")
    counts = [str(count) for count in range(1, MOST_FLOORS + 1)]
    for name, known in (*_CHOICES.items(), ("floors", counts)):
        if name in given and given[name] not in known:
            among = f"from 1 to {MOST_FLOORS}" if name == "floors" else ", ".join(known)
            raise BadInput(f"The link has {name} {given[name][:40]!r}. This designer has {among}.")
    link: Link = read(Link, given, "the link")
    return link


def link_to(studio: Studio, dungeon: list[list[Sheet]]) -> tuple[str, str | None]:
    """The link to a floor or a dungeon, and why it gives another floor if it does."""
    first = dungeon[0][0]
    if first.generator is None:
        raise BadInput("A link regrows a floor, and this is a drawing. Grow it, or download it.")
    record = first.generator
    brief = record.get("brief")
    # A floor from the command line has no brief.
    asked = brief if isinstance(brief, dict) else record | {"plan": first.plan}
    words, plan, theme, layout = (
        text if isinstance(text := asked.get(name), str) else ""
        for name in ("words", "plan", "theme", "algorithm")
    )
    link = Link(
        words=words,
        plan=plan,
        theme=theme if theme in BUILT_IN else "",
        layout=layout if layout in LAYOUT_NAMES else "",
        floors=len(dungeon) if len(dungeon) > 1 or asked.get("floors") else 0,
        check=_digest(dungeon),
        seed=str(record.get("seed")).encode(errors="replace").decode(),
    )
    if len(replace(link, example="drawing", needs="drawing").text()) > MOST_LENGTH:
        raise BadInput("The words and the plan are too long for a link. Download the sheet.")
    sources = {room.source for parts in dungeon for sheet in parts for room in sheet.rooms}
    is_drawn = bool(sources & {"pinned", "prefab"} or first.pinned)
    for example in ("drawing",) if is_drawn else ("", "rooms"):
        attempt = replace(link, example=example)
        try:
            if _digest(_grown(studio, attempt)) == link.check:
                return attempt.text(), None
        except Busy:
            raise
        except RoomwrightError:
            # Such as a plan that names one of the sender's own rooms.
            continue
    reasons = {"drawing": is_drawn, "theme": theme != link.theme, "store": "store" in sources}
    needs = next((name for name, holds in reasons.items() if holds), "more")
    return replace(link, needs=needs).text(), _NEEDS[needs].format("your")


def follow(studio: Studio, text: str) -> tuple[list[list[Sheet]], str | None]:
    """The floors of a link, and why they are not those that were shared if they are not."""
    link = read_link(text)
    dungeon = _grown(studio, link)
    if link.check in ("", _digest(dungeon)):
        return dungeon, None
    otherwise = "The link has been changed, or was made by another version of Roomwright."
    return dungeon, _NEEDS.get(link.needs, otherwise).format("the sender's")


def _grown(studio: Studio, link: Link) -> list[list[Sheet]]:
    example = load_sheet(examples.FOLDER / "sheets" / f"{EXAMPLE}.json")
    source = example if link.example == "drawing" else Sheet()
    choices = Choices(link.theme or None, link.layout or None, link.floors or None)
    source = replace(source, description=link.words or None, plan=link.plan or None)
    source = checked(source.to_dict() | {"choices": choices._asdict()}, "the link")
    stranger = copy.copy(studio)
    # The store with no rooms is never written, so it has no file.
    with Store(studio.workspace.private("example.db" if link.example else "none.db")) as store:
        stranger.store = store
        if link.example:
            jobs.harvest(replace(example, path=None), store, None)
        return growing.grow_afresh(stranger, source, link.seed, "Shared")


def _digest(dungeon: list[list[Sheet]]) -> str:
    """Of what is walked through. Names and the record of its growing may differ."""
    fields = ("squares", "heights", "ceilings", "things")
    content = [list(map(sheet.to_dict().get, fields)) for parts in dungeon for sheet in parts]
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:8]
