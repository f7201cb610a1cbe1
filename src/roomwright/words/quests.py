"""What the party has come for: "they are after the duke's will", "the owner wants his ring back".

Anything at all may be a prize, so it is known by the verb before it, and kept as typed.
"""

import re
from itertools import takewhile

from roomwright.words.casting import may_be_a_victim
from roomwright.words.terms import APART, IDLE, POINTERS, SEEKING, Link, Part, Term, joined, spelled

_HELPERS = (
    "is|are|has|have|been|was|were|just|also|really|still|only|now|must|will|to|trying|going|out"
    "|there|here|come|hired|paid|sent|needs?|wants?|means?|hopes?|intends?|s|re"
)
_SEEKING = "|".join(
    (
        *map(str.strip, SEEKING),
        "seeks?|(?:come|there|here) for|get back|fetching|salvage|claim|copy",
    )
)
_VERB = re.compile(
    rf"(?:(?:{_HELPERS}) )*"
    rf"(?:(?P<sure>{_SEEKING})|(?P<freeing>break out|release)|needs?|wants?|get|bring|take|find)"
)
_LONGEST_VERB, _LONGEST_NAME, _LONGEST_SUBJECT = 7, 6, 4
_POINTING = (*POINTERS, "its")
_SEEKERS = ("they", "theyre", "we")
_OF_A_PRIZE = (Part.ITEM, Part.PROP, Part.FLAVOUR, Part.UNKNOWN)
_AFTERTHOUGHTS = ("back", "out", "too", "again", "tonight", "here", "there", "inside", "please")
_GONE = ("stolen", "lost", "missing")
_NO_PRIZES = {
    *("way", "challenge", "change", "break", "rest", "chance", "truth", "answer", "source"),
    *("cause", "surface", "hint", "bit", "lot", "time", "end", "best", "most", "hang"),
    *("expedition", "caravan", "patrol"),
    *("head", "blood", "venom", "hide"),  # These come off a creature.
}


def with_its_quest(terms: list[Term], text: str) -> list[Term]:
    """The terms, with each prize made one item after a "to retrieve"."""
    told: list[Term] = []
    at = start = 0
    while at < len(terms):
        subject = terms[start:at]
        quest = _quest(terms[at : at + 20], text) if _is_a_seeker(subject) else None
        if quest:
            if not any(term.part in (Part.PARTY, Part.PRONOUN) for term in subject):
                # Whoever only wants it is not on the floor.
                told[-len(subject) :] = (term.taken_as(Part.FILLER) for term in subject)
            told += quest[0]
            at += quest[1]
            continue
        told.append(terms[at])
        at += 1
        start = at if told[-1].value in APART else start
    return told


def _is_a_seeker(subject: list[Term]) -> bool:
    if not 0 < len(subject) <= _LONGEST_SUBJECT or any(t.part is Part.LINK for t in subject):
        return False
    last = subject[-1]
    if last.part is Part.PARTY or last.words[-1] in _SEEKERS:
        return True
    is_somebody = last.value == "person" or (last.part is Part.CREATURE and may_be_a_victim(last))
    return subject[0].words == ("the",) and is_somebody and not last.owner


def _quest(ahead: list[Term], text: str) -> tuple[list[Term], int] | None:
    """The terms for a verb and its object, and how many of those ahead they stand for."""
    verb = list(takewhile(lambda term: term.words[0] not in _POINTING, ahead[:_LONGEST_VERB]))
    said = _VERB.fullmatch(" ".join(word for term in verb for word in term.words))
    pointer, *rest = ahead[len(verb) :] or ahead
    if not said or pointer.part not in (Part.ARTICLE, Part.DEFINITE):
        return None
    if not (name := _name_in(rest)):
        return None
    is_brought = any(term.words in (("back",), ("out",)) for term in rest[len(name) :][:1])
    used = len(verb) + 1 + len(name) + is_brought
    *_, head = takewhile(lambda term: term.value is not Link.OF, name)
    link = joined(verb, Part.LINK, Link.COMMA)
    if head.value == "person" or head.part is Part.CREATURE:
        is_freed = said["freeing"] or (is_brought and said[0].endswith(("get", "bring")))
        link = link._replace(words=("to", "rescue"), name="to rescue")
        return ([link, pointer, *name], used) if is_freed else None
    owners = [term for term in name if term.owner and term.part is Part.CREATURE]
    if not all(map(may_be_a_victim, owners)):
        return None  # "A basilisk's eye" is still in the basilisk.
    is_plain = head.part is Part.ITEM and all(term.part is Part.FLAVOUR for term in name[:-1])
    if is_plain and verb[-1].value is Link.COMMA:
        return None  # "To steal a crown" is read as it stands.
    is_sure = said["sure"] or is_brought or name[0].name in _GONE
    if not _may_be_a_prize(head, bool(is_sure), pointer):
        return None
    typed = spelled(name, text)
    theme = next((term.theme for term in name if term.theme), None)
    prize = joined(name, Part.ITEM, None)._replace(
        name=typed, theme=theme, plural=False, owner=False
    )
    link = link._replace(words=("to", "retrieve"), name="to retrieve")
    return [link, pointer.taken_as(Part.ARTICLE), prize], used


def _name_in(ahead: list[Term]) -> list[Term]:
    """Those at the start that name one thing: "royal seal", "bones of a saint"."""
    name: list[Term] = []
    for term in ahead[:_LONGEST_NAME]:
        follows_of = bool(name) and name[-1].value is Link.OF
        # A verb is a noun after an owner or an adjective: "the duke's will", "the royal seal".
        is_owned = bool(name) and name[-1].owner and term.part is not Part.LINK
        is_described = bool(name) and name[-1].part in (Part.FLAVOUR, Part.UNKNOWN)
        is_described = is_described and (
            _is_an_adjective(name[-1]) or _ends(ahead[len(name) + 1 :])
        )
        is_owned |= is_described and term.part in IDLE and term.name not in _AFTERTHOUGHTS
        is_apart = term.part in (Part.LINK, Part.FILLER, Part.STORY, Part.PRONOUN, Part.SPOT)
        is_apart |= term.part in (Part.ARTICLE, Part.DEFINITE) and not follows_of
        is_apart |= term.words[0] in ("back", "out") or (term.name.endswith("ing") and bool(name))
        if is_apart and not (is_owned or (term.value is Link.OF and name)):
            break
        name.append(term)
    while name and name[-1].part in (Part.LINK, Part.ARTICLE, Part.DEFINITE):
        name.pop()
    return name


def _is_an_adjective(term: Term) -> bool:
    return term.name.endswith("ed") or (term.part is Part.FLAVOUR and term.value != "noun")


def _ends(rest: list[Term]) -> bool:
    return all(term.value in APART for term in rest[:1])


def _may_be_a_prize(head: Term, is_sure: bool, pointer: Term) -> bool:
    """A "needs a" may go on with anything: a rest, a long corridor, a challenge."""
    if head.words[-1] in _NO_PRIZES:
        return False
    if head.part in IDLE:
        return True
    is_a_thing = head.part is Part.ITEM or is_sure or pointer.part is Part.DEFINITE
    return head.part in _OF_A_PRIZE and is_a_thing
