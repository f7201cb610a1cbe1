"""Fuzz Roomwright's parsers. The only error allowed out of one is RoomwrightError.

    pip install atheris
    python tools/fuzz.py                    # every target, two minutes each
    python tools/fuzz.py ldtk --seconds 600

An input that crashes, hangs or eats memory is saved under --keep, beside the inputs that the
next run starts from. `python tools/fuzz.py TARGET --replay FILE` shows its traceback.
"""

import argparse
import contextlib
import importlib.util
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# The share of the time that goes to using what was parsed: proving it, or growing a floor from it.
SHARE_FOR_USE = 0.2
# The packages whose branches steer a target. Watching the rest would only slow it down.
READERS = ("formats.read", "formats.reading", "formats.legends", "formats.source", "sheet")
WATCHED = {
    "tileset": ("formats.read.tiled", "formats.write.tiled"),
    "theme": ("themes", "sheet.parsing"),
    "words": ("words",),
    "plan": ("words",),
    "link": ("designer.link_text", "designer.arguments"),
    "workspace": ("designer.archives", "designer.zips", "designer.files", "store"),
    "where": ("surveying.condition",),
}
ODD_VALUES = [
    *(None, True, False, 0, 1, -1, 2, 16, 0.5, -1e308, 4001, 2**31, 2**64, 10**400),
    *("", " ", "#", "door", "\0", "\u0130", "\u00b2", "../x", [], {}, [[]], [0, 0], ["a"], [{}]),
]


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("targets", nargs="*", metavar="TARGET", help="default: all")
    parser.add_argument("--seconds", type=int, default=120, help="for each target")
    parser.add_argument("--keep", type=Path, default=Path(tempfile.gettempdir(), "roomwright-fuzz"))
    parser.add_argument("--replay", type=Path, metavar="FILE")
    parser.add_argument("--worker", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.worker:
        return fuzz(options.targets[0], options.seconds, options.keep)
    from fuzz_targets import TARGETS

    if not set(options.targets) <= set(TARGETS):
        parser.error(f"the targets are {', '.join(TARGETS)}")
    if options.replay:
        if len(options.targets) != 1:
            parser.error("--replay needs one target")
        return run_whole(TARGETS[options.targets[0]], options.replay.read_bytes())
    # libFuzzer ends the process that it runs in, so each target gets its own.
    return max(report(name, options.seconds, options.keep) for name in options.targets or TARGETS)


def run_whole(target, data):
    target.parse(data)
    if target.use:
        target.use(data)


def report(name, seconds, keep):
    command = [sys.executable, __file__, name, "--worker", f"--seconds={seconds}", f"--keep={keep}"]
    before = children_seconds()
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    spent = children_seconds() - before
    lines = done.stdout.decode(errors="replace").splitlines()
    if done.returncode:
        lines = [line[:200] for line in lines if not line.startswith(("#", "INFO"))]
        print(f"{name}: FAILED", *lines[-30:], sep="\n    ", flush=True)
    else:
        print(f"{name}: {lines[-1]}, {spent:.0f} s of processor, nothing found", flush=True)
    return int(done.returncode != 0)


def children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def fuzz(name, seconds, keep):
    import atheris

    def attempt(data):
        nonlocal seconds_of_use
        with contextlib.suppress(RoomwrightError):
            target.parse(data)
            start = time.process_time()
            if target.use and seconds_of_use < SHARE_FOR_USE * (start - began):
                with contextlib.suppress(RoomwrightError):
                    target.use(data)
                seconds_of_use += time.process_time() - start

    corpus = keep / name
    corpus.mkdir(parents=True, exist_ok=True)
    with atheris.instrument_imports(include=["roomwright"], exclude=unwatched(name)):
        from fuzz_targets import TARGETS

        from roomwright.errors import RoomwrightError

        target = TARGETS[name]
        for number, seed in enumerate(target.seeds()):
            (corpus / f"seed-{number}").write_bytes(seed)
            # This shows that the seed is sound, and does the lazy imports while they are watched.
            run_whole(target, seed)

    vocabulary = target.vocabulary() if target.vocabulary else []

    def mutate(data, most, seed):
        rng = random.Random(seed)
        if vocabulary and rng.random() < 0.9:
            return b" ".join(reworded(data.split(b" "), vocabulary, rng))[:most]
        if rng.random() < 0.7:
            with contextlib.suppress(ValueError, RecursionError):
                return json.dumps(mutated(json.loads(data), rng)).encode()[:most]
        return atheris.Mutate(data, most)

    flags = [f"-max_total_time={seconds}", "-timeout=20", "-rss_limit_mb=2048", "-max_len=8192"]
    flags += ["-len_control=0", f"-artifact_prefix={keep}/{name}-"]
    atheris.Setup([sys.argv[0], str(corpus), *flags], attempt, custom_mutator=mutate)
    began, seconds_of_use = time.process_time(), 0.0
    atheris.Fuzz()


def unwatched(target):
    """Every other module, since atheris can only be told to include a whole library."""
    root = Path(importlib.util.find_spec("roomwright").origin).parent
    watched = tuple(f"{package}." for package in WATCHED.get(target, READERS))
    paths = (path.relative_to(root) for path in root.rglob("*.py"))
    names = (".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in paths)
    return [f"roomwright.{name}" for name in names if not f"{name}.".startswith(watched)]


def reworded(words, vocabulary, rng):
    """Text with a word added, changed or dropped. Changed bytes only make unknown words."""
    at = rng.randrange(len(words))
    new = rng.choice(rng.choice((vocabulary, vocabulary, words)))
    words[at : at + rng.randrange(2)] = [new] if rng.random() < 0.8 else []
    return words


def mutated(content, rng):
    """JSON with one value changed. Changed bytes seldom get past the JSON parser to our code."""
    places, pending = [], [content]
    while pending:
        outer = pending.pop()
        if isinstance(outer, list | dict):
            for key in list(outer) if isinstance(outer, dict) else range(min(len(outer), 8)):
                places.append((outer, key))
                pending.append(outer[key])
    if not places:
        raise ValueError("nothing to change")
    outer, key = rng.choice(places)
    other, other_key = rng.choice(places)
    borrowed = json.loads(json.dumps(other[other_key]))
    roll = rng.random()
    if roll < 0.15:
        del outer[key]
    elif roll < 0.3 and isinstance(outer, list):
        outer.append(json.loads(json.dumps(outer[key])))
    elif roll < 0.5 and type(outer[key]) is int:
        outer[key] += rng.choice((-16, -1, 1, 16))
    else:
        outer[key] = borrowed if rng.random() < 0.3 else rng.choice(ODD_VALUES)
    return content


if __name__ == "__main__":
    sys.exit(main())
