import io
import json
import signal
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from outside import SAMPLES

import roomwright as rw
from roomwright.errors import BadInput
from roomwright.proof.figures import figures
from roomwright.store import add_starters
from roomwright.surveying import sampling, survey


def box(name, width=3, height=3):
    return rw.room([[1] * width] * height, name=name)


@pytest.fixture
def store(tmp_path):
    with rw.Store(tmp_path / "rooms.db") as store:
        store.harvest(rw.load(SAMPLES / "vat-hall.json"))
        yield store


def test_the_report_is_what_growing_each_seed_by_hand_gives(store):
    options = {"store": store, "templates": "store", "algorithm": "bsp"}
    floors = {seed: rw.grow("medium", seed=seed, **options) for seed in range(1, 25)}
    routes = {seed: figures([floor])["route"] for seed, floor in floors.items()}
    middle = sorted(routes.values())[11]
    lines = io.StringIO()
    result = survey("medium", seeds=24, where=f"route > {middle}", jsonl=lines, **options)
    report = result.to_dict()

    assert (report["seeds"], report["floors"], report["interrupted"]) == (24, 24, False)
    assert report["figures"]["route"]["median"] == middle
    assert report["figures"]["rooms"]["max"] == max(rw.size_in("medium", s) for s in floors)
    spent = [floor.generator["budgets"]["monster"]["spent"] for floor in floors.values()]
    assert report["figures"]["monster_spent"]["mean"] == round(sum(spent) / 24, 3)
    assert result.matches == [seed for seed in floors if routes[seed] > middle] != []
    streamed = list(map(json.loads, lines.getvalue().splitlines()))
    assert streamed == [floors[seed].to_dict() for seed in result.matches]
    laid = Counter(r.template for floor in floors.values() for r in floor.rooms if r.template)
    assert laid and laid == +Counter({room["id"]: room["laid"] for room in report["drawn_rooms"]})


def outcome(store, **how):
    lines = io.StringIO()
    words = "small, three loops, use my rooms"
    prefabs = [box("a"), box("b", 4)]
    options = {"store": store, "prefabs": prefabs, "pick": 1, "where": "has(a)", "find": 8}
    result = survey(words, seeds=10**9, jsonl=lines, **options, **how)
    assert len(result.matches) == 8 and not result.interrupted
    return result.to_dict(), str(result), lines.getvalue()


def test_threads_and_processes_give_the_same_survey(store):
    alone = outcome(store)
    assert outcome(store, workers=2) == alone
    with ThreadPoolExecutor(3) as threads:
        assert outcome(store, executor=threads, workers=5) == alone


def test_a_dask_cluster_gives_the_same_survey(store):
    from distributed import Client, LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_port": 0}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster:
        with Client(cluster) as client:
            assert outcome(store, executor=client.get_executor(), workers=2) == outcome(store)
            unpacked = client.run(lambda: sampling._unpacked.cache_info().misses)
        assert list(unpacked.values()) == [1, 1]


def test_a_worker_that_finds_another_store_is_refused(store):
    class AfterAChange(ThreadPoolExecutor):
        def submit(self, *arguments):
            store.add(box("late"))
            return super().submit(*arguments)

    with AfterAChange(1) as executor, pytest.raises(BadInput, match="same store at the same path"):
        survey(seeds=2, store=store, templates="store", executor=executor)


def test_a_change_to_the_store_in_mid_survey_changes_nothing(store):
    options = {"seeds": 6, "store": store, "templates": "always"}
    before = survey(**options).to_dict()
    assert survey(**options, progress=lambda _: store.add(box("late"))).to_dict() == before


@pytest.mark.parametrize("presses", [1, 2])
def test_ctrl_c_keeps_the_seeds_that_are_done(presses):
    def press(done):
        for _ in range(presses if done == 5 else 0):
            signal.raise_signal(signal.SIGINT)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        result = survey("small", seeds=1000, progress=press)
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, before)
    assert result.interrupted and "the first 5 of 1,000" in str(result)
    whole = survey("small", seeds=5).to_dict()
    assert result.to_dict() == whole | {"asked": 1000, "interrupted": True}


def why_never(id, words="small", **options):
    report = survey(words, **{"seeds": 3, "templates": "store"} | options).to_dict()
    (room,) = [room for room in report["drawn_rooms"] if room["id"] == id]
    assert room["laid"] == 0
    return room["why_never"]


def test_why_a_stored_room_was_never_laid(store):
    vat = "vat-hall.vat"
    assert "never uses the store" in why_never(vat, store=store, templates="rules")
    assert "words ask for no VAT" in why_never(vat, "no vats, use my rooms", store=store)
    assert "its own rooms back" in why_never(vat, store=store, sheet=SAMPLES / "vat-hall.json")
    assert "No floor had a plain room" in why_never(vat, None, store=store, rooms=2)
    den = store.add(box("den"), kind="DEN").id
    assert "The theme has no DEN" in why_never(den, store=store)
    assert '"use my rooms"' in why_never(den, store=store)
    store.set(den, weight=0)
    assert f"roomwright set {den} --weight 1" in why_never(den, store=store)
    vast = store.add(box("vast", 70, 3)).id
    fixed = {"width": 50, "height": 50, "templates": "always"}
    assert "does not fit the fixed size" in why_never(vast, "medium", store=store, **fixed)


def test_the_rule_that_kept_a_room_out_is_named(store):
    deep = store.set(store.add(box("deep")).id, depths="4+").id
    assert "depths are 4+, and the survey is of depths 1 to 2" in why_never(
        deep, store=store, floors=2
    )
    assert "--exclude" in why_never(deep, store=store, depth=4, exclude=[deep])
    store.set(deep, depths=None, chance=1e-9)
    assert "chance did not come up. (On 3 of 3" in why_never(deep, store=store)
    store.set(deep, chance=None, role="boss")
    assert "Its role is boss" in why_never(deep, "small, no boss", store=store)
    prefab = rw.room("...\n...", name="nook", depths=(2, 5))
    assert "depths are 2-5" in why_never("nook", prefabs=[prefab])


def test_a_room_that_only_lost_the_draw_is_told_from_one_that_had_no_chance(store):
    for number in range(20):
        store.add(box(f"own{number}", 3 + number % 5, 3 + number // 5))
    rare = store.add(box("rare", 2, 2)).id
    store.set(rare, weight=1e-6)
    reason = why_never(rare, "medium", store=store)
    assert "never won a draw" in reason and "20 more of its kind" in reason
    (starter,) = add_starters(store, [rw.room("LAB.\n...\n...", name="bench")])
    assert "starter room" in why_never(starter.id, "medium, two labs", store=store)


def test_prefabs_that_were_never_picked():
    report = survey(seeds=1, prefabs=[box("a"), box("b", 4)], pick=1).to_dict()
    never = [room["why_never"] for room in report["drawn_rooms"] if not room["laid"]]
    assert never == ["It was never picked from the 2 prefabs. Survey more seeds."]


def test_unmet_wishes_and_ignored_words_are_reported():
    result = survey("xyzzy", seeds=["a", 7], rooms=3, loops=40, where="has(VATT)")
    (unmet,) = result.to_dict()["unmet"]
    assert (unmet["count"], unmet["seeds"]) == (2, ["a", 7]) and "40" in unmet["text"]
    assert "xyzzy" in result.to_dict()["ignored"][0] and "'VATT'. Check its spelling" in str(result)


def test_a_seed_that_fails_is_counted_and_the_rest_go_on(monkeypatch):
    real = sampling.grow_prepared
    monkeypatch.setattr(sampling, "grow_prepared", lambda r, seed, *a: real(r, 6 // (seed % 2), *a))
    report = survey("small", seeds=4).to_dict()
    assert (report["floors"], report["failed"], report["failures"][0]["seeds"]) == (2, 2, [2, 4])
    assert report["failures"][0]["text"].startswith("A bug in Roomwright: ZeroDivisionError")


def test_each_floor_of_a_split_dungeon_is_measured_whole():
    found = survey(seeds=1, rooms=40, split=True, floors=2).to_dict()
    assert (found["seeds"], found["floors"]) == (1, 2)
    assert [found["figures"][name]["min"] for name in ("rooms", "sheets")] == [40, 2]
    whole = rw.grow(rooms=40, seed=1).generator["budgets"]["monster"]["budget"]
    assert found["figures"]["monster_budget"]["min"] == whole


@pytest.mark.parametrize(
    "options",
    [
        *({"seeds": seeds} for seeds in (0, True, "abc", [], [1.5], range(0), range(10**30))),
        {"seeds": 2, "seed": 1},
        {"seeds": 2, "find": 1},
        {"seeds": 2, "workers": 0},
        {"seeds": 2, "executor": 4},
        {"seeds": 2, "floors": 0},
        {"seeds": 2, "where": 3},
    ],
)
def test_bad_arguments_are_refused(options):
    with pytest.raises(BadInput):
        survey(**options)
