"""The words that mean the same under every theme."""

from roomwright.generate.sizes import SIZE_SYNONYMS, SIZES
from roomwright.themes.loading import BUILT_IN_NAMES
from roomwright.words.terms import Amount, Link, Meaning, Part, Words

NONE = Amount(0)
ONLY = Amount(1000)
DRAW_IT = "Draw them on a sheet and grow round it."

ENGLISH: dict[Words, Meaning] = {}


def _add(part: Part, value: object, phrases: str, plurals: str = "") -> None:
    """Phrases are parted by commas, and spelled as `tokens` leaves them: with no apostrophes."""
    for plural, listed in ((False, phrases), (True, plurals)):
        meaning = Meaning(part, value, plural)
        for phrase in filter(None, listed.split(",")):
            ENGLISH[tuple(phrase.split())] = meaning


def _nouns(part: Part, value: object, phrases: str) -> None:
    """Nouns whose plurals end in a plain s."""
    _add(part, value, phrases, phrases.replace(",", "s,") + "s")


_add(Part.ARTICLE, None, "a, an, another, a single, single, a lone, lone")
_add(Part.DEFINITE, None, "the, this, these, those, its")
_add(Part.NO, None, "no, not, none, without, never, neither, dont, doesnt, shouldnt, mustnt")
_add(Part.NO, None, "isnt, arent, avoid, skip, omit, exclude, ignore, remove, leave out, free of")
_add(Part.NO, None, "sans, minus, off, get rid of, nothing")
_add(Part.MINE, None, "my, our, my own, our own, stored, saved, drawn, hand drawn, handmade")

_add(Part.AMOUNT, Amount(0.25), "very few, very little, hardly any, barely any, almost no, minimal")
_add(Part.AMOUNT, Amount(0.25), "rare, scarce, far fewer, much less, a lot less, a lot fewer")
_add(Part.AMOUNT, Amount(0.5), "few, fewer, less, sparse, light on, low on, easy on, go easy on")
_add(Part.AMOUNT, Amount(0.5), "a bit of, a touch of, occasional, the odd, half as many, low")
_add(Part.AMOUNT, Amount(0.5, 3), "a few, a handful, only a few")
_add(Part.AMOUNT, Amount(1, 2), "some, multiple, normal, usual, the usual")
_add(Part.AMOUNT, Amount(1, 4), "several")
_add(Part.AMOUNT, Amount(1.5), "more, extra, additional")
_add(Part.AMOUNT, Amount(2), "twice as many, twice as much, twice the, double, double the")
_add(Part.AMOUNT, Amount(2, 3), "many, much, lots, a lot, plenty, loads, tons, a ton, heaps")
_add(Part.AMOUNT, Amount(2, 3), "numerous, a bunch, full of, filled with, packed with, heavy on")
_add(Part.AMOUNT, Amount(2, 3), "crawling with, riddled with, teeming with, swarming with, dozens")
_add(Part.AMOUNT, Amount(2, 3), "hordes, a horde, quite a few")
_add(Part.AMOUNT, Amount(10), "mostly, mainly, chiefly")
_add(Part.AMOUNT, ONLY, "only, nothing but, all, every")
_add(Part.AFTERWORD, NONE, "free")
_add(Part.AFTERWORD, Amount(2, 3), "galore, everywhere, aplenty, heavy, infested, ridden, filled")

_add(Part.BOUND, 0, "at least, no fewer than, no less than, minimum, min")
_add(Part.BOUND, 1, "more than, over")
_add(Part.BOUND, 0, "at most, up to, no more than, not more than, maximum, max")
_add(Part.BOUND, -1, "fewer than, less than, under")

for _word in (*SIZES, *SIZE_SYNONYMS):
    _add(Part.SIZE, SIZE_SYNONYMS.get(_word, _word), _word)
_add(Part.SIZE, "small", "little, smaller, smallish, mini, compact, cramped, cosy, cozy, quick")
_add(Part.SIZE, "medium", "average, mid, midsize, midsized, middling, moderate, normal size")
_add(Part.SIZE, "medium", "normal sized, not too big, not too large, not too small")
_add(Part.SIZE, "large", "larger, largish, spacious, roomy, grand, great")
_add(Part.SIZE, "big", "bigger, sprawling, extra large")
_add(Part.SIZE, "giant", "enormous, gigantic, massive, vast, immense, colossal, mega")

_add(Part.TRAIT, ("tall", True), "tall, taller, high, lofty, vaulted, high ceilinged")
_add(Part.TRAIT, ("tall", False), "low ceiling, low ceilings, low ceilinged")
_add(Part.TRAIT, ("flooded", True), "flooded, wet, watery, waterlogged, submerged, damp")
_add(Part.TRAIT, ("flooded", False), "dry, waterless")
_add(Part.TRAIT, ("locked", True), "locked, locked up, locked away, lock the, under lock and key")
_add(Part.TRAIT, ("locked", False), "unlocked")
_add(Part.TRAIT, ("role", "secret"), "secret, hidden, concealed")
_add(Part.TRAIT, ("shape", "rectangle"), "rectangle, rectangular, square, oblong")
_add(Part.TRAIT, ("shape", "l"), "l shaped, l shape, l")
_add(Part.TRAIT, ("shape", "cross"), "cross, cruciform, plus shaped")
_add(Part.TRAIT, ("shape", "round"), "round, circular, circle, oval, rounded")
_add(Part.TRAIT, ("shape", "octagon"), "octagon, octagonal, eight sided")
_add(Part.TRAIT, ("shape", "pillared"), "pillared, pillars, columns, columned, colonnaded")
_add(Part.TRAIT, ("shape", "cave"), "cave like, cavelike, cave shaped, cavernous, natural")

_add(Part.MOOD, {"light": 0.25}, "dark, dim, gloomy, dimly lit, poorly lit")
_add(Part.MOOD, {"light": 0}, "unlit, pitch black, pitch dark")
_add(Part.MOOD, {"light": 2}, "bright, well lit, brightly lit")
_add(Part.MOOD, {"monster": 0.5, "trap": 0.5}, "easy, easier, gentle, quiet")
_add(Part.MOOD, {"monster": 1.5, "trap": 1.5}, "hard, harder, difficult, dangerous, tough")
_add(Part.MOOD, {"monster": 2, "trap": 2}, "deadly, brutal")
_add(Part.MOOD, {"monster": 0, "trap": 0}, "peaceful, safe")
_add(Part.MOOD, {"monster": 0}, "deserted, uninhabited")
_add(Part.MOOD, {"monster": 0, "item": 0, "trap": 0, "prop": 0}, "empty, bare, unstocked")
_add(Part.MOOD, {"item": 2}, "rich, well stocked")
_add(Part.MOOD, {"trap": 2}, "trapped, booby trapped")
_add(Part.MOOD, {"prop": 2}, "cluttered")
_add(Part.MOOD, {"step": 0}, "flat, all on one level, on one level")
_add(Part.MOOD, {"loop": 0}, "linear")
_add(Part.MOOD, {"loop": 2}, "loopy, non linear, nonlinear, interconnected, maze like, mazelike")

_nouns(Part.ROOM, None, "room, chamber, area, space")
_nouns(Part.ROOM, "cave", "cave, cavern")
_nouns(Part.FLOOR, None, "floor, level, dungeon, map, layout, complex, storey")
_add(Part.FLOOR, None, "theme, themed, style, setting, floor plan, floorplan, place")
_add(Part.PRONOUN, None, "it", "them, they, ones, both, each, other, others, rest, of which")
for _theme, _names in list(BUILT_IN_NAMES.items())[:2]:
    _add(Part.THEME, _theme, ",".join(_names).replace("-", " "))
_add(Part.THEME, "crypt", "", "crypts")

_add(Part.ROLE, "boss", "boss, final boss, big bad, boss fight, boss monster", "bosses")
_nouns(Part.ROLE, "treasure", "treasure room, treasure chamber, loot room, hoard, treasure hoard")
_add(Part.ROLE, "secret", "", "secrets")
_nouns(Part.ROLE, "entrance", "entrance, entry, start, starting room")
_add(Part.ROLE, "entrance", "way in", "ways in")
_add(Part.ROLE, "exit", "exit, way out, way down, stairs down", "exits, ways out, ways down")
_nouns(Part.ROLE, "key", "key, keycard, key card")

_nouns(Part.STUFF, "monster", "monster, creature, foe, mob, encounter, fight")
_add(Part.STUFF, "monster", "enemy, combat", "enemies, baddies")
_add(Part.STUFF, "item", "item, loot, gear", "items, pickups, supplies, goodies")
_add(Part.STUFF, "treasure", "treasure", "treasures")
_nouns(Part.STUFF, "trap", "trap, hazard, booby trap, pit trap")
_add(Part.STUFF, "prop", "prop, furniture, clutter, decor, scenery", "props, decorations")
_add(Part.STUFF, "light", "light, lighting", "lights, lamps, torches")
_add(Part.STUFF, "water", "water, flooding, puddle", "pools, puddles")
_nouns(Part.STUFF, "pit", "pit, chasm, hole")
_nouns(Part.STUFF, "door", "door, doorway, gate")
_nouns(Part.STUFF, "loop", "loop, cycle, shortcut, circuit")
_nouns(Part.STUFF, "lock", "lock")
_add(Part.STUFF, "lock", "lock and key, key and lock", "locks and keys, keys and locks")
_add(Part.STUFF, "step", "elevation, verticality", "steps, stairs, heights, height changes")
_add(Part.STUFF, "step", "", "changes of level, level changes, changes in height, slopes")
_nouns(Part.STUFF, "passage", "corridor, passage, passageway, hallway, tunnel")

_nouns(Part.BEYOND, "lifts join the sheets of a split floor. Use --split.", "lift, elevator")
_nouns(Part.BEYOND, "dead ends come from the layout. Ask for more or fewer loops.", "dead end")

_add(Part.LINK, Link.STOP, ". , ; , ! , ?")
ENGLISH["\n",] = Meaning(Part.LINK, Link.STOP)
ENGLISH[",",] = Meaning(Part.LINK, Link.COMMA)
_add(Part.LINK, Link.COMMA, "-, ), [, ], \u2022, |, then")
_add(Part.LINK, Link.COLON, ":, =")
_add(Part.LINK, Link.AND, "and, &, +, plus, as well as, along with, also, including")
_add(Part.LINK, Link.OR, "or, nor, /")
_add(Part.LINK, Link.BUT, "but, except, apart from, other than, though")
_add(Part.LINK, Link.WITH, "with, w /, has, having, containing, contains, holding, holds, for, as")
_add(Part.LINK, Link.WITH, "featuring, guarded by")
_add(Part.LINK, Link.IN, "in, inside, within")
_add(Part.LINK, Link.IS, "is, are, be, being, (")
_add(Part.LINK, Link.BEHIND, "behind, beyond, past, through")
_add(Part.LINK, Link.BEFORE, "before, to, on, guarding, in front of, leading to")

_add(
    Part.UNKNOWN,
    f"Words cannot place rooms. {DRAW_IT}",
    "next to, near, beside, adjacent to, close to, far from, opposite, connected to, north, "
    "south, east, west, middle, centre, center, corner, at the end",
)
_add(
    Part.FILLER,
    None,
    "i, id, im, we, wed, me, us, you, please, thanks, thank you, want, wants, need, needs, "
    "like, would, could, can, should, must, will, do, does, make, make it, give, get, grow, "
    "generate, create, build, design, add, put, include, have, use, using, used, reuse, let, "
    "lets, keep, keep it, there, there is, there are, there be, there should be, there must be, "
    "theres, that, which, where, whose, of, by, at, from, any, very, really, quite, fairly, "
    "pretty, rather, too, so, just, exactly, precisely, about, around, roughly, approximately, "
    "approx, ~, between, maybe, perhaps, somewhere, something, at all, in all, in total, total, "
    "altogether, or so, as well, size, sized, shape, shaped, ceiling, ceilings, squares, tiles, "
    "set, new, random, nice, good, separate, different, dont forget, do not forget, if "
    "possible, where possible, made, type, thats, yes, ill, heres",
)

# What stands for the user's rooms all by itself.
_add(Part.STORE, None, "use the store, from the store, use my store, from my store, templates")
_add(Part.STORE, None, "rooms from the store, rooms from my store, rooms in the store")
_add(Part.STORE, None, "rooms i drew, rooms i made, rooms ive drawn, rooms i have drawn, drawings")

# After another kind these add nothing: "a vat hall" is one VAT.
ROOMY = frozenset(("hall", "halls", "bay", "bays", "vault", "vaults", "closet", "closets"))
