// A clip is a piece lifted from a sheet, to be moved, turned or pasted on another.

import { makeRoom, sweep, toSheet, withFields, write } from "./edits.js";
import { charAt, holds, LAYERS, moved, ROCK, squaresOf } from "./squares.js";

/** @import { Box, Layer, Legend, Note, Point, Thing, Version } from "../types.js" */

/**
 * Positions count from the clip's own corner.
 * @typedef {{width: number, height: number, squares: (Point & Record<Layer, string>)[],
 *   things: Thing[], notes: Note[], legend: Legend}} Clip
 */

/** @param {Version} version @param {Box} box @returns {Clip} */
export function lift(version, box) {
  const { things = [], notes = [], legend = {} } = version.sheet;
  const onSheet = toSheet(version, box);
  /** @template {Point} T @param {T[]} parts */
  const within = (parts) =>
    parts.filter((part) => holds(onSheet, part)).map((part) => moved(part, -onSheet.x, -onSheet.y));
  const squares = squaresOf(box)
    .filter((at) => charAt(version, "squares", at) !== ROCK)
    .map((at) => ({
      ...moved(at, -box.x, -box.y),
      squares: charAt(version, "squares", at),
      heights: charAt(version, "heights", at),
      ceilings: charAt(version, "ceilings", at),
    }));
  const used = new Set(squares.map((square) => square.squares));
  return {
    width: box.width,
    height: box.height,
    squares,
    things: within(things),
    notes: within(notes),
    legend: Object.fromEntries(Object.entries(legend).filter(([char]) => used.has(char))),
  };
}

/**
 * Lay a clip down. Its undrawn squares let what is under them show.
 * @param {Version} version @param {Clip} clip @param {Point} corner @param {number} longest
 */
export function stamp(version, clip, { x, y }, longest) {
  const { legend, renamed } = mergeLegends(version.sheet.legend ?? {}, clip.legend);
  const squares = clip.squares.map((square) => moved(square, x, y));
  const box = { x, y, width: clip.width, height: clip.height };
  let result = sweep(makeRoom(version, box, longest), squares);
  for (const layer of LAYERS) {
    result = write(result, layer, squares, (square) =>
      layer === "squares" ? (renamed.get(square.squares) ?? square.squares) : square[layer],
    );
  }
  const { things = [], notes = [] } = result.sheet;
  const [dx, dy] = [x - result.left, y - result.top];
  return withFields(result, {
    things: [...things, ...clip.things.map((thing) => moved(thing, dx, dy))],
    notes: [...notes, ...clip.notes.map((note) => moved(note, dx, dy))],
    ...(renamed.size ? { legend } : {}),
  });
}

/** A pasted tile whose character means something else here takes a free one. @param {Legend} ours @param {Legend} theirs */
function mergeLegends(ours, theirs) {
  const legend = { ...ours };
  /** @type {Map<string, string>} */
  const renamed = new Map();
  for (const [char, tile] of Object.entries(theirs)) {
    const fits = (/** @type {string} */ other) =>
      !legend[other] || JSON.stringify(legend[other]) === JSON.stringify(tile);
    let chosen = char;
    for (let code = 0xc0; !fits(chosen); code++) chosen = String.fromCodePoint(code);
    legend[chosen] = tile;
    renamed.set(char, chosen);
  }
  return { legend, renamed };
}

/**
 * @param {Clip} clip @param {"turn" | "mirror"} how a quarter turn clockwise, or left to right
 * @param {string[]} facings clockwise from north @returns {Clip}
 */
export function reorient(clip, how, facings) {
  const { width, height } = clip;
  const turning = how === "turn";
  /** @template {Point} T @param {T} part @returns {T} */
  const place = (part) =>
    turning ? { ...part, x: height - 1 - part.y, y: part.x } : { ...part, x: width - 1 - part.x };
  /** @param {Thing} thing */
  const face = (thing) => {
    const index = facings.indexOf(thing.facing ?? "");
    return index < 0 ? thing : { ...thing, facing: facings[(turning ? index + 1 : 4 - index) % 4] };
  };
  return {
    ...clip,
    ...(turning ? { width: height, height: width } : {}),
    squares: clip.squares.map(place),
    things: clip.things.map(place).map(face),
    notes: clip.notes.map(place),
  };
}
