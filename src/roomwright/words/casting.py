"""Those whom a story names that are no foes: who hires the party, and who is lost or dead."""

from collections.abc import Iterator

from roomwright.words.terms import ADJECTIVES, DETERMINERS, IDLE, Link, Part, Term

_HIRING = {"begs", "begged", "asks", "asked", "hires", "hired", "pays", "paying", "offers"}
_WANTED = {"it", "them", "him", "her", "a", "an"}
_HEROES = ("crewman", "runner", "marine", "agent", "investigator", "survivor")
_SETTING_OUT = {"wants", "want", "need", "needs", "must", "have", "has", "sent", "answers"}
_IN_TROUBLE = {
    *("held", "kidnapped", "abducted", "captured", "snatched", "lost", "stuck", "missing"),
    *("trapped", "barricaded", "sheltering", "imprisoned"),
}
_SEIZING = {"kidnapped", "abducted", "captured", "snatched", "sacrifice"}
_MEETING = {"escort", "escorting", "visit", "visiting", "meet", "meeting", "consult", "question"}
_KILLING = {"killed", "killing", "murdered", "eaten", "ate"}
_HELPING = {"is", "are", "was", "were", "being", "been", "has", "have", "got", "went", "still"}
_GONE = {"vanished", "disappeared"}
_DID = {"dug", "built", "left", "broke", "woke"}
_HIGHBORN = ("king", "queen", "prince", "princess", "lord", "lady")


def with_its_cast(terms: list[Term]) -> list[Term]:
    """The terms, with a patron or the dead left out, the heroes a party, and captives people."""
    parts = dict(_parts_played(terms))
    if all(at in parts for at, term in enumerate(terms) if term.part is Part.CREATURE):
        # Where nobody else could be the foe, "a mummy is trapped in its tomb" is one.
        parts = {
            at: part for at, part in parts.items() if part is Part.PARTY or _is_civil(terms[at])
        }
    parts |= {at: Part.FILLER for at in range(len(terms)) if _is_history(terms, at)}
    cast = list(terms)
    for at, part in parts.items():
        cast[at] = terms[at]._replace(part=part, value="person" if part is Part.PROP else None)
        for before in _describing(terms, at) if part is Part.FILLER else ():
            cast[before] = terms[before].taken_as(Part.FILLER)
    return cast


def _parts_played(terms: list[Term]) -> Iterator[tuple[int, Part]]:
    for at, term in enumerate(terms):
        is_somebody = term.part is Part.CREATURE or term.value == "person"
        if term.owner or not (is_somebody or term.part is Part.KIND):
            continue
        start = min(_describing(terms, at), default=at)
        earlier = terms[max(start - 2, 0) : start]
        done = {word for each in earlier[-1:] for word in each.words[-1:]}
        said = _said_of(terms[at + 1 : at + 5])
        is_definite = terms[start].part is Part.DEFINITE
        if (is_definite or term.plural) and _is_a_patron(term, said):
            yield at, Part.FILLER
        elif not is_somebody:
            continue
        elif term.name in _HEROES and (is_definite or not at) and _SETTING_OUT & {*said[:1]}:
            yield at, Part.PARTY
        elif said[:1] == ["hunt"] and not term.plural:
            yield at, Part.FILLER  # "a witch hunt"
        elif (
            _is_played(earlier)
            or _is_the_builder(earlier, term)
            or (done & _KILLING and may_be_a_victim(term))
        ):
            yield at, Part.FILLER
        elif _is_no_foe(term, done, said):
            yield at, Part.PROP


def _is_no_foe(term: Term, done: set[str], said: list[str]) -> bool:
    is_held = done & _SEIZING or _IN_TROUBLE.intersection(said[:1])
    is_met = (
        bool(done & _MEETING) or said[:1] in (["hiding"], ["locked"]) or said[:2] == ["in", "cages"]
    )
    return (is_met and _is_civil(term)) or (may_be_a_victim(term) and bool(is_held))


def _is_history(terms: list[Term], at: int) -> bool:
    """Whether they are "the miners" who "dug too deep", or "the crew" that "has vanished"."""
    term, said = terms[at], [*_said_of(terms[at + 1 : at + 5]), "", ""]
    is_ordinary = term.value == "person" or _is_civil(term)
    if term.owner or not (is_ordinary or term.part is Part.CREATURE):
        return False
    if said[0] in _GONE or said[:2] in (["isnt", "home"], ["not", "home"]):
        return True
    verb = terms[at + 1] if terms[at + 1 :] else term
    is_past = verb.words[0] in _DID or (verb.part in IDLE and verb.words[0].endswith("ed"))
    has_an_object = verb.words[-1] != "by" and said[1] not in ("in", "by", "at", "to", "on", "")
    return is_ordinary and term.plural and is_past and has_an_object and said[0] not in _IN_TROUBLE


def _describing(terms: list[Term], at: int) -> list[int]:
    """Where the words that belong to a noun stand, nearest first."""
    found = []
    for before in range(at - 1, max(at - 5, -1), -1):
        if terms[before].part in ADJECTIVES or terms[before].part in DETERMINERS:
            found.append(before)
        if terms[before].part not in ADJECTIVES:
            break
    return found


def _said_of(ahead: list[Term]) -> list[str]:
    """The words after a noun, from its verb on: "held by" of "is being held by"."""
    words = [word for term in ahead if term.part is not Part.AFTERWORD for word in term.words]
    while words[1:] and words[0] in _HELPING and words[1] != "to":
        del words[0]
    return words


def _is_a_patron(term: Term, said: list[str]) -> bool:
    wants_something_done = said[:1] == ["wants"] and _WANTED.intersection(said[1:2])
    if term.part is Part.KIND:  # "the blacksmith"
        return bool(_HIRING.intersection(said[:1])) and term.name.endswith("smith")
    is_hiring = _HIRING.intersection(said[:1]) and (term.plural or may_be_a_victim(term))
    return bool(is_hiring or (may_be_a_victim(term) and wants_something_done))


def _is_played(earlier: list[Term]) -> bool:
    """Whether they are the "the players are" before a noun."""
    return [term.part for term in earlier] == [Part.PARTY, Part.LINK] and earlier[
        1
    ].value is Link.IS


def _is_the_builder(earlier: list[Term], term: Term) -> bool:
    return [each.name for each in earlier[-1:]] == ["built by"] and may_be_a_victim(term)


def may_be_a_victim(term: Term) -> bool:
    """A demon that is trapped is still a foe."""
    is_monstrous = term.part is Part.CREATURE and term.theme in ("cave", "crypt", "fantasy")
    return not is_monstrous or term.value.civil or term.name in (*_HIGHBORN, "priest", "miner")


def _is_civil(term: Term) -> bool:
    return term.part is Part.CREATURE and bool(term.value.civil)
