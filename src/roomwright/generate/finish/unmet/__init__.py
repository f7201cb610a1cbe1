"""The one check of every wish against the finished floor, so that none is dropped in silence."""

from roomwright.generate.finish.unmet import options
from roomwright.generate.finish.unmet.outcome import Outcome


def unmet_wishes(outcome: Outcome) -> list[str]:
    """A sentence for each wish that the floor does not meet."""
    checks = list(options.CHECKS)
    if outcome.asked.words or outcome.asked.plan:
        from roomwright.generate.finish.unmet import keys, mazes, rooms, routes, second_ways, stock

        checks += [*rooms.CHECKS, *stock.CHECKS, *routes.CHECKS, *mazes.CHECKS]
        checks += [*second_ways.CHECKS, *keys.CHECKS]
    return [sentence for check in checks for sentence in check(outcome)]
