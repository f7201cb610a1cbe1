"""The parts of the page that need no browser, by Node's own test runner."""

import subprocess
from pathlib import Path

import outside
import pytest


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).with_name("page").glob("*.js")), ids=lambda path: path.stem
)
def test_in_node(path):
    done = subprocess.run([outside.program("node"), path], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
