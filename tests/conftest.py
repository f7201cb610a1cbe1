import pytest
from click.testing import CliRunner
from hypothesis import settings

from roomwright.cli import roomwright

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run the command line in an empty folder: `run("list", "--json").stdout`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ROOMWRIGHT_STORE", raising=False)

    def invoke(*arguments):
        return CliRunner().invoke(roomwright, list(map(str, arguments)), catch_exceptions=False)

    return invoke


def pytest_make_parametrize_id(val, argname):
    """Bytes make unreadable names, and gzip's hold the time, on which workers would disagree."""
    return argname if isinstance(val, bytes) else None
