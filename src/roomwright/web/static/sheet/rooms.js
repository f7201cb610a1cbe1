// Rooms as the tools need them: with their walls, and guessed at when the finder is out of reach.

import { toSheet } from "./edits.js";
import { AROUND, charAt, isDoor, isOpen, keyOf, moved, ROCK, SIDES } from "./squares.js";

/** @import { Point, Thing, Version } from "../types.js" */

/**
 * Part of a sheet. `shared` are those of its squares that a neighbour needs too, which are copied
 * and not taken away; `things` are as the file holds them.
 * @typedef {{squares: Point[], shared: Point[], things: Thing[]}} Piece
 */

/** @param {Version} version @param {Point} at */
export const isOpenAt = (version, at) => isOpen(version.sheet, charAt(version, "squares", at));

/** @param {Point} at @param {number[][]} steps */
const beside = (at, steps) => steps.map(([dx, dy]) => moved(at, dx, dy));

/** @param {Version} version */
const doorsOf = ({ sheet, left, top }) =>
  new Set(sheet.things?.filter(isDoor).map((door) => keyOf(moved(door, left, top))));

/**
 * The open squares joined to one, as far as a door or a passage narrower than `width`.
 * @param {Version} version @param {Point} start @param {number} width
 */
export function areaRound(version, start, width) {
  const doors = doorsOf(version);
  const offsets = Array.from({ length: width ** 2 }, (_, n) => [n % width, Math.floor(n / width)]);
  const isClear = (/** @type {Point} */ at) => isOpenAt(version, at) && !doors.has(keyOf(at));
  // A block of that width is slid about, and these are the places that its corner has tried.
  const tried = new Set();
  /** @type {Map<string, Point>} */
  const area = new Map();
  const waiting = offsets.map(([dx, dy]) => moved(start, -dx, -dy));
  for (let corner = waiting.pop(); corner; corner = waiting.pop()) {
    if (tried.has(keyOf(corner))) continue;
    tried.add(keyOf(corner));
    const block = beside(corner, offsets);
    if (!block.every(isClear)) continue;
    for (const at of block) area.set(keyOf(at), at);
    waiting.push(...beside(corner, SIDES));
  }
  return [...area.values()];
}

/** @param {Version} version @param {Point[]} squares @returns {Piece} */
export function pieceOf(version, squares) {
  const own = new Set(squares.map((at) => keyOf(toSheet(version, at))));
  const things = (version.sheet.things ?? []).filter((thing) => own.has(keyOf(thing)));
  return { squares, shared: [], things };
}

/**
 * A room with its walls, its doors and what hangs on its walls.
 * @param {Version} version @param {Point[]} room its own squares
 * @param {(at: Point) => boolean} isInAnother whether a square is another room's
 * @param {string[]} facings clockwise from north @returns {Piece}
 */
export function wholeRoom(version, room, isInAnother, facings) {
  const [own, doors] = [new Set(room.map(keyOf)), doorsOf(version)];
  const isOwn = (/** @type {Point} */ at) => own.has(keyOf(at));
  /** @param {number[][]} steps */
  const rim = (steps) => {
    const near = room.flatMap((at) => beside(at, steps)).filter((at) => !isOwn(at));
    return [...new Map(near.map((at) => [keyOf(at), at])).values()].filter(
      (at) => charAt(version, "squares", at) !== ROCK && !isInAnother(at),
    );
  };
  const walls = rim(AROUND).filter((at) => !isOpenAt(version, at));
  const open = rim(SIDES).filter((at) => isOpenAt(version, at));
  const [wallKeys, openKeys] = [new Set(walls.map(keyOf)), new Set(open.map(keyOf))];
  /** Whether the wall goes on to both sides, however wide the gap. @param {Point} at */
  const isGap = (at) =>
    [SIDES[1], SIDES[2]].some(([dx, dy]) =>
      [1, -1].every((way) => {
        let next = at;
        while (openKeys.has(keyOf(next))) next = moved(next, way * dx, way * dy);
        return wallKeys.has(keyOf(next));
      }),
    );
  const ways = open.filter((at) => doors.has(keyOf(at)) || isGap(at));
  const taken = new Set([...room, ...ways].map(keyOf));
  const isOutside = (/** @type {Point} */ at) => isOpenAt(version, at) && !taken.has(keyOf(at));
  const shared = [
    ...walls.filter(
      (at) => beside(at, AROUND).some(isInAnother) || beside(at, SIDES).some(isOutside),
    ),
    ...ways.filter((at) => beside(at, SIDES).some(isInAnother)),
  ];
  const sharedKeys = new Set(shared.map(keyOf));
  const { squares, things } = pieceOf(version, [...room, ...walls, ...ways]);
  /** On a shared wall, a thing is ours unless it looks the other way. @param {Thing} thing */
  const isOurs = (thing) => {
    const at = moved(thing, version.left, version.top);
    if (isDoor(thing) || !sharedKeys.has(keyOf(at))) return true;
    const faced = SIDES[facings.indexOf(thing.facing ?? "")];
    return beside(at, faced ? [faced] : SIDES).some(isOwn);
  };
  return { squares, shared, things: things.filter(isOurs) };
}
