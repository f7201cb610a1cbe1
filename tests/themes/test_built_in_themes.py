"""What the generator and the manual count on in the themes that we ship."""

from dataclasses import replace
from pathlib import Path

import pytest

from roomwright.sheet.tiles import ROLES
from roomwright.themes.loading import BUILT_IN, BUILT_IN_NAMES, load_theme
from roomwright.themes.theme import BUDGETED, LEAST_SIDES, STOCKED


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
        # No rat may be crowned boss.
        assert cheapest == (3 if table is theme.role_tables["boss"]["monster"] else 1), table


def test_every_thing_is_in_some_table_and_costs_run_from_1_to_8(theme):
    used = {(t, entry.name) for t, table in tables_of(theme) for entry in table if t in BUDGETED}
    assert used == theme.costs.keys()
    for type in ("monster", "item"):
        assert {cost for (t, _), cost in theme.costs.items() if t == type} == set(range(1, 9))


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


def test_the_manual_lists_the_kinds_and_its_example_loads(tmp_path, theme):
    manual = (Path(__file__).parents[2] / "docs/themes.md").read_text(encoding="utf-8")
    assert f"| {', '.join(theme.kinds)} |" in manual
    (tmp_path / "example.toml").write_text(manual.split("```toml")[1].split("```")[0])
    assert list(load_theme(tmp_path / "example.toml").kinds) == ["CABIN", "GUN DECK"]
