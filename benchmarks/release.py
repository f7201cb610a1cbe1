"""A warm process that grows floors with one release of Roomwright, and times them from within."""

import gc
import json
import subprocess
import sys
import time


class Release:
    """The process. `variables` say which release it imports."""

    def __init__(self, variables):
        self.process = subprocess.Popen(
            [sys.executable, __file__],
            env=variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.communicate()

    def timer(self, **options):
        """A function from seeds to the processor seconds taken and the rooms made."""

        def run(seeds):
            print(json.dumps([list(seeds), options]), file=self.process.stdin, flush=True)
            return json.loads(self.process.stdout.readline() or sys.exit("A release stopped."))

        return run


def serve():
    import roomwright as rw

    def rooms_grown(seed, options):
        if "floors" not in options:
            return len(rw.grow(seed=seed, **options).rooms)
        return sum(len(sheet.rooms) for [sheet] in rw.grow_dungeon(seed=seed, **options))

    for line in sys.stdin:
        seeds, options = json.loads(line)
        gc.collect()
        start = time.process_time()
        rooms = sum(rooms_grown(seed, options) for seed in seeds)
        print(json.dumps([time.process_time() - start, rooms]), flush=True)


if __name__ == "__main__":
    serve()
