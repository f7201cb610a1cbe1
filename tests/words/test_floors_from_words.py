"""The wishes that the words make are the ones that a floor then shows."""

from collections import Counter

import pytest

import roomwright as rw


@pytest.mark.parametrize("seed", range(5))
def test_a_whole_description(seed):
    floor = rw.grow(
        "A large floor with two labs, a tall vat hall and a 9 by 7 storage room. Boss behind a "
        "locked door, one secret room, no water or traps, three loops.",
        seed=seed,
    )
    assert len(floor.rooms) == rw.size_in("large", seed)
    kinds = Counter(room.kind for room in floor.rooms)
    assert (kinds["LAB"], kinds["VAT"], kinds["STORAGE"]) == (2, 1, 1)
    roles = Counter(room.role for room in floor.rooms)
    assert (roles["boss"], roles["secret"]) == (1, 1)
    boss = next(room for room in floor.rooms if room.role == "boss")
    assert any(link.lock for link in floor.links if boss.id in (link.a, link.b))
    vat = next(room for room in floor.rooms if room.kind == "VAT")
    assert max(floor.ceiling_at(*square) for square in vat.squares()) >= 4
    assert "~" not in "".join(floor.squares)
    assert "trap" not in {thing.type for thing in floor.things}
    assert floor.generator["ignored"] == []


def test_the_words_pick_the_theme_and_a_flag_beats_them():
    assert rw.grow("a small crypt", seed=1).generator["theme"] == "crypt"
    floor = rw.grow("a small crypt", seed=1, theme="facility")
    assert floor.generator["theme"] == "facility"
    assert any("crypt" in sentence for sentence in floor.unmet)
