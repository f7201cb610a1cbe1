"""What tests need from outside the project, and what to do when it is missing."""

import importlib.util
import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "tests" / "samples"
SHARED = ROOT.parent / "shared"


def missing(reason):
    """Skip for want of an outside program. CI installs them all, so there it is a failure."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def program(*names):
    """The path of the first of these programs that is installed."""
    found = next(filter(None, map(shutil.which, names)), None)
    return found or missing(f"{names[0]} is not installed")


def corpus(folder):
    """A folder of other people's rooms, which is never part of the project."""
    path = SHARED / "corpus" / folder
    if not path.is_dir():
        pytest.skip("the shared corpus is not beside the checkout")
    return path


def load_judge():
    """The independent judge's `Floor` class, or None where it is not beside the checkout."""
    path = SHARED / "tools" / "check_floor.py"
    if not path.is_file():
        return None
    spec = importlib.util.spec_from_file_location("check_floor", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module.Floor
