import json
import os
import re
import select
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from browser import PHONE, chromium, watch
from outside import SAMPLES

ALONE = ("--workers", 1)
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and a pseudo-terminal")


def test_the_table_uses_the_store_as_grow_does(run):
    run("harvest", "--sheet", SAMPLES / "vat-hall.json")
    result = run("survey", "large", "--seeds", 12, "--where", "has(vat-hall.storage)", *ALONE)
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.startswith('Surveyed 12 seeds of "large".\n\nSpread\n')
    assert "Drawn rooms laid" in result.stdout
    seed = result.stdout.rsplit("Seeds: ", 1)[1].split(",")[0].strip()
    run("grow", "large", "--seed", seed, "-o", "floor.json")
    assert "vat-hall.storage" in Path("floor.json").read_text()


def test_json_and_floors_printed_or_written(run):
    common = ("survey", "small", "--seeds", 3, "--seed", -1, *ALONE)
    printed = run(*common, "--json", "-o", "out/report.json", "-o", "out/floors.jsonl").stdout
    assert printed == Path("out/report.json").read_text() and json.loads(printed)["seeds"] == 3
    lines = run(*common, "--jsonl").stdout
    assert lines == Path("out/floors.jsonl").read_text()
    assert [json.loads(line)["seed"] for line in lines.splitlines()] == ["-1", "0", "1"]
    assert run(*common, "-o", "out/report.json", "-o", "out/floors.jsonl").exit_code == 0
    assert sorted(os.listdir()) == ["out"] and len(os.listdir("out")) == 2


@pytest.mark.parametrize("name", ["mine.json", "mine.jsonl", "mine.html"])
def test_a_drawing_is_not_overwritten_without_force(run, name):
    shutil.copy(SAMPLES / "vat-hall.json", name)
    result = run("survey", "--seeds", 10**9, "-o", name)
    assert result.exit_code == 2 and "--force" in result.stderr
    assert Path(name).read_bytes() == (SAMPLES / "vat-hall.json").read_bytes()
    assert run("survey", "small", "--seeds", 1, "-o", name, "--force").exit_code == 0
    assert Path(name).read_bytes() != (SAMPLES / "vat-hall.json").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("--seeds", 0), "seeds is out of range"),
        (("--where", "lops>1", "-o", "floors.jsonl"), "Did you mean loops"),
        (("-o", "report.png"), ".html, .json or .jsonl"),
        (("-o", "file/report.html"), "cannot be written"),
        (("-o", "file/floors.jsonl"), "cannot be written"),
        (("--json", "--jsonl"), "cannot both"),
        (("--jsonl", "-o", "floors.jsonl"), "one place"),
    ],
)
def test_a_mistake_is_refused_before_any_work(run, arguments, words):
    Path("file").touch()
    result = run("survey", "--seeds", 10**9, *arguments)
    assert (result.exit_code, result.stdout) == (2, "") and words in result.stderr
    assert os.listdir() == ["file"]


def test_a_survey_that_grows_nothing_says_why_and_exits_2(run):
    result = run("survey", "--seeds", 2, "--rooms", 90, "-x", 9, "-y", 9, "-o", "r.html", *ALONE)
    assert result.exit_code == 2 and "2 of 2 seeds gave no floor. Seed 1: " in result.stderr
    assert "Failures" in result.stdout and "Failures" in Path("r.html").read_text()


def test_the_html_report_stands_alone_and_keeps_words_as_text(run):
    words = "small </title><b id=mine>&amp;"
    run(
        "survey",
        words,
        "--seeds",
        4,
        "--where",
        "has('<b id=mine>') or rooms>0",
        "-o",
        "r.html",
        *ALONE,
    )
    with chromium() as browser:
        page = browser.new_page(**PHONE)
        problems, fetched = watch(page), []
        page.on("request", lambda request: fetched.append(request.url))
        page.goto(Path("r.html").resolve().as_uri())
        assert words in page.inner_text("body") and page.title() == f"Survey: {words}"
        assert page.locator("#mine, script").count() == 0
        widths = page.eval_on_selector_all("img", "all => all.map(image => image.naturalWidth)")
        assert len(widths) == 4 and min(widths) > 100
        assert page.locator("figure:has-text('steps from the entrance') svg rect").count() > 1
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    assert problems == [] and len([url for url in fetched if not url.startswith("data:")]) == 1


@posix
def test_ctrl_c_at_a_terminal_keeps_the_report_and_the_floors(tmp_path):
    import pty

    screen, terminal = pty.openpty()
    arguments = ["small", "--seeds", "999999", "--workers", "2", "--json", "-o", "floors.jsonl"]
    process = subprocess.Popen(
        [sys.executable, "-m", "roomwright", "survey", *arguments],
        cwd=tmp_path,
        env=os.environ | {"TERM": "xterm", "NO_COLOR": "1", "ROOMWRIGHT_STORE": "none.db"},
        stdout=subprocess.PIPE,
        stderr=terminal,
        start_new_session=True,
        # A shell starts its background jobs with Ctrl-C ignored, and children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        shown = b""
        while not re.search(rb"[1-9]\d*/999999", shown):
            assert select.select([screen], [], [], 120)[0], shown
            shown += os.read(screen, 65536)
        os.killpg(process.pid, signal.SIGINT)
        report = json.loads(process.communicate(timeout=120)[0])
        while select.select([screen], [], [], 0)[0]:
            shown += os.read(screen, 65536)
    finally:
        process.kill()
        os.close(screen)
        os.close(terminal)
    assert process.returncode == 130 and report["interrupted"] and b"Traceback" not in shown
    assert f"--seed {report['seeds'] + 1}.".encode() in shown
    seeds = [
        json.loads(line)["seed"] for line in (tmp_path / "floors.jsonl").read_text().splitlines()
    ]
    assert seeds == [str(seed) for seed in range(1, report["seeds"] + 1)] != []
