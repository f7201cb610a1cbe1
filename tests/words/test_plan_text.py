"""Plans in other scripts, and plans made to be slow."""

import pytest

from roomwright.errors import BadInput
from roomwright.words.plan import outline_of


@pytest.mark.parametrize(
    ("typed", "name"), [("entre\u0301e", "entr\u00e9e"), ("मंदिर", "मंदिर"), ("ห้อง", "ห้อง")]
)
def test_a_name_may_have_accents_and_vowel_signs(typed, name):
    rooms = outline_of(f"start --> {typed}; {name} --> exit").rooms
    assert [name for name, _ in rooms] == ["start", name, "exit"]


@pytest.mark.parametrize("start", ["a -.", "a -- x", "a -->|"])
def test_a_long_run_of_spaces_does_not_hang_the_reader(start):
    with pytest.raises(BadInput, match="line 1"):
        outline_of(start + " " * 99_000 + "x")


def test_a_room_named_many_times_at_once_is_linked_once():
    assert len(outline_of("a&" * 9000 + "a > " + "b&" * 9000 + "b").links) == 1
