"""Near matches for mistyped words."""

from collections.abc import Iterable


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that is fewest slips away, if it is close enough to be what was meant.

    A slip is a letter added, dropped, changed or swapped with the next. The first of equals wins.
    A long word may have two slips, but not in its first letter, and not two changed letters:
    that is how different words differ.

    >>> nearest("stroage", ["stage", "storage"]), nearest("dragon", ["stage", "storage"])
    ('storage', None)
    """
    word = word.casefold()
    best, allowed = None, 1 if len(word) < 7 else 2
    for candidate in known:
        while allowed >= 0 and _is_near(word, candidate.casefold(), allowed):
            best, allowed = candidate, allowed - 1
    return best


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append to a complaint, with its leading space; empty if nothing is near."""
    match = nearest(word, known)
    return f' Did you mean "{match}"?' if match else ""


def _is_near(a: str, b: str, slips: int) -> bool:
    return _within(a, b, slips if a[:1] == b[:1] else min(slips, 1))


def _within(a: str, b: str, slips: int, may_change: bool = True) -> bool:
    if abs(len(a) - len(b)) > slips:
        return False
    if a == b or not slips:
        return a == b
    same = 0
    while a[same : same + 1] == b[same : same + 1]:
        same += 1
    a, b, slips = a[same:], b[same:], slips - 1
    return (
        (may_change and _within(a[1:], b[1:], slips, False))
        or _within(a[1:], b, slips, may_change)
        or _within(a, b[1:], slips, may_change)
        or (a[:2] == b[1::-1] and _within(a[2:], b[2:], slips, may_change))
    )
