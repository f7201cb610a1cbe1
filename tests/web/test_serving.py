import contextlib
import os
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from designer import Server
from served import sheet

from roomwright.designer.errors import Busy, TooLong
from roomwright.errors import BadInput, RoomwrightError
from roomwright.sheet.files import read_bytes
from roomwright.web import serving
from roomwright.web.workers import Workers


@pytest.fixture
def workers():
    with contextlib.closing(Workers(most=1)) as workers:
        yield workers


def test_a_worker_is_used_again_and_passes_on_refusals(workers):
    worker = workers.run(os.getpid)
    with pytest.raises(BadInput, match="no such file"):
        workers.run(read_bytes, "none")
    assert workers.run(os.getpid) == worker != os.getpid()


def test_a_worker_that_dies_is_reported_and_replaced(workers):
    with pytest.raises(RoomwrightError, match="stopped short"):
        workers.run(os._exit, 1)
    assert workers.run(abs, -2) == 2


def test_work_past_the_time_limit_is_stopped():
    with contextlib.closing(Workers(seconds=0.05)) as workers, pytest.raises(TooLong):
        workers.run(time.sleep, 600)


def test_saves_go_on_during_long_work_and_further_work_is_turned_away(client, workers, tmp_path):
    client.studio.runner = workers
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with ThreadPoolExecutor() as threads:
        job = threads.submit(workers.run, read_bytes, pipe)
        # This returns once the worker is reading, and the job lasts until it is closed.
        with open(pipe, "wb") as far_end:
            client.save("hall", sheet([".."]))
            assert client.post("/api/inspect", json={"sheet": sheet([".."])}).status_code == 200
            assert client.post("/api/grow", json={"file": "hall"}).status_code == 429
            with pytest.raises(Busy):
                workers.run(abs, 1)
            far_end.write(b"done")
        assert job.result() == b"done"


def test_it_listens_on_loopback_unless_asked():
    with serving.listen(0, lan=False) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_lan_shows_a_code_for_the_likeliest_address_with_the_token(run, monkeypatch, tmp_path):
    import ifaddr
    import segno

    listed = ["127.0.0.1", "172.17.0.1", "169.254.1.1", "192.168.1.20", ("fe80::1", 0, 0)]
    adapter = ifaddr.Adapter("eth", "eth", [ifaddr.IP(ip, 24, "eth") for ip in listed])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    monkeypatch.setattr(serving, "serve", lambda studio, access, listener: listener.close())
    result = run("serve", "--lan", "--port", 0)
    token = (tmp_path / ".roomwright" / "token").read_text().strip()
    addresses = result.stdout.split()
    assert [httpx2.URL(a).host for a in addresses] == ["192.168.1.20", "172.17.0.1", "127.0.0.1"]
    assert all(address.endswith(f"/?token={token}") for address in addresses)

    lines = [line for line in result.stderr.splitlines() if line.startswith(("█", "▀"))]
    dark = [[char not in light for char in line] for line in lines for light in ("█▀", "█▄")]
    code = [list(map(bool, row)) for row in segno.make_qr(addresses[0]).matrix_iter(border=2)]
    assert dark[: len(code)] == code

    assert token in run("serve", "--lan", "--port", 0).stdout
    assert token not in run("serve", "--lan", "--new-token", "--port", 0).stdout


def test_a_taken_port_is_reported_with_the_cure(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--port", taken.getsockname()[1])
    assert (result.exit_code, "Choose another with --port" in result.stderr) == (2, True)


def test_ctrl_c_ends_it_quietly(tmp_path):
    with Server(tmp_path) as server:
        grown = httpx2.post(
            f"{server.address}api/grow", json={"file": "waterworks"}, timeout=90, trust_env=False
        )
        code, errors = server.interrupt()
    assert (grown.status_code, code, "Traceback" in errors) == (201, 0, False)


def test_help_does_not_load_the_server():
    code = "import sys, roomwright.cli.serve; sys.exit('starlette' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_second_server_on_a_workspace_refuses_and_names_the_first(run, tmp_path, monkeypatch):
    monkeypatch.setattr(serving, "serve", lambda studio, access, listener: listener.close())
    with Server(tmp_path) as first:
        refused = run("serve", "--port", 0)
        assert (refused.exit_code, first.address in refused.stderr) == (2, True)
    assert run("serve", "--port", 0).exit_code == 0
