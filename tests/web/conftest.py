import pytest
from browser import chromium
from designer import Server, Tab, device, unhurried
from playwright.sync_api import expect
from served import client_of
from static_site import built_once


@pytest.fixture
def client(tmp_path):
    with client_of(tmp_path / "workspace") as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    # Optimising Pyodide's WebAssembly costs more than a test's short use of it saves.
    with chromium("--js-flags=--liftoff-only") as browser:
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

    def open_tab(address, *sort, context=None, script=None, **options):
        if not context:
            # Without a graphics card, every pixel is paid for.
            context = unhurried(device(browser, *sort, device_scale_factor=1, **options))
            if script:
                context.add_init_script(script)
        tabs.append(Tab(context, address))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    assert [problem for tab in tabs for problem in tab.problems] == []


@pytest.fixture(scope="module")
def phone(browser, server):
    """One tab for most of a module's tests, since a new one costs more than a test does."""
    with unhurried(device(browser)) as context:
        yield Tab(context, server.plain_address)


@pytest.fixture
def draw(server, visit, phone):
    """Open a sheet of this test's own."""

    def open_sheet(squares=(), sort=None, **fields):
        file = f"sheet{len(server.files())}"
        server.put(file, squares, **fields)
        address = f"{server.plain_address}#/sheet/{file}"
        if sort:
            return visit(address, sort)
        phone.page.goto(address)
        expect(phone.page.locator(".title h1")).to_have_text(file)
        phone.page.keyboard.press("r")
        phone.page.evaluate("document.querySelector('.toast')?.remove()")
        return phone

    yield open_sheet
    assert phone.problems == []


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder that `make site` builds."""
    return built_once(tmp_path_factory)
