"""Verbs and remarks that tell the story and ask for nothing: "the party broke into the tomb".

What somebody can or must do may be a wish, and so may what a room does. Those are left for the
audit to report.
"""

from collections.abc import Iterator
from itertools import groupby

from roomwright.words.context.neighbours import NOTHING, is_a_noun
from roomwright.words.terms import (
    APART,
    DETERMINERS,
    NARRATED,
    NOUNS,
    PLACING,
    ROOMS_AND_PLACES,
    THINGS,
    Link,
    Part,
    Term,
)

_PEOPLE = {
    *("i", "im", "ive", "we", "weve", "you", "youve"),
    *("they", "theyre", "theyve", "he", "she", "hes", "shes"),
}
_WISHING = {
    *("can", "could", "cant", "cannot", "must", "should", "shouldnt", "able", "may", "might"),
    *("want", "wants", "need", "needs", "like", "id", "let", "lets"),
}
_OBLIGED = (("has", "to"), ("have", "to"))
_VAGUE = (Part.STORY, Part.UNKNOWN)
_CHAT = (Part.FILLER, Part.STORY, Part.DEFINITE, Part.NO, Part.LINK, Part.PRONOUN, Part.PARTY)
_POINTING = (Part.ARTICLE, Part.DEFINITE)
_PLACED = (*THINGS, Part.STUFF, Part.ROLE)
_LONG_AGO = ("long ago", "years ago", "centuries ago", "ages ago")
_OVER = ("killed", "slew", "defeated", "beat")
_PLAYED = {"done", "played", "run"}
_WHERE = (*PLACING, Link.IN, Link.FROM)


def without_narration(terms: list[Term]) -> list[Term]:
    """The terms, with those that only narrate made filler."""
    told: list[Term] = []
    clauses = [list(stretch) for _, stretch in groupby(terms, lambda term: term.value in APART)]
    for at, clause in enumerate(clauses):
        narrating = [*_verbs(clause), *_occasion(clause)]
        if any(term.name in _LONG_AGO for term in clause):
            # Those who did something "long ago" are gone.
            narrating += (term for term in clause[:3] if term.part is Part.CREATURE)
        if _is_a_remark(clause) or _is_over(clause):
            narrating = clause
        elif _gives_a_reason(clauses, at):
            narrating += _background(clause)
        clause = _with_verbs_denied(clause)
        idle = {term.start for term in narrating}
        told += (_passed_over(term) if term.start in idle else term for term in clause)
    return told


def _passed_over(term: Term) -> Term:
    return term.taken_as(Part.FILLER, NARRATED if term.part in _VAGUE else None)


def _with_verbs_denied(clause: list[Term]) -> list[Term]:
    """The "not" of "without waking the mother" belongs to its verb, and bans no mother."""
    ahead = zip(clause, [*clause[1:], NOTHING], [*clause[2:], NOTHING, NOTHING], strict=False)
    return [
        no.taken_as(Part.STORY)
        if (no.part, verb.part, what.part) == (Part.NO, Part.STORY, Part.DEFINITE)
        else no
        for no, verb, what in ahead
    ]


def _gives_a_reason(clauses: list[list[Term]], at: int) -> bool:
    """Whether a "since" comes before a clause, or a "so" after it. Links lie between clauses."""
    is_since = at > 0 and clauses[at - 1][-1].words in (("since",), ("because",))
    return is_since or any(after[0].words == ("so",) for after in clauses[at + 2 : at + 3])


def _background(reason: list[Term]) -> Iterator[Term]:
    """What a reason tells of the people at the table. Their level and their foes still count."""
    if any(map(_is_a_person, reason[:3])) and not any(map(_is_wishing, reason)):
        for at, term in enumerate(reason):
            following = reason[at + 1] if reason[at + 1 :] else NOTHING
            is_idle = term.part in (*_VAGUE, Part.SIZE, Part.FLAVOUR) and not is_a_noun(following)
            is_a_venue = term.part is Part.KIND and reason[max(at - 2, 0)].words == ("at",)
            if is_idle or is_a_venue:
                yield term


def _is_a_remark(clause: list[Term]) -> bool:
    """Whether it speaks of people, and names nothing on the floor: "my players hate puns"."""
    words = (t for t in clause if _is_a_person(t) or t.part not in (Part.FILLER, Part.DEFINITE))
    if not _is_a_person(subject := next(words, NOTHING)) or any(map(_is_wishing, clause)):
        return False
    said = clause[clause.index(subject) + 1 :]
    tells = any(term.part in _VAGUE or term.name.startswith("hate") for term in said)
    if [term.words for term in said[-2:-1]] == [("at",)] and said[-1].part is Part.NUMBER:
        tells, said = True, said[:-1]  # "we play at seven"
    return tells and all(map(_is_chat, [subject, *said], said))


def _is_over(clause: list[Term]) -> bool:
    """Whether it tells of what is over: "they killed the dragon"."""
    names = [term.name for term in clause]
    has_a_doer = any(map(_is_a_person, clause[:3]))
    if names[0] in ("we've", "i've", "they've") and _PLAYED.intersection(names[1:3]):
        return True  # "we've done three crypts"
    tells = next((at for at, name in enumerate(names) if name in _OVER), None)
    if tells is None or not has_a_doer:
        return False
    return all(term.part not in ROOMS_AND_PLACES for term in clause) and any(
        t.part is Part.CREATURE for t in clause[tells:]
    )


def _occasion(clause: list[Term]) -> list[Term]:
    """The end of a clause, if it says when or what for: "after the flood", "for a burglary"."""
    for at, term in enumerate(clause):
        rest = clause[at + 1 :]
        if term.words in (("after",), ("for",)) and rest and rest[0].part in _POINTING:
            named = (*THINGS, Part.FLAVOUR) if term.words == ("after",) else (Part.FLAVOUR,)
            is_vague = all(each.part in (*_VAGUE, Part.FILLER, *named) for each in rest[1:])
            is_vague &= len(rest) < 4 or all(each.part is not Part.UNKNOWN for each in rest[:-1])
            ends = _VAGUE if term.words == ("for",) and len(rest) < 4 else _VAGUE[:1]
            if is_vague and rest[-1].part in ends:
                return clause[at:]
    return []


def _is_chat(before: Term, term: Term) -> bool:
    is_a_verb = term.part is Part.UNKNOWN and _is_a_participle(term)
    return term.part in _CHAT or (
        (is_a_verb or term.value == "noun") and before.part not in DETERMINERS
    )


def _verbs(clause: list[Term]) -> Iterator[Term]:
    """The verbs that say what people or creatures did, or only where something is."""
    doer, is_wished, is_a_state = NOTHING, False, False
    for at, term in enumerate(clause):
        rest = (each for each in clause[at + 1 :] if each.part is not Part.FILLER)
        following = next(rest, NOTHING)
        if _is_a_person(term) and (term.part is not Part.FILLER or doer is NOTHING):
            doer, is_a_state = term, False
        elif _is_wishing(term):
            is_wished = True
        elif (
            term.part is Part.STORY
            and not is_wished
            and _is_a_habit(clause[:at], doer, term, following)
        ):
            yield term
        elif term.part is Part.STORY or (term.part is Part.UNKNOWN and _is_a_participle(term)):
            tells_where = following.value in _WHERE or following.part is Part.SPOT
            if doer is NOTHING or term.words[1:]:
                continue
            if (tells_where and _is_a_participle(term)) or (
                not is_wished and _did(doer, term, following, tells_where, is_a_state)
            ):
                yield term
        elif term.part is Part.FLAVOUR and doer.part in _PLACED and _is_a_participle(term):
            if following.value in (Link.IN, Link.NEXT, Link.UNDER):
                yield term  # "the treasure is buried in a cave"
            doer = NOTHING
        elif term.value is Link.IS:
            is_a_state = True
        elif term.part is not Part.FILLER and term.words not in (("have",), ("has",), ("to",)):
            doer, is_a_state = term if term.part in NOUNS else NOTHING, False


def _is_a_habit(earlier: list[Term], doer: Term, verb: Term, following: Term) -> bool:
    """Whether it is "cultists perform their rites", or "zombies shuffle between the tombs"."""
    is_theirs = following.words in (("their",), ("his",), ("her",))
    is_theirs &= any(term.part is Part.CREATURE for term in earlier)
    goes = doer.part is Part.CREATURE and doer.plural and following.value in _WHERE
    return (is_theirs or goes) and not verb.words[1:]


def _did(doer: Term, verb: Term, following: Term, tells_where: bool, is_a_state: bool) -> bool:
    if _is_a_person(doer):
        return True
    if doer.part is not Part.CREATURE and doer.value != "person":
        return False
    # "The guards are disguised" and "skeletons respawn" are wishes.
    has_an_object = following.part in (*DETERMINERS, *THINGS, Part.PRONOUN)
    is_past = verb.name.endswith("ed") and not is_a_state
    return has_an_object or is_past or verb.name.endswith("ing") or (tells_where and not is_a_state)


def _is_a_person(term: Term) -> bool:
    return term.part is Part.PARTY or " ".join(term.words) in _PEOPLE


def _is_wishing(term: Term) -> bool:
    return term.words[0] in _WISHING or term.words in _OBLIGED


def _is_a_participle(term: Term) -> bool:
    return len(term.name) > 4 and term.name.endswith(("ed", "ing")) and term.name.isalpha()
