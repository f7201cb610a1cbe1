"""What holds for every description."""

import os
import random
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from roomwright.errors import BadInput
from roomwright.generate.sizes import SIZES
from roomwright.generate.wishes import RoomWish, Wishes
from roomwright.sheet.limits import MOST_WORDS_LENGTH
from roomwright.sheet.tiles import ROLES
from roomwright.themes.loading import BUILT_IN, load_theme
from roomwright.themes.theme import SHAPES, Kind, Theme
from roomwright.words import read_words, theme_in
from roomwright.words.lexicon import ENGLISH, lists
from roomwright.words.terms import ADJECTIVES, IDLE, NOUNS, Part
from roomwright.words.tokens import words_of

FACILITY = load_theme()
# These may only colour what they stand beside.
COLOUR = (Part.FLAVOUR, Part.OUTSIDE, Part.PARTY, Part.SPOT)
# What a word means before it means a kind: a pond is a lake, and a stash is the treasure.
FIRST = (Part.FEATURE, Part.ROLE, Part.STUFF, Part.CREATURE, *IDLE)
AMOUNTS = {
    *("monster", "item", "trap", "prop", "light", "water", "pit", "door", "loop", "lock"),
    *("secret", "treasure", "boss", "tall", "step"),
}


def test_a_whole_description():
    wishes = read_words(
        "A large floor with two labs, a tall vat hall and a 9 by 7 storage room. Boss behind a "
        "locked door, one secret room, no water, few monsters. Use my rooms.",
        FACILITY,
    )
    assert replace(wishes, understood=[]) == Wishes(
        size="large",
        room_wishes=[
            RoomWish(2, "LAB"),
            RoomWish(1, "VAT", tall=True),
            RoomWish(1, "STORAGE", size=(9, 7)),
            RoomWish(role="boss", locked=True),
            RoomWish(role="secret"),
        ],
        amounts={"water": 0, "monster": 0.5},
        templates="always",
    )


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("", {}),
        (" \n. ", {}),
        ("an entrance and an exit", {}),
        ("9 rooms\n3 loops\r\n2 locks", {"rooms": 9, "loops": 3, "locks": 2}),
        ("no loops or locks", {"loops": 0, "locks": 0, "amounts": {"loop": 0, "lock": 0}}),
        ("no vats", {"kind_amounts": {"VAT": 0}}),
        ("don't use my rooms", {"templates": "rules"}),
        ("some of my rooms", {"templates": "store"}),
        ("a vat room", {"room_wishes": [RoomWish(1, "VAT")]}),
        ("a small wet lab", {"room_wishes": [RoomWish(1, "LAB", scale="small", flooded=True)]}),
        ("an L-shaped room", {"room_wishes": [RoomWish(shape="l")]}),
    ],
)
def test_fields(text, fields):
    assert replace(read_words(text, FACILITY), understood=[]) == Wishes(**fields)


def spelled(number):
    ones = "one two three four five six seven eight nine"
    teens = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
    tens = "twenty thirty forty fifty sixty seventy eighty ninety"
    for size, name, joint in ((1000, " thousand", " "), (100, " hundred", " and ")):
        if number >= size:
            rest = joint + spelled(number % size) if number % size else ""
            return spelled(number // size) + name + rest
    if number < 20:
        return f"{ones} {teens}".split()[number - 1]
    return tens.split()[number // 10 - 2] + (f"-{spelled(number % 10)}" if number % 10 else "")


def test_numbers_in_words():
    for number in [*range(2, 130), *random.Random(1).sample(range(130, 1_000_000), 100)]:
        assert read_words(f"{spelled(number)} rooms", FACILITY).rooms == number


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_kind_and_synonym_can_be_asked_for(name):
    theme = load_theme(name)
    for kind in theme.kinds.values():
        for word in (kind.name.lower(), *kind.synonyms):
            meaning = ENGLISH.get(tuple(word.split()[-1:]))
            if name in BUILT_IN[2:] and (word == "yard" or (meaning and meaning.part in FIRST)):
                continue
            (wish,) = read_words(f"a floor with 3 {word}", theme).room_wishes
            # "Cave" is a shape first, under any theme.
            assert (wish.count, wish.kind) == (3, kind.name) or wish.shape == "cave" or wish.role
    for word in (name, *theme.synonyms):
        assert theme_in(f"a large {word}") == name


def test_a_theme_of_the_users_own():
    kinds = {"GUN DECK": Kind("GUN DECK", synonyms=("battery",)), "BRIG": Kind("BRIG")}
    theme = Theme("galleon", kinds, synonyms=("pirate ship",))
    wishes = read_words("a small pirate ship with two batteries, a brig and a lab", theme)
    assert (wishes.size, wishes.theme) == ("small", "galleon")
    assert [(w.count, w.kind) for w in wishes.room_wishes] == [
        (2, "GUN DECK"),
        (1, "BRIG"),
        (1, "LAB"),
    ]


def test_a_kind_of_the_other_theme_is_granted_if_the_store_holds_it():
    wishes = read_words("two sepulchres", FACILITY, ["TOMB"])
    assert (wishes.room_wishes, wishes.unmet) == ([RoomWish(2, "TOMB", called="sepulchre")], [])


def test_thousands_of_own_kinds_in_any_order():
    own = [f"CELL BLOCK {number}" for number in range(3000)] + ["A-B", "A B", "", "!", "THE"]
    text = "two cell block 2999 rooms, a A B and a kitchne"
    wishes = read_words(text, FACILITY, own)
    assert wishes.room_wishes == [RoomWish(2, "CELL BLOCK 2999"), RoomWish(1, "A B")]
    assert wishes == read_words(text, FACILITY, own[::-1])


def test_changing_a_result_leaves_the_next_one_alone():
    text = "two labs, no water, no vats, a tomb, blah"
    first = read_words(text, FACILITY)
    before = repr(first)
    for value in vars(first).values():
        if isinstance(value, list | dict):
            value.clear()
    assert repr(read_words(text, FACILITY)) == before


@pytest.mark.parametrize("read", [theme_in, lambda text: read_words(text, FACILITY)])
def test_the_length_limit(read):
    read("a" * MOST_WORDS_LENGTH)
    with pytest.raises(BadInput, match=r"10,001 characters .* Shorten"):
        read("a" * (MOST_WORDS_LENGTH + 1))
    with pytest.raises(BadInput, match="Give text"):
        read(["large"])


def test_more_rooms_than_memory_could_hold_are_refused():
    with pytest.raises(BadInput, match="1,200,000 rooms, over the limit"):
        read_words("600000 labs and 600000 vats", FACILITY)


def check_sane(text):
    theme = load_theme(theme_in(text))
    wishes = read_words(text, theme)
    assert wishes.size in (None, *SIZES)
    assert wishes.rooms is None or wishes.rooms > 0
    assert wishes.amounts.keys() <= AMOUNTS
    assert wishes.kind_amounts.keys() <= theme.kinds.keys()
    for wish in wishes.room_wishes:
        assert wish.count > 0
        assert wish.kind is None or wish.kind == wish.kind.upper().strip() != ""
        assert wish.role in (None, *ROLES)
        assert wish.shape in (None, *SHAPES)
    names = [wish.name for wish in wishes.room_wishes if wish.name]
    beyond = [join.b for join in wishes.joins]
    assert len(set(names)) == len(names) and len(set(beyond)) == len(beyond)
    pairs = (*wishes.joins, *wishes.apart, *wishes.second_ways)
    keys = {wish.lock for wish in wishes.room_wishes}.intersection(names)
    assert {name for pair in pairs for name in pair[:2]} | keys == set(names)
    assert all(a != b for a, b, *_ in pairs)
    assert all(wish.count == 1 for wish in wishes.room_wishes if wish.name)
    assert not any(wish.name in beyond for wish in wishes.room_wishes if wish.role == "entrance")
    for sentence in wishes.understood + wishes.ignored + wishes.unmet:
        sentence.encode()
        assert len(sentence) < 400
        assert not any(char < " " for char in sentence)
    return wishes


@given(st.text(st.characters(), max_size=60))
def test_any_text_is_read(text):
    check_sane(text)


def salads(count):
    """Runs of known words in no order, each part of speech as likely as the next."""
    dice = random.Random(3)
    by_part = {"extra": ["lab", "vats", "tomb", "hall", "2", "one", "0", "9x7", "x", "rooms"]}
    for words, meaning in ENGLISH.items():
        by_part.setdefault(meaning.part, []).append(" ".join(words))
    lists = [*by_part.values(), by_part["extra"], by_part[Part.LINK], by_part[Part.LINK]]
    return [
        [dice.choice(dice.choice(lists)) for _ in range(dice.randint(1, 8))] for _ in range(count)
    ]


def test_no_word_that_means_something_is_passed_over_in_silence():
    weighty = (NOUNS | ADJECTIVES) - {Part.FLOOR, Part.PRONOUN, Part.ROOM, *COLOUR}
    for salad in salads(2000):
        wishes = check_sane(" ".join(salad))
        meanings = [ENGLISH.get(tuple(word.split())) for word in salad]
        parts = {m.part for m in meanings if m and m.value not in ("passage", "route")}
        # Words about the town above ask for nothing, and nor does "no back way".
        is_idle = Part.OUTSIDE in parts or any(m and m.value == "back way" for m in meanings)
        if parts & weighty and not is_idle and "keep" not in salad:
            assert wishes.understood[1:] or wishes.theme or wishes.ignored or wishes.unmet, salad


def test_an_unknown_word_is_kept_as_a_name_or_reported_wherever_it_stands():
    for n, salad in enumerate(salads(800)):
        salad = salad[:4]
        salad.insert(n % (len(salad) + 1), "zq")
        wishes = check_sane(" ".join(salad))
        assert "zq" in " ".join(wishes.understood + wishes.ignored + wishes.unmet).lower(), salad


@pytest.mark.parametrize(
    ("head", "unit"),
    [
        ("", "two tall labs, "),
        ("", "blorp "),
        ("no ", "water, "),
        ("a ", "tall, "),
        ("", "one hundred "),
        ("", "9x"),
        ("", "the boss is tall. "),
        ("", "the rooms are tall "),
    ],
)
def test_work_grows_in_step_with_the_text(head, unit):
    def calls(times):
        count = 0

        def tally(*_):
            nonlocal count
            count += 1

        sys.setprofile(tally)
        try:
            read_words(head + unit * times, FACILITY)
        finally:
            sys.setprofile(None)
        return count

    calls(49)  # Whatever is built once is built here.
    assert calls(200) < 4.4 * calls(50)


def test_the_hash_seed_changes_nothing():
    script = (
        "import sys; from roomwright.words import read_words;"
        "from roomwright.themes.loading import load_theme;"
        "print([ascii(read_words(t, load_theme(), list({'A-B', 'A B'}))) for t in sys.argv[1:]])"
    )
    texts = [f"{' '.join(salad)} A B, cel lbas" for salad in salads(100)]
    first, second = (
        subprocess.run(
            [sys.executable, "-c", script, *texts],
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        ).stdout
        for seed in "12"
    )
    assert first == second
    assert b"Did you mean" in first


def test_no_word_stands_twice_in_the_lexicon():
    listed = Counter(words for each, _ in lists() for words in each)
    assert [words for words, count in listed.items() if count > 1] == []
    assert [words for words in listed if words_of(f" {' '.join(words)} ") != words] == []


def test_every_theme_that_a_word_calls_for_is_built_in():
    assert {meaning.theme for meaning in ENGLISH.values()} == {None, "fantasy", *BUILT_IN}


def test_a_place_chooses_its_theme_with_none_loaded(monkeypatch):
    monkeypatch.setattr("roomwright.words.load_theme", None)
    assert theme_in("a large zorb mine with a zorbery, for tonight") == "cave"
    assert theme_in("twelve rooms, two labs and a shop") is None
