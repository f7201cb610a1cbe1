// What things look like, by the words in their names. draw/looks.py makes the same choices from the
// same table, gives the reasons for them, and is held to these by a test.

import TABLE from "./looks.json" with { type: "json" };

/** @typedef {string | number} Label */
/** @typedef {"prop" | "light" | "door" | "monster" | "item" | "tile" | "glow" | "theme"} Section */

const DESCRIBING = new Set(["of", "with", "in", "on", "for", "and"]);
const SHORTEST_ENDING = 5;
const LOCKS = new Map(Object.entries(TABLE.locks));
const TILES = new Map(Object.entries(TABLE.tileColours));
/** @type {Map<Section, Map<string, string>>} */
const sections = new Map();

/** @param {string} name @returns {string[]} */
const wordsOf = (name) => name.toLowerCase().match(/[a-z]+/g) ?? [];

/** @param {string} name */
const hash = (name) =>
  Array.from(name).reduce((value, char) => (value * 31 + (char.codePointAt(0) ?? 0)) % 65521, 0);

/** @param {Section} section */
function looksByWord(section) {
  const looks =
    sections.get(section) ??
    new Map(
      Object.entries(TABLE[section]).flatMap(([look, words]) =>
        words.split(" ").map((word) => [word, look]),
      ),
    );
  sections.set(section, looks);
  return looks;
}

/**
 * The look that a name asks for in a section of the table.
 * @param {Section} section @param {string | null | undefined} name
 */
export function lookOf(section, name) {
  const [words, looks] = [wordsOf(name ?? ""), looksByWord(section)];
  const cut = words.findIndex((word, at) => at > 0 && DESCRIBING.has(word));
  const [places, head] = [[...words.keys()], cut < 0 ? words.length : cut];
  const order = [...places.slice(0, head).reverse(), ...places.slice(head).reverse()];
  for (const at of order) {
    for (const phrase of [words.slice(Math.max(0, at - 1), at + 1).join("_"), words[at]]) {
      for (const form of [phrase, phrase.replace(/s$/, ""), phrase.replace(/es$/, "")]) {
        if (looks.has(form)) return looks.get(form) ?? null;
      }
    }
  }
  for (const at of order) {
    const word = words[at].replace(/s$/, "");
    for (let size = Math.min(12, word.length - 1); size >= SHORTEST_ENDING; size--) {
      if (looks.has(word.slice(-size))) return looks.get(word.slice(-size)) ?? null;
    }
  }
  return null;
}

const KNOWN_TYPES = new Set(
  "door cover key switch entrance exit lift monster item trap".split(" "),
);

/**
 * The furniture that a thing's name asks for. A type of the user's own counts as a name.
 * @param {{type: string, name?: string | null}} thing
 */
export function furnitureOf({ type, name }) {
  if (type === "prop" || type === "light") return lookOf(type, name);
  return KNOWN_TYPES.has(type) ? null : (lookOf("prop", name) ?? lookOf("prop", type));
}

/** The colour of a sheet's own tile. @param {string} name */
export function tileColour(name) {
  const spare = TABLE.spareTiles;
  return TILES.get(lookOf("tile", name) ?? "") ?? spare[hash(name) % spare.length];
}

/**
 * A colour for each lock: the one that its name holds, else one that no other lock has.
 * @param {Label[]} names
 */
export function coloursFor(names) {
  const spare = [...LOCKS.values()].slice(0, TABLE.spareLocks);
  /** @param {Label} name */
  const key = (name) => `${name}\0${typeof name}`;
  const locks = [...new Set(names)].sort((a, b) => (key(a) < key(b) ? -1 : 1));
  /** @type {Map<Label, string>} */
  const colours = new Map();
  for (const name of locks) {
    const named = LOCKS.get(wordsOf(String(name)).find((word) => LOCKS.has(word)) ?? "");
    if (named) colours.set(name, named);
  }
  const taken = new Set(colours.values());
  for (const name of locks.filter((each) => !colours.has(each))) {
    const start = hash(String(name)) % spare.length;
    const choices = [...spare.slice(start), ...spare.slice(0, start)];
    const colour = choices.find((each) => !taken.has(each)) ?? choices[0];
    colours.set(name, colour);
    taken.add(colour);
  }
  return colours;
}

/**
 * The colour that each lock among some things shares with its keys.
 * @param {{lock?: Label | null, opens?: Label | null}[]} things
 */
export const lockColours = (things) =>
  coloursFor(things.flatMap((thing) => thing.lock ?? thing.opens ?? []));
