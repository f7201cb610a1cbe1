"""Whatever goes wrong, what was stored or saved is still there, and the error is ours."""

import os
import random
import shutil
import signal
import sqlite3
import stat
import tempfile
import traceback
from contextlib import closing, suppress
from pathlib import Path

import outside
import pytest
from sketches import sketch

from roomwright.errors import RoomwrightError
from roomwright.rooms.making import make_room
from roomwright.sheet import Note, Sheet
from roomwright.sheet.files import replacing, write_atomic
from roomwright.store import Store, database, shelf_of

resource = pytest.importorskip("resource", reason="these faults are staged with POSIX calls")
pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")

NOBODY = 65534


def labs(count, words="Old.", id="s"):
    sheet = sketch(["L. " * count, ".. " * count], id=id)
    sheet.notes = [Note(note.x, note.y, f"LAB. {words * 200}") for note in sheet.notes]
    return sheet


def contents(path):
    with Store(path) as store:
        return [(room.id, room.weight, room.drawn.notes) for room in store.rooms()]


def start(work):
    """Run `work` in a process of its own, which may be killed or lose its rights."""
    if pid := os.fork():
        return pid
    try:
        work()
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def outcome(pid):
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def stop_writes_at(size, *, die):
    """Have the kernel fail, or kill, the write that would take any file past a size."""
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL if die else signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.fixture
def path(store):
    """A closed store with ten rooms, one of them weighted."""
    store.harvest(labs(10))
    store.set("s.lab", weight=3)
    store.close()
    return Path(store.path)


@pytest.fixture
def read_only_folder(path):
    """A folder with a store, and a call that gives up root's right to write there all the same."""

    def give_up_root():
        if os.getuid() == 0:
            os.setgid(NOBODY)
            os.setuid(NOBODY)

    # pytest's own folders are closed to other users.
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy(path, folder)
        (folder / path.name).chmod(0o666)
        folder.chmod(0o555)
        yield folder, give_up_root
        folder.chmod(0o755)


def test_a_harvest_killed_before_any_of_its_statements_loses_nothing(path):
    before = contents(path)

    def harvest(statements):
        def count_down(_):
            if next(statements, None) is None:
                os.kill(os.getpid(), signal.SIGKILL)

        store = Store(path)
        store.rooms()
        store._database._connection.set_trace_callback(count_down)
        store.harvest(labs(2, "New."))

    allowed = 0
    while (code := outcome(start(lambda n=allowed: harvest(iter(range(n)))))) != 0:
        assert code == -signal.SIGKILL
        assert contents(path) == before
        allowed += 1
    assert allowed > 10
    assert [weight for _, weight, _ in contents(path)] == [3, 1]


@pytest.mark.parametrize("die", [True, False], ids=["killed", "disk full"])
def test_a_harvest_cut_off_while_it_writes_loses_nothing(path, die):
    before, whole, torn = contents(path), path.read_bytes(), 0

    def harvest(size):
        stop_writes_at(size, die=die)
        with pytest.raises(RoomwrightError, match=r"cannot be written.*free space"):
            Store(path).harvest(labs(60, "New."))

    for size in (0, 600, 9_000, len(whole), len(whole) + 5_000, len(whole) + 20_000):
        assert outcome(start(lambda size=size: harvest(size))) == (-signal.SIGXFSZ if die else 0)
        torn += path.read_bytes() != whole
        assert contents(path) == before
    assert torn or not die, "no kill came while the store itself was half written"
    assert len(Store(path).harvest(labs(60, "New.")).kept) == 60


@pytest.mark.parametrize("size", [0, 5_000])
def test_a_first_harvest_that_is_killed_leaves_a_usable_store(store, size):
    def harvest():
        stop_writes_at(size, die=True)
        store.harvest(labs(3))

    assert outcome(start(harvest)) == -signal.SIGXFSZ
    assert store.rooms() == []
    assert len(store.harvest(labs(3)).kept) == 3


def test_eight_writers_at_once_on_a_store_that_is_not_there_yet(store):
    gate, opener = os.pipe()

    def write(number):
        os.read(gate, 1)
        for turn in range(4):
            store.harvest(labs(turn + 1, id=f"own-{number}"))
            store.harvest(labs(5, str(number), id="shared"))
            store.add(make_room(Sheet(["..", ".."]), f"added-{number}-{turn}"))
            shared = [room.drawn.notes[0].text for room in store.rooms() if room.sheet == "shared"]
            assert shared == shared[:1] * 5

    writers = [start(lambda number=number: write(number)) for number in range(8)]
    os.write(opener, bytes(8))
    assert list(map(outcome, writers)) == [0] * 8
    assert len(contents(store.path)) == 8 * 4 + 5 + 8 * 4
    os.close(gate)
    os.close(opener)


def test_a_forked_process_opens_the_store_for_itself(store):
    store.harvest(labs(1))
    assert shelf_of(store).size == 1
    assert outcome(start(lambda: store.harvest(labs(2)))) == 0
    assert shelf_of(store).size == 2


def test_a_store_that_another_program_holds(path, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 0.01)
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(RoomwrightError, match="another program has held"):
            Store(path).harvest(labs(1))
    assert len(contents(path)) == 10


def test_a_read_only_folder_is_read_and_not_written(path, read_only_folder):
    folder, give_up_root = read_only_folder
    before = contents(path)

    def work():
        give_up_root()
        assert contents(folder / path.name) == before
        for name in (path.name, "new.db", "below/new.db"):
            with pytest.raises(RoomwrightError, match=r"cannot be written.*permissions"):
                Store(folder / name).harvest(labs(1))
            with pytest.raises(RoomwrightError, match=r"cannot be written.*permissions"):
                write_atomic(folder / name, b"new")

    assert outcome(start(work)) == 0
    assert os.listdir(folder) == [path.name]
    assert (folder / path.name).read_bytes() == path.read_bytes()


def test_a_read_only_store_of_version_1_is_read(read_only_folder):
    folder, give_up_root = read_only_folder
    old = folder / "roomwright.db"
    shutil.copyfile(outside.ROOT / "tests" / "released" / "v1" / "store.db", old)
    old.chmod(0o444)

    def work():
        give_up_root()
        assert len(contents(old)) == shelf_of(Store(old)).size == 4
        with pytest.raises(RoomwrightError, match=r"cannot be written.*permissions"):
            Store(old).set("cell", role="boss")

    assert outcome(start(work)) == 0


def run_sql(*statements):
    def spoil(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            for statement in statements:
                connection.execute(statement)

    return spoil


def rewrite(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


ACTS = [
    Store.rooms,
    shelf_of,
    lambda store: store.harvest(labs(2)),
    lambda store: store.set("s.lab", weight=2),
    lambda store: store.remove("s.lab"),
]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (run_sql("PRAGMA user_version = 99"), "version 99, newer.*Upgrade"),
        (run_sql("PRAGMA application_id = 0"), "not a Roomwright store"),
        (rewrite(lambda _: b"my novel\n" * 500), "not a Roomwright store"),
        (rewrite(lambda _: b"\n"), "not a Roomwright store"),
        (rewrite(lambda data: bytes(100) + data[100:]), "not a Roomwright store"),
        (rewrite(lambda data: data[: len(data) // 2]), "damaged"),
        (rewrite(lambda data: data[:4096] + b"\xff" * (len(data) - 4096)), "damaged"),
        (run_sql("DROP TABLE rooms"), "damaged"),
        (run_sql("PRAGMA user_version = 0"), "damaged"),
        (run_sql("UPDATE rooms SET weight = 'heavy'"), "damaged"),
        (run_sql("UPDATE rooms SET settings = '[1'"), "damaged"),
        (run_sql("""UPDATE rooms SET settings = '{"role": 3}'"""), "damaged"),
        (run_sql("UPDATE rooms SET kind = x''"), "damaged"),
        (run_sql("UPDATE rooms SET drawing = CAST(x'ff' AS TEXT)"), "damaged"),
    ],
)
def test_an_unreadable_store_is_refused_and_left_as_it_is(path, spoil, message):
    spoil(path)
    before = path.read_bytes()
    for act in ACTS:
        with pytest.raises(RoomwrightError, match=f"{path.name}: .*{message}"):
            act(Store(path))
    assert path.read_bytes() == before
    assert os.listdir(path.parent) == [path.name]


def test_what_is_not_a_file_is_no_store(path):
    os.mkfifo(path.parent / "pipe")
    for other in (path.parent, path.parent / "pipe", path / "below.db", "a\0b", "x" * 5_000):
        for act in ACTS:
            with pytest.raises(RoomwrightError):
                act(Store(other))


def test_a_damaged_room_is_named_and_can_be_replaced(path):
    path.write_bytes(path.read_bytes().replace(b"Old.Old.", b"Odd.Old."))
    with pytest.raises(RoomwrightError, match=r"s\.lab is damaged.*remove s\.lab"):
        shelf_of(Store(path)).fetch("s.lab")
    Store(path).harvest(labs(10))
    assert contents(path)[0][1] == 3


def test_random_damage_gives_only_our_own_errors(path):
    whole, chance, refused = path.read_bytes(), random.Random(1), 0
    used = [at for at, byte in enumerate(whole) if byte and chr(byte) not in "Old."]
    for _ in range(120):
        data = bytearray(whole)
        for at in chance.sample(used, 3):
            data[at] = chance.randrange(256)
        path.write_bytes(data)
        refused += 1
        with suppress(RoomwrightError):
            contents(path)
            refused -= 1
        with suppress(RoomwrightError), Store(path) as store:
            store.harvest(labs(1))
    assert refused > 60


@pytest.mark.parametrize("die", [True, False], ids=["killed", "disk full"])
def test_a_save_cut_off_half_way_leaves_the_old_file(tmp_path, die):
    target = tmp_path / "floor.json"
    target.write_bytes(b"old")

    def save():
        stop_writes_at(50_000, die=die)
        with pytest.raises(RoomwrightError, match=r"floor\.json: cannot be written"):
            write_atomic(target, bytes(100_000))

    assert outcome(start(save)) == (-signal.SIGXFSZ if die else 0)
    assert target.read_bytes() == b"old"
    litter = set(os.listdir(tmp_path)) - {target.name}
    assert all(die and name.startswith(".") for name in litter)


def test_a_save_that_is_told_to_end_leaves_no_draft(tmp_path):
    target = tmp_path / "floor.json"
    target.write_bytes(b"old")

    def save():
        with replacing(target) as file:
            file.write(b"half")
            os.kill(os.getpid(), signal.SIGTERM)

    assert outcome(start(save)) == -signal.SIGTERM
    assert (os.listdir(tmp_path), target.read_bytes()) == ([target.name], b"old")


def test_a_save_outlives_its_workers_and_leaves_the_signal_as_it_was(tmp_path):
    with replacing(tmp_path / "floors.jsonl") as file:
        assert outcome(start(lambda: os.kill(os.getpid(), signal.SIGTERM))) == -signal.SIGTERM
        file.write(b"whole")
    assert (tmp_path / "floors.jsonl").read_bytes() == b"whole"
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


def test_eight_savers_at_once_never_show_a_mixed_file(tmp_path):
    target = tmp_path / "floor.json"

    def save(number):
        for _ in range(5):
            write_atomic(target, bytes([number]) * 100_000)
            data = target.read_bytes()
            assert data == data[:1] * 100_000

    savers = [start(lambda number=number: save(number)) for number in range(8)]
    assert list(map(outcome, savers)) == [0] * 8
    assert os.listdir(tmp_path) == [target.name]


def test_a_save_keeps_links_and_permissions(tmp_path):
    target, link = tmp_path / "floor.json", tmp_path / "link.json"
    target.write_bytes(b"old")
    target.chmod(0o640)
    link.symlink_to(target)
    write_atomic(link, b"new")
    assert link.is_symlink()
    assert (target.read_bytes(), stat.S_IMODE(target.stat().st_mode)) == (b"new", 0o640)
