"""The names of things as they stand in a sentence: with an article, a number or a plural."""

import re
from collections.abc import Sequence
from functools import lru_cache

from roomwright.themes.lore import About, Lore

_NUMBERS = (
    *("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen"),
)
_MINOR_WORDS = frozenset(("a", "an", "and", "at", "by", "for", "in", "of", "on", "the", "to"))
# How a noun ends, with the letters that change in brackets, and what they become in the plural.
_PLURALS = (
    (r"(?:folk|fish|dead|spawn|vermin|sheep|deer|drow|(?<!s)(?<!pump)(?<!nap)(?<!ni)kin)()", ""),
    (r"(?:people|children|cattle|swine|moose|bison|samurai|offspring|craft|\bdice|\bfey)()", ""),
    (r"child()", "ren"),
    (r"\box()", "en"),
    (r"pe(rson)", "ople"),
    (r"(?<!sha)(?<!hu)(?<!talis)(?<!cai)(?<!otto)(?<!\bro)(man)", "men"),
    (r"(?:\b[ml]|dorm|woodl)(ouse)", "ice"),
    (r"\bd(ie)", "ice"),
    (r"t(ooth)", "eeth"),
    (r"\bf(oot)", "eet"),
    (r"\bg(oose)", "eese"),
    (r"(?:l|ar|ea|oa|ie|hoo)(f)(?<!chief)", "ves"),
    (r"(?:kni|wi)(fe)", "ves"),
    (r"(?:phag|ung|loss|cul|cub|cact|\bmag|nucle)(us)", "i"),
    (r"(?:br|acr|bacteri)(um)", "a"),
    (r"(?:larv|\bpup|\balg|antenn)a()", "e"),
    (r"(?:\boas|nemes|\bax)(is)", "es"),
    (r"cyclop(s)", "es"),
    (r"(?:hero|echo|[pt]o[tm]ato|torpedo|volcano|mosquito|\bcargo)()", "es"),
    (r"(?:\bmon|atri|olig|tetr|\bex)arch()", "s"),
    (r"[^aeiou](y)", "ies"),
    (r"(?:s|x|z|ch|sh)()", "es"),
)
_ENDING = re.compile(f"(?:{'|'.join(ending for ending, _ in _PLURALS)})$")
_STUFF = re.compile(
    r"\b(armou?r|ash|debris|dust|gold|moss|rubble|sand|silver|straw|treasure|water|wine)$"
)
_HEAD = re.compile(r"(.*?)((?:(?: (?:of|in|on|at|with|from) |-(?:of|in|at)-).*)?)", re.DOTALL)
_ALREADY_PLURAL = re.compile(r"[^sui'](?<!\u2019)(?<!cyclop)s$")
_TAKES_AN = re.compile(r"(?!uni|use|eu|one)[aeiou]|hour|heir|hono")


@lru_cache(maxsize=4096)
def plural(name: str) -> str:
    """A name in the plural.

    >>> [plural(name) for name in ("thief", "shaman", "flask of oil", "mummy", "bones")]
    ['thieves', 'shamans', 'flasks of oil', 'mummies', 'bones']
    """
    head, rest = _split(name)
    if _ALREADY_PLURAL.search(head):
        return name
    if (match := _ENDING.search(head)) and (group := match.lastindex):
        return head[: match.start(group)] + _PLURALS[group - 1][1] + rest
    return f"{head}s{rest}"


def many(lore: Lore, type: str, name: str) -> str:
    """The plural of a thing, with the theme's own say."""
    is_fixed = is_proper(name) or _is_uncounted(lore, name)
    return _given_plural(lore, type, name) or (name if is_fixed else plural(name))


def some(lore: Lore, type: str, name: str, count: int = 1) -> str:
    """A thing with its number.

    >>> [some(Lore(), "prop", *each) for each in (("urn", 1), ("urn", 3), ("bones", 2))]
    ['an urn', 'three urns', 'bones']
    """
    head = _split(name)[0]
    is_fixed = is_proper(name) or _is_uncounted(lore, name) or _ALREADY_PLURAL.search(head)
    if count == 1:
        return name if is_fixed else a(name)
    if is_fixed and not _given_plural(lore, type, name):
        # Nobody counts the heaps of rubble, but each monster and each treasure matters.
        return name if type in ("prop", "light") else times(name, count)
    return f"{_NUMBERS[count] if count < len(_NUMBERS) else count} {many(lore, type, name)}"


def times(name: str, count: int) -> str:
    """A name left in the singular, with its number after it if there are several."""
    return name if count == 1 else f"{name} \N{MULTIPLICATION SIGN}{count}"


def a(name: str) -> str:
    """A name with "a" or "an" before it."""
    return f"{'an' if _TAKES_AN.match(name) else 'a'} {name}"


def the(name: str) -> str:
    """A name with "the" before it, unless it is somebody's own."""
    return name if is_proper(name) else f"the {name}"


def is_proper(name: str) -> bool:
    """Whether a name takes no article: "Specimen Nine", "the Sexton", "a stolen relic"."""
    return name[:1].isupper() or name.startswith(("the ", "a ", "an "))


def listed(parts: Sequence[str], last: str = "and") -> str:
    """Some phrases as one: "a, b and c"."""
    return f" {last} ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def capitalised(text: str) -> str:
    """A text with a capital first letter, and the others as they were."""
    return text[:1].upper() + text[1:]


def as_title(text: str) -> str:
    """A text with the capitals of a title.

    >>> as_title("the weeping tomb of the wizard's heir")
    "The Weeping Tomb of the Wizard's Heir"
    """
    words = (word if word in _MINOR_WORDS else capitalised(word) for word in text.split())
    return capitalised(" ".join(words))


def counted(count: int, noun: str) -> str:
    """A number with a noun that takes a plain s.

    >>> counted(1, "room"), counted(1200, "dead end")
    ('1 room', '1,200 dead ends')
    """
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _given_plural(lore: Lore, type: str, name: str) -> str:
    return lore.things.get((type, name.casefold()), About()).plural


def _is_uncounted(lore: Lore, name: str) -> bool:
    return name in lore.uncounted or bool(_STUFF.search(_split(name)[0]))


def _split(name: str) -> tuple[str, str]:
    """The part of a name that takes the plural, and the rest: "flask", " of oil"."""
    match = _HEAD.fullmatch(name)
    assert match is not None
    return match[1], match[2]
