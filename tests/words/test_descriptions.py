"""Descriptions as game masters and developers type them, against their right readings.

They are model-written and model-labelled. readings.py has the notation.
"""

from pathlib import Path

import pytest
from words.readings import Reading, rows

TUNED = rows(Path(__file__).parent / "descriptions" / "tuned.tsv")
WORDINGS = rows(Path(__file__).parent / "descriptions" / "wordings.tsv")


@pytest.mark.parametrize(("text", "right"), TUNED, ids=[text[:40] for text, _ in TUNED])
def test_a_description_is_read_right(text, right):
    assert Reading(text).faults(right) == []


@pytest.mark.parametrize(
    "wrong",
    [
        "theme crypt; creature goblin; [forge locked]; trap0",
        "theme cave; creature orc; [forge locked]; trap0",
        "theme cave; creature goblin; [forge]; trap0",
        "theme cave; creature goblin; [2 forge locked]; trap0",
        "theme cave; creature goblin; [forge locked]",
        "theme cave; creature goblin; trap0",
    ],
)
def test_the_judge_finds_what_is_missing_or_unasked(wrong):
    text = "a goblin cave with a locked forge, no traps"
    assert Reading(text).faults("theme cave; creature goblin; [forge locked]; trap0") == []
    assert Reading(text).faults(wrong)


@pytest.mark.parametrize(("text", "meant"), WORDINGS, ids=[text[:40] for text, _ in WORDINGS])
def test_a_wording_is_understood_whole(text, meant):
    reading = Reading(text)
    assert ("; ".join(reading.wishes.understood), reading.complaints) == (meant, [])
