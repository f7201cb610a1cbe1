"""Share links: finding what a floor was grown from, and growing it again from that.

A link is grown without its reader's store, so that it gives everybody the same floor. Whether that
is the sender's floor is found out by growing it, and never guessed.
"""

import copy
import hashlib
import json
from dataclasses import replace

from roomwright.designer import growing, jobs
from roomwright.designer.choices import Choices
from roomwright.designer.errors import Busy
from roomwright.designer.examples import EXAMPLE_FILE
from roomwright.designer.files import checked
from roomwright.designer.link_text import MOST_LENGTH, Link, is_altered, read_link
from roomwright.designer.studio import Studio
from roomwright.errors import BadInput, RoomwrightError
from roomwright.generate.options import LAYOUT_NAMES
from roomwright.sheet import Sheet
from roomwright.sheet.codec import load_sheet
from roomwright.store import Store
from roomwright.themes.loading import BUILT_IN

# Why a link does not give the floor that was shared, said to "your" or of "the sender's".
_NEEDS = {
    "store": "The floor depends on rooms in {} store, which a link cannot carry.",
    "drawing": "The floor was grown round {} drawing or kept rooms, which a link cannot carry.",
    "theme": "The floor was grown with {} own theme, which a link cannot carry.",
    "more": "The floor depends on more than a link carries: {} store, later edits or options.",
}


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
    if is_altered(text):
        return dungeon, "The link has been cut short or changed. Ask for it again."
    otherwise = "The link was made by another version of Roomwright."
    return dungeon, _NEEDS.get(link.needs, otherwise).format("the sender's")


def _grown(studio: Studio, link: Link) -> list[list[Sheet]]:
    example = load_sheet(EXAMPLE_FILE)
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
