import pytest

from roomwright.store import Store


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "roomwright.db") as store:
        yield store
