"""The answer to a survey."""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace

from roomwright.errors import BadInput
from roomwright.formats.digests import with_digest
from roomwright.formats.writing import write_files
from roomwright.sheet import Sheet
from roomwright.sheet.files import StrPath
from roomwright.sheet.parts import Fields
from roomwright.store import StoredRoom
from roomwright.surveying.drawn_rooms import drawn_rooms
from roomwright.surveying.sampling import Sampler, Seed
from roomwright.surveying.spread import spread
from roomwright.surveying.table import survey_text
from roomwright.surveying.tally import Tally

REPORT_ENDINGS = (".html", ".htm", ".json")
_MOST_CONTACTS = 24
_MOST_CONTACT_SQUARES = 1_000_000
_MOST_SEEDS_SHOWN = 100


class Survey:
    """What came of growing many seeds. `print` shows it as a table."""

    def __init__(
        self,
        sampler: Sampler,
        stored: Sequence[StoredRoom],
        tally: Tally,
        asked: int,
        find: int | None,
        interrupted: bool,
    ) -> None:
        self._sampler, self._stored, self._tally = sampler, stored, tally
        self._asked, self._most_seeds = asked, find or _MOST_SEEDS_SHOWN
        self.interrupted = interrupted
        """Whether Ctrl-C ended it early. The figures then hold for the seeds that were done."""

    def __repr__(self) -> str:
        return f"<Survey of {self._tally.seeds:,} seeds>"

    def __str__(self) -> str:
        return survey_text(self.to_dict(), self._most_seeds)

    @property
    def matches(self) -> list[Seed]:
        """The first seeds whose floors meet `where`: at most `find` of them, or else 1,000."""
        return list(self._tally.matches)

    def to_dict(self) -> Fields:
        """The content of the JSON report. Equal surveys give equal reports: it holds no times."""
        tally, sampler = self._tally, self._sampler
        where = None
        if sampler.condition:
            names = sampler.condition.names
            where = {
                "text": sampler.job.where,
                "count": tally.matched,
                "seeds": self.matches,
                "never_had": [names[name] for name in names if name not in tally.names_met],
            }
        return {
            "format": "roomwright-survey",
            "version": 1,
            "words": sampler.request.words,
            "asked": self._asked,
            "seeds": tally.seeds,
            "floors": tally.floors,
            "failed": tally.failed,
            "interrupted": self.interrupted,
            "ignored": list(tally.ignored),
            "figures": {name: spread(counts) for name, counts in tally.figures.items() if counts},
            "drawn_rooms": drawn_rooms(
                replace(sampler.request, floors=sampler.job.floors), self._stored, tally
            ),
            "unmet": tally.unmet.to_list(),
            "failures": tally.failures.to_list(),
            "where": where,
        }

    def save(self, path: StrPath, *, force: bool = False) -> None:
        """Write the report as HTML or as JSON, by the file's ending."""
        path = os.fspath(path)
        ending = os.path.splitext(path)[1].lower()
        if ending not in REPORT_ENDINGS:
            raise BadInput(f"{path}: a survey's report is HTML or JSON. End it in .html or .json.")
        if ending == ".json":
            text = json.dumps(self.to_dict(), indent=2) + "\n"
        else:
            from roomwright.surveying.page import survey_html

            text = survey_html(self.to_dict(), self._most_seeds, self._contacts())
        data = text.encode(errors="replace")
        # The JSON stays just as it is printed.
        data = data if ending == ".json" else with_digest(data, ".html")
        write_files({path: data}, force)

    def _contacts(self) -> Iterator[tuple[str, str, Sheet]]:
        """The first floors that match, grown again so that none had to be kept."""
        count = squares = 0
        for seed in self._tally.matches:
            dungeon = self._sampler.grow(seed)
            for level, floor in enumerate(dungeon, 1):
                sample = self._sampler.sample_of(floor)
                names = ("rooms", "loops", "locks", "route")
                caption = ", ".join(f"{name}\N{NBSP}{sample.figures[name]}" for name in names)
                for part, sheet in enumerate(floor if sample.matches else (), 1):
                    title = f"Seed {seed}" + f", floor {level}" * (len(dungeon) > 1)
                    yield title + f", part {part}" * (len(floor) > 1), caption, sheet
                    count, squares = count + 1, squares + sheet.width * sheet.height
                    if count == _MOST_CONTACTS or squares > _MOST_CONTACT_SQUARES:
                        return
