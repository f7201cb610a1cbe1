import pytest
from browser import chromium
from designer import Server, Tab, device
from served import client_of


@pytest.fixture
def client(tmp_path):
    with client_of(tmp_path / "workspace") as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One server for a module's tests, which therefore give their sheets different names."""
    with Server(tmp_path_factory.mktemp("workspace")) as server:
        yield server


@pytest.fixture
def visit(browser):
    """Open the page on a new device, or in a new tab of `context`. Script errors fail the test."""
    tabs = []

    def open_tab(address, *sort, context=None, **options):
        tabs.append(Tab(context or device(browser, *sort, **options), address))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    assert [problem for tab in tabs for problem in tab.problems] == []
