"""The manual's examples run, its links lead somewhere, and it names all that is public."""

import json
import os
import re
import subprocess
import sys
import sysconfig
from importlib.resources import files

import click
import pytest
from outside import ROOT

import roomwright as rw
from roomwright.cli import COMMANDS, roomwright

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=lambda p: p.name
)
def test_the_examples_run(page, run, tmp_path):
    """Each page stands alone, in the empty folder that `run` goes to."""
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    for language, code in BLOCK.findall(page.read_text("utf-8")):
        (tmp_path / "example.py").write_text(code, "utf-8")
        command = ["sh", "-ec", code] if language == "sh" else [sys.executable, "example.py"]
        done = subprocess.run(
            command, env=os.environ | {"PATH": path}, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, f"{code}\n{done.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_page_is_listed_and_its_links_lead_somewhere(page):
    assert page == PAGES[0] or f"docs/{page.name}" in PAGES[0].read_text("utf-8")
    for file, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        assert not heading or heading in anchors(target), f"{file}#{heading}"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_public_name_is_documented():
    manual = (ROOT / "docs" / "python.md").read_text("utf-8")
    for name in rw.__all__:
        assert f"`{name}" in manual
        assert getattr(rw, name).__doc__


def test_the_manual_has_every_flag_and_no_other():
    commands = [roomwright.get_command(click.Context(roomwright), name) for name in COMMANDS]
    options = [option for command in commands for option in command.params]
    names = {name for option in options for name in option.opts + option.secondary_opts}
    text = "".join(page.read_text("utf-8") for page in PAGES)
    # Lines that run other programs have those programs' flags.
    ours = re.sub(r".*(\bpython3?|!uvtt) .*", "", text)
    assert set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", ours)) == {n for n in names if n[:2] == "--"}


def test_every_field_of_a_sheet_is_documented():
    schema = json.loads((files("roomwright") / "sheet.schema.json").read_text("utf-8"))
    manual = (ROOT / "docs" / "sheet-file.md").read_text("utf-8")
    parts = [schema, schema["properties"]["generator"], *schema["$defs"].values()]
    fields = {name for part in parts for name in part.get("properties", ())}
    assert fields - set(re.findall(r"[`\"](\w+)[`\"]", manual)) == set()
