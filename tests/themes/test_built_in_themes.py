"""What the generator and the manual count on in the themes that we ship."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from roomwright.sheet.tiles import ROLES
from roomwright.themes import loading
from roomwright.themes.loading import BUILT_IN, BUILT_IN_NAMES, load_theme
from roomwright.themes.theme import ARRANGEMENTS, BUDGETED, LEAST_SIDES, STATES, STOCKED


@pytest.fixture(params=BUILT_IN)
def theme(request):
    return load_theme(request.param)


def tables_of(theme):
    groups = [theme.tables, *theme.role_tables.values(), *(k.tables for k in theme.kinds.values())]
    return [(type, table) for tables in groups for type, table in tables.items() if table]


def test_the_default_has_the_kinds_that_the_manual_uses():
    assert {"LAB", "VAT", "STORAGE", "HALL"} <= load_theme().kinds.keys()


def test_the_names_known_before_parsing_are_those_of_the_file(theme):
    assert BUILT_IN_NAMES[theme.name] == (theme.name, *theme.synonyms)


def test_kinds_are_many_and_varied(theme):
    kinds = theme.kinds.values()
    assert len(kinds) >= 12
    assert {role for kind in kinds for role in kind.roles} == set(ROLES)
    assert len({shape for kind in kinds for shape in kind.shapes}) >= 4
    for kind in kinds:
        assert kind.synonyms
        assert len(kind.notes) + len(kind.notes_if) >= 3
        assert kind.furniture
        assert max(*kind.width, *kind.height) <= 12
        assert min(kind.width[1], kind.height[1]) >= max(LEAST_SIDES[s] for s in kind.shapes)


def test_any_budget_can_be_spent_on_the_first_floor(theme):
    assert theme.tables.keys() == set(STOCKED)
    for _, table in tables_of(theme):
        cheapest = min(entry.cost for entry in table if entry.depth == 1)
        # No rat may be crowned boss, or left to guard the treasure.
        is_for = {role: table is own.get("monster") for role, own in theme.role_tables.items()}
        assert cheapest == (3 if is_for["boss"] else 2 if is_for["treasure"] else 1), table


def test_every_thing_is_in_some_table_and_costs_run_from_1_to_8(theme):
    used = {(t, entry.name) for t, table in tables_of(theme) for entry in table if t in BUDGETED}
    assert used == theme.costs.keys()
    for type in ("monster", "item"):
        assert {cost for (t, _), cost in theme.costs.items() if t == type} == set(range(1, 9))


def test_no_note_names_what_its_room_may_lack(theme):
    """Such a note belongs under `notes_if`."""
    notes = [(theme.notes, ())] + [(k.notes, k.furniture) for k in theme.kinds.values()]
    for texts, ways in notes:
        solid = {p.name for way in ways for _, pieces in way for p in pieces if p.solid}
        words = "|".join(["water", "daylight", "pit", *solid])
        assert [text for text in texts if re.search(rf"\b({words})s?\b", text)] == []


def test_every_condition_of_a_note_can_come_true(theme):
    for kind in theme.kinds.values():
        pieces = {p.name for way in kind.furniture for _, pieces in way for p in pieces}
        tables = {e.name for table in (theme.tables | kind.tables).values() for e in table}
        chances = {"water": kind.water, "pit": kind.pit, "tall": kind.tall}
        states = {state for state in STATES if chances.get(state, 1)}
        tiles = {tile.name for tile, _ in kind.tiles}
        assert kind.notes_if.keys() <= pieces | tables | states | tiles | set(kind.roles), kind.name


def test_the_book_has_words_for_everything(theme):
    lore = theme.lore
    assert lore.seen.keys() >= theme.kinds.keys()
    assert lore.things.keys() >= {(type, name.casefold()) for type, name in theme.costs}


def test_what_a_monster_is_doing_can_be_said_of_several(theme):
    bosses = {entry.name.casefold() for entry in theme.role_tables["boss"]["monster"]}
    habits = [about.doing for (_, name), about in theme.lore.things.items() if name not in bosses]
    lines = [line for each in (*habits, theme.lore.doing, theme.lore.wandering) for line in each]
    assert [line for line in lines if re.search(r"\b(its|his|her|(it|him|her)self)\b", line)] == []


def test_a_damaged_or_stale_copy_of_the_parse_is_passed_over(tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "__file__", str(tmp_path / "loading.py"))
    (tmp_path / "tiny.toml").write_text('key = "a"')
    assert loading._built_in_fields("tiny") == loading._built_in_fields("tiny") == {"key": "a"}
    (tmp_path / "tiny.toml").write_text('key = "b"')
    assert loading._built_in_fields("tiny") == {"key": "b"}
    (tmp_path / "__pycache__/tiny.json").write_text("[1, {")
    assert loading._built_in_fields("tiny") == {"key": "b"}


def test_a_printed_theme_is_the_theme(run, tmp_path, theme):
    (tmp_path / "mine.toml").write_text(run("theme", theme.name).stdout)
    assert repr(replace(load_theme("mine.toml"), base=theme.name)) == repr(theme)
    assert run("theme", "mine.toml").stdout in run("theme").stdout


def test_the_command_reports_mistakes(run, tmp_path):
    (tmp_path / "mine.toml").write_text("[kinds.HALL]\nwidht = 5")
    result = run("theme", "mine.toml")
    assert (result.exit_code, result.stdout) == (2, "")
    assert (
        'mine.toml: kinds.HALL.widht: there is no such key. Did you mean "width"?' in result.stderr
    )
    assert 'Did you mean "crypt"' in run("theme", "cript").stderr


def test_the_manual_lists_the_kinds_and_its_examples_load(tmp_path, theme):
    manual = (Path(__file__).parents[2] / "docs/themes.md").read_text(encoding="utf-8")
    assert f"| {', '.join(theme.kinds)} |" in manual
    examples = re.findall("```toml(.*?)```", manual, re.DOTALL)
    for text, kind in zip(examples, ("TOMB", "GUN DECK", "CHAPEL"), strict=True):
        (tmp_path / "example.toml").write_text(text)
        assert load_theme(tmp_path / "example.toml").kinds[kind].furniture
    assert all(f"| `{name}` |" in manual for name in ARRANGEMENTS)
