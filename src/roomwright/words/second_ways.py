"""Ways whose ends are named: "a secret passage from the study to the chapel"."""

from roomwright.words.drafts import Way
from roomwright.words.phrases import Phrase
from roomwright.words.scene import Scene
from roomwright.words.terms import HIDDEN, JOINED_BY, ROOMS, Link, Part


def read_second_way(scene: Scene, phrase: Phrase, name: str, after: Phrase | None) -> bool:
    """Read a secret passage, a shortcut or a back way whose ends are named. False if none is."""
    if name not in ("secret passage", "loop", "back way") or phrase.plural or phrase.denied:
        return False
    if phrase.link is Link.BEHIND and after and after.link is Link.FROM and scene.host:
        return False  # It is that room's only way in.
    way = Way(scene.ledger.quote(phrase.terms), phrase.says(HIDDEN), phrase.value != "passage")
    link = (
        after.link
        if after
        and after.head in (*ROOMS, Part.PLACE, Part.PROP, Part.PRONOUN)
        and not after.parted
        else None
    )
    if after and after.head is Part.PRONOUN and link is Link.BETWEEN and not after.plural:
        return False  # Which room "it" means is too doubtful.
    host = scene.host if scene.host and (scene.host.wish.kind or scene.host.wish.role) else None
    # A secret passage that only leads to a room hides it. But nothing hides the stairs.
    to_the_stairs = link is Link.TO and after and after.value in ("entrance", "exit")
    is_known = bool(after and after.has(Part.DEFINITE)) and phrase.link is not Link.BEHIND
    is_another_way = name == "back way" or (phrase.nouns[-1].name == "way" and is_known)
    joins, is_joining = scene.drafts.joins, phrase.follows(JOINED_BY)
    if (
        (phrase.link in (Link.NONE, Link.BEHIND, Link.WITH) or is_joining)
        and (phrase.link is not Link.WITH or (name == "secret passage" and link is None))
        and joins
        and joins[-1][2]
        and scene.current in joins[-1]
    ):
        way.ends = list(joins.pop()[1::-1])  # "the chapel connects to the crypt by a secret way"
    elif is_joining and scene.listed.rooms[1:]:
        way.ends = scene.listed.rooms[-2:]
    elif is_another_way and link is Link.TO and not to_the_stairs and _leads_in(phrase, after):
        way.is_open = way.leads_out = (
            True  # "a back door to the shrine", "a secret way into the hall"
        )
    elif phrase.link is Link.WITH and host and (name == "back way" or to_the_stairs):
        way.ends = [host]
    elif not (
        link in (Link.FROM, Link.BETWEEN, Link.NONE)
        or (name == "back way" and link in (Link.IN, Link.OFF, Link.BEHIND, Link.UNDER))
        or (phrase.value == "loop" and link is Link.TO and after and after.value != "entrance")
        or (name == "secret passage" and to_the_stairs)
        or (link is Link.TO and after and after.head is Part.PRONOUN)
    ):
        return False
    way.leads_out |= bool(to_the_stairs)
    scene.ledger.hear(phrase.link)
    scene.drafts.ways.append(way)
    scene.way = way
    scene.leave()
    return True


def _leads_in(way: Phrase, after: Phrase | None) -> bool:
    return after is not None and after.head in ROOMS and way.nouns[-1].words[0] != "one"


def read_second_route(scene: Scene, phrase: Phrase, after: Phrase, quote: str) -> None:
    """Read "two ways into the vault", or "from the hall to the chapel"."""
    are_two = after.head is Part.PRONOUN and after.link is Link.BETWEEN  # "between them"
    if (phrase.plural or (phrase.number or 0) > 1) and not (
        phrase.denied or (after.plural and not are_two) or after.amount
    ):
        scene.way = Way(quote, leads_out=True, is_open=True)
        scene.drafts.ways.append(scene.way)
