"""English spelling: singulars, the look of an adjective or a creature, and slips of the finger."""

import re
from collections.abc import Iterable, Iterator

from roomwright.words.terms import Words

# A plural's ending, and the singular's. The likelier stands first.
_ENDINGS = (
    *(("s", ""), ("ies", "y"), ("es", ""), ("ves", "f"), ("ves", "fe"), ("men", "man")),
    *(("i", "us"), ("ia", "ium"), ("ta", "tum"), ("es", "is"), ("ae", "a"), ("ice", "ouse")),
    *(("children", "child"), ("mens", "man")),
)
_PLURAL = tuple(many for many, _ in _ENDINGS)
_DESCRIBING = re.compile(
    r"[a-z]{3,}(ed|ing|ous|ish|ful|less|[ai]ble|ic|al|ive|ent|ant|ian|ean|en|[^aeiour]y)"
)
_CREATURELY = re.compile(r"[a-z]{2,}(mancer|folk|saur|[^i]m[ae]n|spawn)s?|were[a-z]{3,}")
_ROOMLY = re.compile(r"[a-z]{3,}(room|house|hall|yard|[ao]rium)s?")
_BUILDINGLY = re.compile(
    r".*(house|works|shop|plant|theat(re|er)|[^l]ery|[ao]rium|market| den)"
    r"|observatory|granary|mint|casino|depot|foundry|pumping station|speakeasy"
)
_VOWELS = "aeiouy"


def singulars(words: Words) -> Iterator[Words]:
    """What some words might be the plural of.

    >>> ("hall", "of", "kings") in singulars(("halls", "of", "kings"))
    True
    """
    at = next((n for n, word in enumerate(words[1:]) if word in ("of", "to")), len(words) - 1)
    noun = words[at]
    for many, one in _ENDINGS if noun.endswith(_PLURAL) else ():
        if noun.endswith(many) and (many != "es" or one or noun[-3:-2] in tuple("sxzho")):
            stem = noun[: -len(many)] + one
            if len(stem) > 1:
                yield (*words[:at], stem, *words[at + 1 :])


def verb_stems(word: str) -> Iterator[str]:
    """What a word might be a form of, if it is a verb.

    >>> "explore" in verb_stems("exploring"), "plot" in verb_stems("plotted")
    (True, True)
    """
    for ending in ("s", "es", "d", "ed", "ing"):
        if word.endswith(ending) and len(stem := word[: -len(ending)]) > 2:
            yield stem
            if ending in ("ed", "ing"):
                yield stem[:-1] if stem[-1] == stem[-2] else f"{stem}e"


def guess_singular(word: str) -> str:
    """The singular of a noun that no list has, or the word itself.

    >>> [guess_singular(word) for word in ("zorbs", "harpies", "torches", "lotus", "molemen")]
    ['zorb', 'harpy', 'torch', 'lotus', 'moleman']
    """
    for many, one in ((r"(?<=..)ies", "y"), (r"(?<=ch|sh|ss|.x)es", ""), (r"(?<=.[^sui])s", "")):
        if (stem := re.sub(f"{many}$", one, word)) != word:
            return stem
    return re.sub(r"(?<=...)men$", "man", word)


def looks_describing(word: str) -> bool:
    """Whether a word ends as adjectives do: "mouldering", "cyclopean"."""
    return bool(_DESCRIBING.fullmatch(word))


def looks_like_a_creature(word: str) -> bool:
    """Whether a word is built as creatures' names are: "pyromancer", "wereboar"."""
    return bool(_CREATURELY.fullmatch(word))


def looks_like_a_doer(word: str) -> bool:
    """Whether a word is built as those for people are: "watcher", "duellists"."""
    return word.removesuffix("s").endswith(("er", "or", "ist", "ian", "ant", "ite", "ling"))


def looks_like_a_room(word: str) -> bool:
    """Whether a word is built as rooms' names are: "mudroom", "solarium"."""
    return bool(_ROOMLY.fullmatch(word))


def looks_like_a_building(name: str) -> bool:
    """Whether a room's name is built as those are that stand alone: "tannery", "bathhouse"."""
    return bool(_BUILDINGLY.fullmatch(name))


def slip_for(word: str, known: Iterable[str]) -> str | None:
    """The first known word that an unknown one is a slip for.

    Short words differ from each other by a letter, so there only those slips count that seldom
    make a true word.

    >>> [slip_for(word, ("labs", "large", "ones")) for word in ("lbas", "larg", "bones", "barge")]
    ['labs', 'large', None, None]
    """
    return next((other for other in known if _is_slip(word, other)), None)


def _is_slip(typed: str, meant: str) -> bool:
    if abs(len(typed) - len(meant)) > 1 or len(typed) < 4 or typed[0] != meant[0]:
        return False
    at = 1
    while at < len(typed) and typed[at] == meant[at : at + 1]:
        at += 1
    a, b, long = typed[at:], meant[at:], len(meant) >= 7
    if len(a) == len(b):
        swapped = len(a) > 1 and a[:2] == b[1::-1] and a[2:] == b[2:]
        vowels = len(a) > 1 and a[1:] == b[1:] and a[0] in _VOWELS and b[0] in _VOWELS
        return swapped or (long and vowels)
    if a[1:] == b:
        return a[0] == typed[at - 1] or (long and len(b) > 1)
    return a == b[1:] and (b[0] == meant[at - 1] or b == "e" or (long and bool(a)))
