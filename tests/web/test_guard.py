import json
import os
import re

import outside
import pytest
from served import client_of, sheet

from roomwright.designer.limits import MOST_BODY_BYTES
from roomwright.designer.workspace import Workspace
from roomwright.themes.loading import built_in_text
from roomwright.web.guard import Access, token_of

TOKEN = "a-token-of-fair-length"


@pytest.fixture
def locked(tmp_path):
    with client_of(tmp_path, Access(TOKEN, frozenset(["desk.test"]))) as client:
        yield client


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8765", 200),
        ("[::1]:8765", 200),
        ("LOCALHOST", 200),
        ("other.test:8765", 403),
        ("localhost.other.test", 403),
        ("127.0.0.1.other.test", 403),
        ("localhost@other.test", 403),
        ("", 403),
    ],
)
def test_only_its_own_host_names_are_answered(client, host, status):
    assert client.get("/api/sheets", headers={"Host": host}).status_code == status


def test_a_numeric_host_beyond_loopback_needs_a_token():
    assert Access(TOKEN).knows("192.0.2.1:8765")
    assert not Access().knows("192.0.2.1:8765")
    assert not Access(TOKEN).knows("other.test")


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.test"},
        {"Origin": "http://127.0.0.1:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_other_sites_can_do_nothing(client, headers):
    assert client.put("/api/sheets/a", json={"sheet": sheet()}, headers=headers).status_code == 403
    assert client.get("/api/sheets", headers=headers).status_code == 403
    assert not client.sheets.exists()


def test_a_link_from_another_site_may_open_the_page(client):
    assert client.get("/", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200


@pytest.mark.parametrize("path", ["/", "/static/app.js", "/api/sheets", "/api/openapi.json", "/no"])
def test_every_request_needs_the_token(locked, path):
    assert locked.get(path).status_code == 401
    assert locked.get(path, params={"token": "é" + TOKEN}).status_code == 401
    assert locked.get(path, headers={"Authorization": f"Bearer {TOKEN}"}).status_code != 401


def test_the_link_leaves_a_cookie_that_scripts_cannot_read(locked):
    assert "HttpOnly" in locked.get("/", params={"token": TOKEN}).headers["set-cookie"]
    assert locked.get("/api/sheets").status_code == 200


def test_the_token_lasts_until_it_is_renewed_and_is_private(tmp_path):
    token = token_of(Workspace(tmp_path))
    assert token_of(Workspace(tmp_path)) == token
    renewed = token_of(Workspace(tmp_path), renew=True)
    assert token != renewed == token_of(Workspace(tmp_path))
    assert os.stat(tmp_path / ".roomwright" / "token").st_mode & 0o077 == 0
    assert (tmp_path / ".roomwright" / ".gitignore").read_text() == "*\n"


@pytest.mark.parametrize("path", ["/", "/static/app.js", "/api/sheets", "/api/sheets/none"])
def test_every_answer_carries_a_strict_policy(client, path):
    policy = client.get(path).headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert not re.search(r"unsafe|\*|http|data:", policy)


def test_a_body_over_the_limit_is_refused_with_or_without_a_stated_length(client):
    megabyte = b"." * 2**20
    chunks = [megabyte] * (MOST_BODY_BYTES // len(megabyte) + 1)
    for body in (b"".join(chunks), iter(chunks)):
        assert client.post("/api/sheets?filename=a.txt", content=body).status_code == 413


@pytest.mark.parametrize(
    "file", ["../beside", "..\\beside", "a/../../beside", ".", "a\0", "é" * 150]
)
def test_a_file_name_is_never_a_path(client, file):
    (client.sheets.parent / "beside.json").write_text(json.dumps(sheet(["."])))
    answer = client.post("/api/grow", json={"file": file})
    assert (answer.status_code, "cannot name a sheet" in answer.json()["detail"]) == (400, True)


def test_a_link_out_of_the_workspace_is_neither_read_nor_written(client, tmp_path):
    text = json.dumps(sheet(["."]))
    (tmp_path / "beyond.json").write_text(text)
    client.sheets.mkdir()
    (client.sheets / "link.json").symlink_to(tmp_path / "beyond.json")
    assert client.get("/api/sheets").json() == []
    assert client.get("/api/sheets/link").status_code == 400
    assert client.put("/api/sheets/link", json={"sheet": sheet()}).status_code == 400
    assert (tmp_path / "beyond.json").read_text() == text
    assert client.get("/static/%2e%2e/app.py").status_code == 404


def test_a_theme_or_a_legend_is_a_name_and_never_a_path(client, tmp_path):
    theme, legend = tmp_path / "theme.toml", tmp_path / "legend.toml"
    theme.write_text(built_in_text("crypt"))
    legend.write_text('[glyphs]\nx = "wall"\n')
    (client.sheets.parent / "themes").mkdir()
    (client.sheets.parent / "themes" / "link.toml").symlink_to(theme)
    client.save("a", sheet())
    for name in (str(theme), "../../theme.toml", "link.toml"):
        for answer in (
            client.post("/api/grow", json={"file": "a", "theme": name}),
            client.post("/api/inspect", json={"sheet": sheet(), "theme": name}),
            client.post("/api/harvest", params={"theme": name}),
            client.get("/api/sheets/a/export", params={"format": "contact", "theme": name}),
        ):
            assert "There is no theme called" in answer.json()["detail"]
    query = {"filename": "a.txt", "legend": str(legend)}
    assert "no legend called" in client.post("/api/sheets", params=query, content=b".").text


def test_a_floor_cannot_name_a_theme_file_either(client, tmp_path):
    (tmp_path / "theme.toml").write_text(built_in_text("crypt"))
    client.save("floor", sheet(generator={"theme": str(tmp_path / "theme.toml"), "words": "small"}))
    assert client.sheet(*client.grow("floor"))["generator"]["theme"] == "facility"


def test_the_manual_lists_exactly_the_routes_that_the_api_describes(client):
    paths = client.get("/api/openapi.json").json()["paths"]
    described = {f"{method.upper()} {path}" for path in paths for method in paths[path]}
    manual = (outside.ROOT / "docs" / "server.md").read_text("utf-8")
    assert set(re.findall(r"^\| `([A-Z]+ /api/[^`?]+)", manual, re.MULTILINE)) == described
    assert client.get("/docs").status_code == 404
