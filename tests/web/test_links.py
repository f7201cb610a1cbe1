"""Share links: a floor that one person grew, regrown by another."""

from urllib.parse import parse_qs, quote

import pytest
from served import client_of, room_sheet, sheet

from roomwright.designer.link_text import Link, is_altered, read_link
from roomwright.errors import BadInput


@pytest.fixture
def friend(tmp_path):
    """Somebody with a store of their own, which no link may draw on."""
    with client_of(tmp_path / "friend") as client:
        for kind in ("LAB", "STORAGE", "VAT"):
            client.save(kind.lower(), room_sheet(kind))
        client.post("/api/harvest")
        yield client


def shared(client, files):
    answer = client.post(f"/api/sheets/{files[-1]}/link")
    assert answer.status_code == 200, answer.text
    return answer.json()["link"], answer.json()["difference"]


def followed(client, link):
    answer = client.post("/api/links", json={"link": link})
    assert answer.status_code == 201, answer.text
    return [page["file"] for page in answer.json()["pages"]], answer.json()["difference"]


def places(client, files):
    return [(floor["squares"], floor["things"]) for floor in map(client.sheet, files)]


@pytest.mark.parametrize(
    "fields",
    [
        {"description": "two labs & a <b>vat</b> hall, 100% dry + #1/2. Use my rooms."},
        {"plan": "start --> a[a lab] -->|locked| exit\na -.- 宝[treasure]"},
        {"description": "small", "choices": {"theme": "crypt", "algorithm": "bsp", "floors": 2}},
    ],
)
def test_a_link_regrows_the_floor_whatever_its_reader_has_stored(client, friend, fields):
    client.save("wish", sheet(**fields))
    files = client.grow("wish", seed="a/b&c=五")
    link, difference = shared(client, files)
    assert difference is None and not set(link) & set("/#<> \n")
    regrown, difference = followed(friend, link)
    assert difference is None
    assert places(friend, regrown) == places(client, files)
    assert friend.kinds() == ["LAB", "STORAGE", "VAT"]
    assert shared(friend, regrown) == (link, None)
    assert len(friend.grow(regrown[0])) == len(files)


@pytest.mark.parametrize(("file", "example"), [("waterworks", "drawing"), ("wish", "rooms")])
def test_the_example_that_everybody_has_is_no_obstacle(client, friend, file, example):
    client.studio.lay_out_example()
    client.save("wish", sheet(description="large, with a vat room and a lab. Use my rooms."))
    files = client.grow(file, seed=1)
    link, difference = shared(client, files)
    assert (parse_qs(link)["example"], difference) == ([example], None)
    assert places(friend, followed(friend, link)[0]) == places(client, files)


@pytest.mark.parametrize(
    ("wish", "cause"),
    [
        (sheet(description="a vat room. Use my rooms."), "rooms in {} store"),
        (room_sheet("LAB", 7, 5), "round {} drawing"),
        (sheet(description="small", choices={"theme": "mine.toml"}), "{} own theme"),
    ],
)
def test_both_are_told_what_a_link_could_not_carry(client, friend, wish, cause):
    theme = client.sheets.parent / "themes" / "mine.toml"
    theme.parent.mkdir()
    theme.write_text('extends = "crypt"\nname = "mine"')
    client.save("vat", room_sheet("VAT", 6, 5))
    client.save("wish", wish)
    link, difference = shared(client, client.grow("wish", seed=1))
    assert cause.format("your") in difference
    assert cause.format("the sender's") in followed(friend, link)[1]


def test_an_edited_floor_and_a_link_cut_short_are_noticed(client):
    client.save("wish", sheet(description="small"))
    [file] = client.grow("wish", seed=1234)
    link, _ = shared(client, [file])
    assert "cut short" in followed(client, link[:-1])[1]
    assert "another version" in followed(client, Link(check="0" * 8, seed="1").text())[1]
    opened = client.get(f"/api/sheets/{file}").json()
    client.save(file, opened["sheet"] | {"things": []}, opened["revision"])
    assert "later edits" in shared(client, [file])[1]


MANGLINGS = {
    "a full stop": lambda text: f"{text}.",
    "the end of a sentence": lambda text: f"{text})!",
    "a quotation mark, as a browser encodes it": lambda text: text + quote("”,"),
    "emphasis": lambda text: f"{text}_*",
    "all encoded again": lambda text: quote(text, safe=""),
    "twice": lambda text: quote(quote(text, safe=""), safe=""),
    "its values encoded again": lambda text: quote(text, safe="=&"),
    "only its escapes encoded again": lambda text: text.replace("%", "%25"),
    "as in a web page": lambda text: text.replace("&", "&amp;"),
    "encoded again and in brackets": lambda text: quote(f"{text}).", safe=""),
}


@pytest.mark.parametrize("mangle", MANGLINGS.values(), ids=MANGLINGS)
def test_a_link_is_read_as_it_was_before_a_messenger_had_it(mangle):
    for seed in ("7", "why not?", "100%25", "五"):
        link = Link(words="a lab, 100%25 dry + a&b.", plan="a[宝] --> b", floors=2, seed=seed)
        text = mangle(link.text())
        assert (read_link(text), is_altered(text)) == (link, False)
    by_hand = mangle("words=a+lab%2C+a+vat&seed=7")
    assert (read_link(by_hand), is_altered(by_hand)) == (
        Link(words="a lab, a vat", seed="7"),
        False,
    )


def test_a_plan_at_the_end_of_a_link_keeps_its_bracket():
    assert read_link("seed=1&plan=start>a[lab]").plan == "start>a[lab]"


def test_wherever_a_link_is_cut_it_is_said_to_be_cut_short():
    text = Link(words="a lab, 宝", theme="crypt", floors=12, check="0" * 8, seed="12五").text()
    for length in range(len(text)):
        try:
            read_link(text[:length])
        except BadInput as error:
            assert "cut short" in str(error)
        else:
            assert is_altered(text[:length])


def test_a_plan_in_a_link_is_text_and_never_a_file(client, tmp_path):
    (tmp_path / "plan.txt").write_text("start --> hidden --> exit")
    answer = client.post("/api/links", json={"link": f"plan={tmp_path}/plan.txt&seed=1"})
    floors = [path.read_text() for path in client.sheets.glob("*")]
    assert "hidden" not in "".join([answer.text, *floors])


@pytest.mark.parametrize(
    ("link", "reason"),
    [
        ("words=small", "no seed"),
        ("seed=" + "1" * 201, "no seed"),
        ("seed=1&words=" + "a" * 8_000, "over 8,000"),
        ("seed=1&seed=2", "twice"),
        ("seed=%FF", "garbled"),
        ("seed=1&theme=themes/mine.toml", "This designer has facility"),
        ("seed=1&floors=21", "from 1 to 20"),
        ("seed=1&layout=maze", "layout 'maze'"),
        ("seed=1&words=900+rooms", "at most 500"),
    ],
)
def test_a_bad_link_is_refused_and_saves_nothing(client, link, reason):
    answer = client.post("/api/links", json={"link": link})
    assert answer.status_code == 400 and reason in answer.json()["detail"]
    assert client.get("/api/sheets").json() == []


def test_what_has_no_link_says_why(client):
    client.save("drawing", room_sheet("LAB"))
    assert "this is a drawing" in client.post("/api/sheets/drawing/link").text
    client.save("wish", sheet(description="small" + "," * 3_000))
    assert "too long" in client.post(f"/api/sheets/{client.grow('wish')[0]}/link").text
