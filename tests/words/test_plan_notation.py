"""Plans as people write them, by hand and in Mermaid's editor."""

import pytest

import roomwright as rw
from roomwright.generate.plan import OPEN, UNNAMED, Gate
from roomwright.themes.loading import load_theme
from roomwright.words.plan import read_plan


def read(text):
    return read_plan(text, load_theme())


def links(text):
    plan = read(text)
    return [(plan.rooms[a].name, plan.rooms[b].name, gate) for a, b, gate, _ in plan.links]


@pytest.mark.parametrize(
    "text",
    [
        "a --> b --> c",
        "a---b---c",
        "a -> b > c",
        "a[a room (any)] -> b[(a room)] > c([a room])",
        "a --> b; b --> c;",
        "a --> b\r\n\r\n\tb --> c  %% a remark\r\n",
        "flowchart LR\n  a --> b\n  b --> c\n  b --- a",
        "graph TD; a-->b; b==>c",
        "a \u2014> b \u2192 c",
        "a\u00a0<-->\u00a0b ----> c",
        'a(a room) --> b(("a room")):::big --> c{a room}\nclassDef big fill:#f96\nstyle a x:1',
        "subgraph west\n  direction TB\n  a --> b\nend\nb --> c",
        "# Plan\nWords.\n\n```mermaid\n---\ntitle: Mine\n---\ngraph LR\na --> b --> c\n```\nMore.",
    ],
)
def test_ways_to_write_one_plan(text):
    assert links(text) == [("a", "b", OPEN), ("b", "c", OPEN)]


@pytest.mark.parametrize(
    ("arrow", "gate"),
    [
        ("-.-", Gate(is_secret=True)),
        ("-.->", Gate(is_secret=True)),
        ("-->|secret door|", Gate(is_secret=True)),
        ("-->|locked|", Gate(UNNAMED)),
        ("--> |Locked Red|", Gate("red")),
        ('-->|"locked by the old brass key"|', Gate("old brass")),
        ("-- locked red -->", Gate("red")),
        ("-. locked .->", Gate(UNNAMED, is_secret=True)),
        ("-->|shortcut|", Gate(is_shortcut=True)),
        ("---|lift|", Gate(is_lift=True)),
    ],
)
def test_gates(arrow, gate):
    assert links(f"a {arrow} b") == [("a", "b", gate)]


def test_several_rooms_at_once():
    assert [link[:2] for link in links("hub --> a & guard-room")] == [
        ("hub", "a"),
        ("hub", "guard-room"),
    ]


def test_labels_and_names():
    text = "start > lab2 > r7 > boss[my arena] > x[the old brass key in a VAULT]"
    text += "\nx -->|locked old brass| exit"
    found = [
        (room.wish.kind, room.wish.role, room.wish.mine, room.keys) for room in read(text).rooms
    ]
    assert found == [
        (None, "entrance", None, ()),
        ("LAB", None, None, ()),
        (None, None, None, ()),
        (None, "boss", "arena", ()),
        ("VAULT", "key", None, ("old brass",)),
        (None, "exit", None, ()),
    ]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("start --> exit\ngreat hall --> exit", r"line 2: 'hall.*where an arrow should"),
        ("start -->", "line 1: nothing stands where a room's name should"),
        ("start --> a[a hall --> exit", "line 1: the bracket after a is not closed"),
        ("start -->|lockd| exit", "line 1: a link cannot be 'lockd'. Use"),
        ("start -.-|lift| exit", "line 1: a link cannot be lift and secret"),
        ("start --> Hub\n\nhub --> exit", "line 3: hub and Hub may be one room or two"),
        ("a[lab] --> b\na[vat] --> c", "line 2: a has another label on line 1"),
        ("a --> a", "line 1: a is joined to itself"),
        ("flowchart LR\n%% nothing", "line 1: a plan needs two rooms"),
        ("a ---|junction 1| b\nb ---|junction 1| c", r"line 1: .*Add a ---\|junction 1\| c"),
        (
            "\n".join(f"r{n} > r{n + 1}" for n in range(300)),
            "line 200: a plan has at most 200 rooms",
        ),
        ("a > b;" * 20_000, "over the limit of 100,000 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_what_cannot_be_read_is_refused_with_its_line(text, problem):
    with pytest.raises(rw.RoomwrightError, match=problem):
        read(text)
