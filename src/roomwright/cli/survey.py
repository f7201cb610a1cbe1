"""`roomwright survey`: grow many seeds and report on them."""

import contextlib
import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from typing import IO, Any

import click

from roomwright.cli.options import grow_options, request_from
from roomwright.cli.printing import say, tell
from roomwright.errors import BadInput
from roomwright.formats.overwriting import check_replaceable
from roomwright.preparation import whole_number
from roomwright.store import Store

_INTERRUPTED = 130
_REDRAW_SECONDS = 0.1


@click.command("survey")
@click.option(
    "--seeds", type=int, default=1000, metavar="N", show_default=True, help="Seeds to grow."
)
@click.option(
    "-s", "--seed", "first", type=int, default=1, metavar="N", help="The seed to count up from."
)
@click.option("--where", metavar="TEST", help='Find seeds, as in "loops>=3 and route>120".')
@click.option("--find", type=int, metavar="N", help="Stop once N seeds meet --where.")
@click.option("--workers", type=int, metavar="N", help="Processes.  [default: one a core]")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option("--jsonl", is_flag=True, help="Print the floors as JSON Lines, and no report.")
@click.option(
    "-o",
    "--output",
    "outputs",
    multiple=True,
    metavar="FILE",
    help="Also write the report (.html, .json) or the floors (.jsonl). May be repeated.",
)
@click.option("--force", is_flag=True, help="Replace a file even if it may be a drawing.")
@click.option("--split", is_flag=True, help="Spread each floor over sheets, as grow does.")
@click.option("--floors", type=int, default=1, metavar="N", help="Floors to grow from each seed.")
@grow_options
@click.pass_context
def survey_command(
    ctx: click.Context,
    /,
    seeds: int,
    first: int,
    where: str | None,
    find: int | None,
    workers: int | None,
    as_json: bool,
    jsonl: bool,
    outputs: tuple[str, ...],
    force: bool,
    split: bool,
    floors: int,
    **options: Any,
) -> None:
    """Grow many seeds, and report how the floors vary.

    The report has the spread of each figure, how often each of your rooms was laid or why it
    never was, and the wishes that went unmet. Ctrl-C stops early and keeps what is done.

    \b
    --where compares figures with < <= = != >= >, joined by and, or, not:
      rooms drawn loops locks secrets route corridor_share fill width height
      sheets unmet, and monster_, item_ and trap_ with budget or spent.
    has(NAME) asks for a room of that kind, role or id.
    """
    # Imported here so that `roomwright --help`, which loads every command, stays quick.
    from roomwright.surveying.running import MOST_SEEDS, run_survey
    from roomwright.surveying.sampling import Job
    from roomwright.surveying.workers import cores

    wanted = range(first, first + whole_number("seeds", seeds, 1, MOST_SEEDS))
    if as_json and jsonl:
        raise BadInput("--json and --jsonl cannot both be printed. Send one to a file with -o.")
    reports, stream_path = _sorted_outputs(outputs, jsonl, force)
    job = Job(request_from(**options), floors, split, where, jsonl or bool(stream_path))
    workers = cores() if workers is None else workers
    with (
        Store(options["store"]) as store,
        _stream(stream_path, jsonl, force) as stream,
        _progress_bar(seeds, jsonl) as progress,
    ):
        result = run_survey(job, store, wanted, find, None, workers, stream, progress)
    report = result.to_dict()
    if as_json:
        say(json.dumps(report, indent=2))
    elif jsonl:
        for sentence in report["ignored"]:
            tell(sentence)
    else:
        say(str(result))
    for path in reports:
        result.save(path, force=force)
    if outputs:
        tell(f"Wrote {', '.join(outputs)}")
    if result.interrupted:
        tell(f"Interrupted. To go on from here, use --seed {first + report['seeds']}.")
        ctx.exit(_INTERRUPTED)
    if report["failed"]:
        failure = report["failures"][0]
        example = f"Seed {failure['seeds'][0]}: {failure['text']}"
        tell(f"{report['failed']:,} of {report['seeds']:,} seeds gave no floor. {example}")
        ctx.exit(0 if report["floors"] else 2)


def _sorted_outputs(
    outputs: tuple[str, ...], printed: bool, force: bool
) -> tuple[list[str], str | None]:
    """The reports to write and the file for the floors, refused now if they would be later."""
    from roomwright.surveying.report import REPORT_ENDINGS

    reports, streams = [], []
    for path in outputs:
        ending = os.path.splitext(path)[1].lower()
        if ending == ".jsonl":
            streams.append(path)
        elif ending in REPORT_ENDINGS:
            check_replaceable(path, force=force)
            _check_folder(path)
            reports.append(path)
        else:
            raise BadInput(f"{path}: a survey writes .html, .json or .jsonl. Use one of those.")
    if len(streams) + printed > 1:
        raise BadInput("The floors can go to one place only. Give one .jsonl file, or --jsonl.")
    return reports, next(iter(streams), None)


def _check_folder(path: str) -> None:
    """An hour's survey should not end on a report that has nowhere to go."""
    folder = os.path.dirname(os.path.realpath(path))
    while not os.path.lexists(folder):
        folder = os.path.dirname(folder)
    if not os.path.isdir(folder) or not os.access(folder, os.W_OK | os.X_OK):
        raise BadInput(f"{path}: cannot be written in {folder}. Choose another folder.")


def _stream(
    path: str | None, printed: bool, force: bool
) -> contextlib.AbstractContextManager[IO[str] | None]:
    from roomwright.surveying.streaming import floor_stream

    if path is None:
        return contextlib.nullcontext(sys.stdout if printed else None)
    return floor_stream(path, force)


@contextlib.contextmanager
def _progress_bar(total: int, printing: bool) -> Iterator[Callable[[int], None] | None]:
    """A bar on a terminal, unless floors are being printed over it."""
    if not sys.stderr.isatty() or (printing and sys.stdout.isatty()):
        yield None
        return
    from rich import progress
    from rich.console import Console

    columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn()
    with progress.Progress(
        "Seeds", *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task, due = bar.add_task("", total=total), 0.0

        def show(done: int) -> None:
            nonlocal due
            if time.monotonic() > due:
                due = time.monotonic() + _REDRAW_SECONDS
                bar.update(task, completed=done)

        yield show
