"""The manual's examples run as written, and its links lead somewhere."""

import os
import re
import subprocess
import sys
import sysconfig

import pytest
from outside import ROOT

import roomwright as rw

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=lambda p: p.name
)
def test_the_examples_run(page, run, tmp_path):
    assert run("init").exit_code == 0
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
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists()


def test_every_public_name_is_documented():
    manual = (ROOT / "docs" / "python.md").read_text("utf-8")
    for name in rw.__all__:
        assert f"`{name}" in manual
        assert getattr(rw, name).__doc__
