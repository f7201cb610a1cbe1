import errno
import os
import signal
import stat
import subprocess
import sys

import pytest

from roomwright.errors import BadInput, RoomwrightError
from roomwright.sheet.files import read_bytes, write_atomic


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "hall.json"
    path.write_bytes(b"old")
    return path


@pytest.mark.parametrize(
    ("name", "problem"),
    [("gone", "no such file"), ("", "is a folder"), ("a\0b", "cannot be read")],
)
def test_a_file_that_cannot_be_read(tmp_path, name, problem):
    with pytest.raises(BadInput, match=problem):
        read_bytes(tmp_path / name)


def test_a_write_makes_its_folder_and_leaves_no_draft(tmp_path):
    write_atomic(tmp_path / "a" / "b.json", b"new")
    assert {path.name: path.read_bytes() for path in (tmp_path / "a").iterdir()} == {
        "b.json": b"new"
    }


def test_a_write_keeps_the_permissions_and_follows_a_link(old):
    old.chmod(0o640)
    link = old.with_name("link.json")
    link.symlink_to(old)
    write_atomic(link, b"new")
    assert link.is_symlink()
    assert (old.read_bytes(), stat.S_IMODE(old.stat().st_mode)) == (b"new", 0o640)


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_atomic(pipe, b"new")
    assert os.read(reader, 9) == b"new"
    os.close(reader)
    assert pipe.is_fifo()


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_full_or_read_only_disk_changes_nothing(old, monkeypatch, step, code):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, step, fail)
    with pytest.raises(RoomwrightError, match=rf"hall\.json: .*{os.strerror(code)}.*Nothing was"):
        write_atomic(old, b"new")
    assert [path.read_bytes() for path in old.parent.iterdir()] == [b"old"]


def test_a_kill_in_the_middle_of_a_write_leaves_the_old_file(old):
    # The kernel ends the process once the draft is 1,000 bytes long.
    code = (
        "import resource, signal, sys; from roomwright.sheet.files import write_atomic;"
        "signal.signal(signal.SIGXFSZ, signal.SIG_DFL);"
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0));"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000));"
        "write_atomic(sys.argv[1], b'new' * 9999)"
    )
    assert subprocess.run([sys.executable, "-c", code, old]).returncode == -signal.SIGXFSZ
    assert old.read_bytes() == b"old"
    [draft] = set(old.parent.iterdir()) - {old}
    assert (draft.name[0], draft.stat().st_size) == (".", 1000)
