"""A plan as the editor's chart of rooms and links, and back as text."""

import re

from roomwright.designer.models import Chart, ChartLink, ChartRoom
from roomwright.errors import BadInput
from roomwright.words.plan import outline_of

# A label in plain brackets may hold neither brackets nor quotes, and one in quotes no quotes.
_PLAIN = re.compile(r"[^\[\](){}]*")


def chart_of(text: str) -> Chart:
    """The rooms and links as they are written, even if no floor could be grown from them."""
    outline = outline_of(text)
    names = [name for name, _ in outline.rooms]
    links = [
        ChartLink(
            a=names[a],
            b=names[b],
            lock=None if gate.lock is None else str(gate.lock),
            secret=gate.is_secret,
            shortcut=gate.is_shortcut,
            lift=gate.is_lift,
            junction=junction,
        )
        for (a, b, gate, _), junction in outline.links
    ]
    return Chart(rooms=[ChartRoom(name=n, label=label) for n, label in outline.rooms], links=links)


def text_of(chart: Chart) -> str:
    """The rooms come first, so that their order, and with it the entrance, stays as it is.

    >>> print(text_of(chart_of("start -->|locked red| hub[a hall] -.- exit")))
    start
    hub[a hall]
    exit
    start -->|locked red| hub
    hub -.- exit
    """
    names = {room.name for room in chart.rooms}
    for stranger in {name for link in chart.links for name in (link.a, link.b)} - names:
        raise BadInput(f"A link leads to {stranger!r}, and no room is so named. Add that room.")
    return "\n".join([*map(_room, chart.rooms), *map(_link, chart.links)])


def _room(room: ChartRoom) -> str:
    label = " ".join(re.sub('["\u201c\u201d]', "'", re.sub("%+", "%", room.label)).split())
    if not label:
        return room.name
    return f"{room.name}[{label}]" if _PLAIN.fullmatch(label) else f'{room.name}["{label}"]'


def _link(link: ChartLink) -> str:
    words = ["lift"] * link.lift + ["shortcut"] * link.shortcut
    for word, name in (("locked", link.lock), ("junction", link.junction)):
        words += [] if name is None else [word, *re.findall(r"[\w'-]+", name)]
    said = f"|{' '.join(words)}|" if words else ""
    return f"{link.a} {'-.-' if link.secret else '-->'}{said} {link.b}"
