"""Holding what the words made of a description against its right reading.

    cd tests && python -m words.readings words/descriptions/tuned.tsv --seeds 3

A reading is claims parted by ";". "|" parts claims of which one must hold, and "?" marks one that
may. Any wish that no claim accounts for is a fault. The claims are:

    theme cave (or fantasy, any)   size small    rooms 8, rooms 8-12    grid 80x25    layout snap
    floors 3    depth 2    loops 0    locks 2    corridors 2    feature river    linear    back way
    secret doors 2    secret passages 1    templates always    plain large    creature goblin
    trap+ trap- trap0 (more, fewer, none)    count trap 3    has prop altar, has monster orc 12
    without skeleton    maze    apart (two rooms are)    second way
    [2 lab tall locked], [throne_room boss monster=king end]    hall>lab (leads to), hall~lab
    hub 4 (one room leads to four)    said (something must be reported as not done)
"""

import argparse
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

from words.grown import floor_faults

from roomwright.sheet.tiles import ROLES
from roomwright.themes.loading import load_theme
from roomwright.words import read_words, theme_in
from roomwright.words.tokens import words_of
from roomwright.words.vocabulary import vocabulary_of

FLAGS = {
    "tall": "tall",
    "locked": "locked",
    "flooded": "flooded",
    "hidden": "hidden",
    "safe": "safe",
    "end": "at_end",
}
LOOKS = ("small", "large", "round", "pillared", "rectangle", "octagon", "cross", "l")
NUMBERS = {
    "floors": "floors",
    "depth": "depth",
    "loops": "loops",
    "locks": "locks",
    "corridors": "corridor_width",
    "secret doors": "secret_doors",
    "secret passages": "secret_passages",
}
WORDS = {"size": "size", "layout": "algorithm", "feature": "feature", "templates": "templates"}
GROUPS = {"undead": ("skeleton", "zombie", "ghoul")}


def rows(path):
    return [line.split("\t") for line in Path(path).read_text("utf-8").splitlines() if "\t" in line]


def span(text):
    least, _, most = text.partition("-")
    return range(int(least), int(most or least) + 1)


class Reading:
    """The wishes of one description, crossed off as claims account for them."""

    def __init__(self, text):
        self.theme = load_theme(theme_in(text))
        self.wishes = wishes = read_words(text, self.theme)
        self.rooms = [replace(w, count=1) for w in wishes.room_wishes for _ in range(w.count)]
        self.free = list(self.rooms)
        self.joins = list(wishes.joins)
        self.complaints = wishes.ignored + wishes.unmet
        self.left = {
            n for n, field in (NUMBERS | WORDS).items() if getattr(wishes, field) is not None
        }
        self.left |= {name for name, factor in wishes.amounts.items() if factor != 1}
        self.left |= {f"creature {name}" for name in wishes.creatures}
        self.left |= {f"count {name}" for name in wishes.counts} | set(wishes.things)
        others = {
            "rooms": wishes.rooms or wishes.room_range, "grid": wishes.width,
            "linear": wishes.linear, "without": wishes.banned,
            "back way": wishes.back_way, "dead ends": wishes.dead_ends is not None,
            "apart": wishes.apart, "second way": wishes.second_ways,
            "maze": wishes.is_a_maze, "plain": wishes.plain, "said": self.complaints,
        }  # fmt: skip
        self.left |= {name for name, value in others.items() if value}
        # These only repeat another wish.
        self.left -= {name for name in ("loop", "lock") if getattr(wishes, f"{name}s") == 0}
        self.left -= {"layout"} if wishes.algorithm == "cave" == self.theme.name else set()
        self.left -= {"treasure"} if any(room.item for room in self.rooms) else set()

    def faults(self, reading):
        claims = [claim.strip() for claim in reading.split(";")]
        if not any("theme" in claim for claim in claims):
            claims.append("theme facility")
        elif any(claim.startswith("?theme") for claim in claims):
            claims.append("theme any")
        faults = [
            f"lacks {claim}"
            for claim in sorted(claims, key=lambda claim: claim.startswith("?"))
            if not any(self.holds(one) for one in claim.lstrip("?").split("|")) and claim[0] != "?"
        ]
        return faults + [f"unasked {wish}" for wish in (*self.left, *self.free, *self.joins)]

    def holds(self, claim):
        held, accounted = self.check(claim)
        if held:
            self.left -= set(accounted)
        return held

    def check(self, claim):
        wishes = self.wishes
        name, _, value = claim.rpartition(" ")
        if claim.startswith("["):
            return self.take_rooms(claim[1:-1].split()), ()
        if join := re.fullmatch(r"(\w+)([>~])(\w+)", claim):
            return self.take_joins(*join.groups()), ()
        if amount := re.fullmatch(r"([a-z ]*[a-z])([-+0])", claim):
            name, sign = amount.groups()
            factor = wishes.dead_ends if name == "dead ends" else wishes.amounts.get(name)
            factor = 1 if factor is None else factor
            return {"+": factor > 1, "-": 0 < factor < 1, "0": factor == 0}[sign], [name]
        if claim in ("linear", "back way", "maze", "apart", "second way", "said"):
            return claim in self.left, [claim]
        if name in NUMBERS:
            return getattr(wishes, NUMBERS[name]) in span(value), [name]
        if name in WORDS:
            return getattr(wishes, WORDS[name]) == value, [name]
        first, _, rest = claim.partition(" ")
        match first:
            case "theme":
                fantasy = value == "fantasy" and self.theme.name != "facility"
                return fantasy or value in ("any", self.theme.name), ()
            case "rooms":
                asked = wishes.room_range or (wishes.rooms,)
                return all(count in span(value) for count in asked), ["rooms"]
            case "grid":
                return f"{wishes.width}x{wishes.height}" == value, ["grid"]
            case "plain":
                return bool(wishes.plain) and value in vars(wishes.plain).values(), ["plain"]
            case "creature":
                names = GROUPS.get(rest, (rest,))
                return set(names) <= set(wishes.creatures), [f"creature {n}" for n in names]
            case "without":
                return rest in wishes.banned, ["without"]
            case "count":
                type = name.removeprefix("count ")
                return all(n in span(value) for n in wishes.counts.get(type, [-1])), [name]
            case "hub":
                hubs = [a for a, n in Counter(j.a for j in wishes.joins).items() if n >= int(value)]
                self.joins = [join for join in self.joins if join.a not in hubs]
                return bool(hubs), ()
            case "has":
                return self.take_thing(*rest.split(" ", 1))
        raise ValueError(f"{claim!r} is not a claim")

    def take_thing(self, type, name):
        name, count = re.fullmatch(r"(.+?)(?: (\d+))?", name).groups()
        for thing in self.wishes.things:
            if (
                thing.type == type
                and name in (thing.name or "any")
                and count in (None, str(thing.count))
            ):
                return True, [thing, "count monster"]
        return self.take_rooms([f"{type}={name}"]), ()

    def is_called(self, room, word):
        word = word.replace("_", " ")
        if word in ROLES:
            return room.role == word
        kind = vocabulary_of(self.theme, ()).kind_called(words_of(word))
        named = f"{room.kind or ''} {room.called or ''}".lower()
        return (kind and room.kind == kind) or word in named or word == room.mine

    def take_rooms(self, words):
        counts = span(words.pop(0)) if words and re.fullmatch(r"[\d-]+", words[0]) else range(1, 2)
        if words in (["entrance"], ["exit"]) and not any(r.role == words[0] for r in self.free):
            return 1 in counts
        found = [room for room in self.free if self.fits(room, words)][: counts[-1]]
        if len(found) not in counts:
            return False
        for room in found:
            self.free.remove(room)
        return True

    def fits(self, room, words):
        claimed = {word.partition("=")[0] for word in words}
        has = {flag for flag, field in FLAGS.items() if getattr(room, field)}
        has |= {
            room.role,
            "large" if room.is_large else room.scale,
            room.shape,
            room.mine and "mine",
            room.monster and "monster",
        }
        if has - {None, "cave"} - claimed or (
            room.kind and not claimed - has - {"prop", "trap", "item", "monster"}
        ):
            return False
        for word in words:
            key, equals, value = word.replace("_", " ").partition("=")
            if key == "mine":
                fits = (room.mine or "").replace("_", " ") == value
            elif equals:
                names = [thing.name or "" for thing in room.things if thing.type == key]
                names += filter(None, [getattr(room, key, None)])
                fits = any(value in name.lower() for name in names)
            elif re.fullmatch(r"\d+x\d+", word):
                fits = room.size == tuple(map(int, word.split("x")))
            else:
                fits = (
                    word in has if word in (*FLAGS, *LOOKS, *ROLES) else self.is_called(room, word)
                )
            if not fits:
                return False
        return True

    def take_joins(self, near, sign, far):
        rooms = {room.name: room for room in self.rooms}
        pairs = [(near, far), (far, near)][: 1 + (sign == "~")]
        found = [
            join
            for join in self.wishes.joins
            if any(
                self.is_called(rooms[join.a], a) and self.is_called(rooms[join.b], b)
                for a, b in pairs
            )
        ]
        self.joins = [join for join in self.joins if join not in found]
        return bool(found)


def main(paths, seeds):
    for path in paths:
        tally = Counter()
        for text, right in rows(path):
            reading = Reading(text)
            for seed in seeds:
                faults, complaints = reading.faults(right), reading.complaints
                if seed is not None:
                    lacks, unmet = floor_faults(text, reading.wishes, seed)
                    faults += [f"the floor of seed {seed} lacks {lack}" for lack in lacks]
                    faults += ["unmet"] * bool(set(unmet) - set(complaints))
                    complaints = list(dict.fromkeys([*complaints, *unmet]))
                verdict = "right" if not faults else "said" if complaints else "silent"
                tally[verdict] += 1
                if faults:
                    print(f"{verdict}: {text}\n    = {'; '.join(reading.wishes.understood)}")
                    print(*(f"      {line[:110]}" for line in (*complaints, *faults)), sep="\n")
        print(
            f"{path}: {tally['right']} right, {tally['said']} partly met and said so, "
            f"{tally['silent']} wrong in silence"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("paths", nargs="+")
    parser.add_argument("--seeds", type=int, default=0, help="grow each, and judge the floors too")
    arguments = parser.parse_args()
    main(arguments.paths, range(arguments.seeds) or [None])
