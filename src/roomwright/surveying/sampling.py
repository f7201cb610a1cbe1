"""Growing one seed, and taking from its floors what a survey counts."""

import hashlib
import json
import os
import pickle
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from roomwright.api import grow_prepared
from roomwright.errors import BadInput, RoomwrightError
from roomwright.generate.request import Request
from roomwright.sheet import Floor
from roomwright.surveying.condition import parse_condition
from roomwright.surveying.measures import measure, sentences

Seed = int | str


class FloorSample(NamedTuple):
    """One floor in a few hundred bytes."""

    figures: dict[str, float]
    laid: list[tuple[str, str]]
    """The source and template of each stored room and prefab, once each."""
    passed_over: dict[str, str]
    plain_kinds: list[str | None]
    unmet: list[str]
    ignored: list[str]
    names: list[str]
    """Those of the names that the condition asks about which this floor has."""
    matches: bool


class Sample(NamedTuple):
    """What one seed gave: its floors, or the reason for none."""

    seed: Seed
    floors: list[FloorSample]
    failure: str | None = None
    lines: str = ""
    """The sheets of the floors that match, as JSON Lines, if they were asked for."""


class Job(NamedTuple):
    """What to grow from each seed, and what to bring back."""

    request: Request
    floors: int
    split: bool
    where: str | None
    lines: bool


class Sampler:
    """Takes samples in this process, from the store as it was when the sampler was made."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.condition = None if job.where is None else parse_condition(job.where)
        self.request = request = job.request
        self.store_digest = ""
        if request.shelf and request.templates != "rules":
            shelf = request.shelf()
            self.request = replace(request, shelf=lambda: shelf)
            index = repr(list(shelf.rooms.values()))
            self.store_digest = hashlib.sha256(index.encode()).hexdigest()

    def grow(self, seed: Seed) -> list[list[Floor]]:
        """The sheets of each floor of a seed."""
        return grow_prepared(self.request, seed, self.job.floors, self.job.split)

    def __call__(self, seed: Seed) -> Sample:
        try:
            dungeon = self.grow(seed)
        except (BadInput, MemoryError):
            raise
        except RoomwrightError as error:
            return Sample(seed, [], str(error))
        except Exception as error:
            # One bad seed in a million is a finding, and no reason to lose the rest.
            return Sample(seed, [], f"A bug in Roomwright: {type(error).__name__}: {error}")
        floors = list(map(self.sample_of, dungeon))
        lines = [
            json.dumps(sheet.to_dict(), separators=(",", ":")) + "\n"
            for floor, sample in zip(dungeon, floors, strict=True)
            if self.job.lines and sample.matches
            for sheet in floor
        ]
        return Sample(seed, floors, lines="".join(lines))

    def sample_of(self, floor: list[Floor]) -> FloorSample:
        """What a survey keeps of the sheets of one floor."""
        rooms = [room for sheet in floor for room in sheet.rooms]
        figures = measure(floor)
        names: list[str] = []
        if self.condition:
            known = {str(n).lower() for r in rooms for n in (r.kind, r.role, r.template) if n}
            names = [name for name in self.condition.names if name in known]
        passed_over = {}
        for sheet in floor:
            passed_over.update((sheet.generator or {}).get("passed_over", {}))
        return FloorSample(
            figures,
            list(dict.fromkeys((room.source, room.template) for room in rooms if room.template)),
            passed_over,
            [room.kind for room in rooms if room.plain],
            sentences(floor, "unmet"),
            sentences(floor, "ignored"),
            names,
            self.condition is None or self.condition.test(figures, names),
        )


class RemoteSampler:
    """Stands for a sampler in other processes, each of which unpacks it only once."""

    def __init__(self, sampler: Sampler) -> None:
        # The random part keeps a long-lived worker from using an earlier survey's view of a store.
        self._pickled = pickle.dumps((sampler.job, sampler.store_digest, os.urandom(8)))

    def __call__(self, seed: Seed) -> Sample:
        return _unpacked(self._pickled)(seed)


@lru_cache(maxsize=2)
def _unpacked(pickled: bytes) -> Sampler:
    job, store_digest, _ = pickle.loads(pickled)
    sampler = Sampler(job)
    if sampler.store_digest != store_digest:
        raise BadInput(
            "A worker finds other rooms in the store than the survey began with. Give every "
            "machine the same store at the same path, and leave it alone while the survey starts."
        )
    return sampler
