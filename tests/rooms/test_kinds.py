import pytest
from sketches import THEME

from roomwright.errors import BadInput
from roomwright.rooms.kinds import kind_in_note, kind_named


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("LAB. Cold.", "LAB"),
        ("lab: cold", "LAB"),
        ("  Lab", "LAB"),
        ("Lab, and cold", "LAB"),
        ("lab with a cold floor", "LAB"),
        ("LAB 2. Cold.", "LAB"),
        ("cold  store: brr", "COLD STORE"),
        ("GUARD ROOM. Dice on the table.", "GUARD ROOM"),
        ("GUARD\u00a0ROOM : dice", "GUARD ROOM"),
        ("GUARD ROOM\nDice.", "GUARD ROOM"),
        ("OLD KING'S TOMB", "OLD KING'S TOMB"),
        ("VAT HALL. Not a plain vat.", "VAT HALL"),
        ("KÜCHE.", "KÜCHE"),
        ("DO NOT GO IN.", None),
        ("GUARD ROOM with dice", None),
        ("Guard room.", None),
        ("DANGER!", None),
        ("Labyrinth.", None),
        ("lab-grown meat", None),
        ("the lab", None),
        ("A.", None),
        ("12: a number", None),
        ("", None),
        pytest.param("X" * 100_000, None, id="endless"),
    ],
)
def test_the_kind_that_a_note_names(text, kind):
    assert kind_in_note(text, THEME) == kind


@pytest.mark.parametrize("text", ["", " ", "...", "a\x00b", "x" * 61, "\udcff", 7])
def test_what_cannot_be_a_kind(text):
    with pytest.raises(BadInput, match="cannot be a kind"):
        kind_named(text)
