// Changes to a sheet. Each takes squares on the canvas and gives a new version that shares every
// untouched row with the old one, or the old one itself if nothing changed.

import {
  boxRound,
  cells,
  charAt,
  isDoor,
  isOpen,
  keyOf,
  LAYERS,
  moved,
  ROCK,
  SIDES,
  samePlace,
  USUAL,
  widthOf,
} from "./squares.js";

/** @import { Box, Layer, Note, Point, Sheet, Thing, Version } from "../types.js" */

/** An edit that cannot be made. Its message is for the person drawing. */
export class Refusal extends Error {}

/** @param {Version} version @param {Partial<Sheet>} fields @returns {Version} */
export const withFields = (version, fields) => ({
  ...version,
  sheet: { ...version.sheet, ...fields },
});

/**
 * Grow the sheet until it takes in a box.
 * @param {Version} version @param {Box} box @param {number} longest the limit on a side
 * @returns {Version}
 */
export function makeRoom(version, box, longest) {
  const { sheet } = version;
  const blank = !sheet.squares.length && !sheet.generator && !sheet.skin;
  const [left, top] = blank ? [box.x, box.y] : [version.left, version.top];
  const [dx, dy] = [Math.max(0, left - box.x), Math.max(0, top - box.y)];
  const [oldWidth, oldHeight] = [widthOf(sheet), sheet.squares.length];
  const width = Math.max(oldWidth, box.x + box.width - left) + dx;
  const height = Math.max(oldHeight, box.y + box.height - top) + dy;
  if (width === oldWidth && height === oldHeight) return version;
  if (width > Math.max(oldWidth, longest) || height > Math.max(oldHeight, longest)) {
    throw new Refusal(`A sheet here is at most ${longest} squares a side. Start another sheet.`);
  }
  // A floor's rooms and a Tiled map's art have positions that would no longer match the squares.
  if ((dx || dy) && (sheet.generator || sheet.skin)) {
    throw new Refusal("This sheet can be extended only to the right and downward.");
  }
  const grown = { ...sheet };
  for (const layer of LAYERS) {
    const rows = sheet[layer]?.map((row) => row && ROCK.repeat(dx) + row);
    if (rows) grown[layer] = [...Array(dy).fill(""), ...rows];
  }
  grown.squares = Array.from({ length: height }, (_, y) => {
    const row = grown.squares[y] ?? "";
    return row + ROCK.repeat(width - cells(row).length);
  });
  if (dx || dy) {
    grown.things = sheet.things?.map((thing) => moved(thing, dx, dy));
    grown.notes = sheet.notes?.map((note) => moved(note, dx, dy));
  }
  return { sheet: grown, left: left - dx, top: top - dy };
}

/**
 * Set squares of one layer. Those off the sheet are left out: `makeRoom` comes first.
 * @template {Point} P
 * @param {Version} version @param {Layer} layer @param {P[]} points
 * @param {(point: P) => string} charFor
 */
export function write(version, layer, points, charFor) {
  const { sheet, left, top } = version;
  const [width, before] = [widthOf(sheet), sheet[layer] ?? []];
  /** @type {Map<number, string[]>} */
  const touched = new Map();
  for (const point of points) {
    const [x, y] = [point.x - left, point.y - top];
    if (x < 0 || y < 0 || x >= width || y >= sheet.squares.length) continue;
    let row = touched.get(y);
    if (!row) {
      row = Array.from(before[y] ?? "");
      touched.set(y, row);
    }
    const char = charFor(point);
    if (char === (row[x] ?? ROCK)) continue;
    while (row.length < x) row.push(ROCK);
    row[x] = char;
  }
  const rows = [...before];
  let changed = false;
  for (const [y, row] of touched) {
    const text = row.join("");
    if (text === (before[y] ?? "")) continue;
    while (rows.length < y) rows.push("");
    rows[y] = text;
    changed = true;
  }
  return changed ? withFields(version, { [layer]: rows }) : version;
}

/**
 * @param {Version} version @param {Point[]} points @param {{layer: Layer, char: string}} ink
 * @param {number} longest
 */
export function paint(version, points, { layer, char }, longest) {
  if (!points.length) return version;
  if (layer === "squares") {
    return write(makeRoom(version, boxRound(points), longest), layer, points, () => char);
  }
  const drawn = points.filter((point) => charAt(version, "squares", point) !== ROCK);
  return write(version, layer, drawn, () => char);
}

/**
 * `paint` for a whole box, a row at a time, since a dragged box may hold a million squares.
 * @param {Version} version @param {Box} box @param {{layer: Layer, char: string}} ink
 * @param {number} longest
 */
export function paintBox(version, box, { layer, char }, longest) {
  const ready = layer === "squares" ? makeRoom(version, box, longest) : version;
  const { x, y, width, height } = toSheet(ready, box);
  const before = ready.sheet[layer] ?? [];
  const rows = ready.sheet.squares.map((tiles, index) => {
    const [row, west] = [before[index] ?? "", Math.max(0, x)];
    if (index < y || index >= y + height || x + width <= 0) return row;
    if (layer === "squares") {
      const gap = ROCK.repeat(Math.max(0, west - cells(row).length));
      return `${part(row, 0, west)}${gap}${char.repeat(width)}${part(row, west + width)}`;
    }
    const under = part(tiles, west, x + width);
    if (!under.trim()) return row;
    const digits = under.replace(/[^ ]/gu, char);
    return row.slice(0, west).padEnd(west) + digits + row.slice(west + digits.length);
  });
  const same = rows.every((row, index) => row === (before[index] ?? ""));
  return same ? ready : withFields(ready, { [layer]: rows });
}

/** @param {string} row @param {number} from @param {number} [to] in squares */
function part(row, from, to) {
  const squares = cells(row).slice(from, to);
  return typeof squares === "string" ? squares : squares.join("");
}

/** Remove the things and notes on some squares. @param {Version} version @param {Point[]} points */
export function sweep(version, points) {
  const swept = new Set(points.map((at) => keyOf(toSheet(version, at))));
  let result = version;
  for (const list of /** @type {const} */ (["things", "notes"])) {
    const parts = version.sheet[list] ?? [];
    const rest = parts.filter((at) => !swept.has(keyOf(at)));
    if (rest.length < parts.length) result = withFields(result, { [list]: rest });
  }
  return result;
}

/** Turn squares back to rock. @param {Version} version @param {Point[]} points */
export const erase = (version, points) =>
  LAYERS.reduce((now, layer) => write(now, layer, points, () => ROCK), sweep(version, points));

/**
 * The squares that a fill covers. Levels spread over open squares and stop at doors.
 * @param {Version} version @param {Layer} layer @param {Point} start
 */
export function floodFrom(version, layer, start) {
  const { sheet, left, top } = version;
  const [width, height] = [widthOf(sheet), sheet.squares.length];
  const onSheet = (/** @type {Point} */ { x, y }) =>
    x >= left && y >= top && x < left + width && y < top + height;
  const index = (/** @type {Point} */ { x, y }) => (y - top) * width + x - left;
  const valueAt = (/** @type {Point} */ at) => {
    const char = charAt(version, layer, at);
    return layer === "squares" ? char : char.toLowerCase().replace(ROCK, USUAL[layer]);
  };
  const target = valueAt(start);
  const seen = new Uint8Array(width * height);
  if (layer !== "squares") {
    for (const door of sheet.things?.filter(isDoor) ?? []) seen[door.y * width + door.x] = 1;
  }
  const points = [];
  for (const waiting = [start]; waiting.length; ) {
    const at = /** @type {Point} */ (waiting.pop());
    if (!onSheet(at)) {
      if (layer !== "squares" || target !== ROCK) continue;
      throw new Refusal("That area is open to the outside. Draw round it first, then fill it.");
    }
    if (seen[index(at)] || valueAt(at) !== target) continue;
    if (layer !== "squares" && !isOpen(sheet, charAt(version, "squares", at))) continue;
    seen[index(at)] = 1;
    points.push(at);
    for (const [dx, dy] of SIDES) waiting.push({ x: at.x + dx, y: at.y + dy });
  }
  return points;
}

/** @template {Point} T @param {Version} version @param {T} part @returns {T} as the file holds it */
export const toSheet = (version, part) => moved(part, -version.left, -version.top);

/** @param {Version} version @param {Point} at */
export const thingsAt = (version, at) =>
  (version.sheet.things ?? []).filter((thing) => samePlace(thing, toSheet(version, at)));

/** @param {Version} version @param {Point} at */
export const noteAt = (version, at) =>
  version.sheet.notes?.find((note) => samePlace(note, toSheet(version, at)));

/**
 * Add, replace or remove a thing or a note, keeping its place in the file.
 * @template {Thing | Note} T
 * @param {Version} version @param {"things" | "notes"} list
 * @param {T | undefined} old @param {T | undefined} fresh in the sheet's own coordinates
 */
export function swap(version, list, old, fresh) {
  const parts = /** @type {T[]} */ ([...(version.sheet[list] ?? [])]);
  const index = old ? parts.indexOf(old) : -1;
  parts.splice(index < 0 ? parts.length : index, 1, ...(fresh ? [fresh] : []));
  return withFields(version, { [list]: parts });
}

/** A name for a new pair of lifts that none of these things has. @param {Thing[]} things */
export function freeLink(things) {
  const taken = new Set(things.map((thing) => thing.link));
  let number = 1;
  while (taken.has(`lift ${number}`)) number++;
  return `lift ${number}`;
}
