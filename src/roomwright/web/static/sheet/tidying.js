// What an edit leaves behind that is no longer so: buried things, a blank margin, a room's record.

import { withFields } from "./edits.js";
import { isOpenAt } from "./rooms.js";
import { cells, charAt, drawnBox, LAYERS, moved, PIT, squaresOf, widthOf } from "./squares.js";

/** @import { Box, Point, Room, Thing, Version } from "../types.js" */

const HANG_ON_WALLS = ["switch", "light", "doorway"];
const NEED_A_FLOOR = ["door", "cover", "entrance", "exit", "lift"];

/**
 * @param {Version} before @param {Version} after
 * @returns {{version: Version, buried: Thing[]}} and the things that were taken away
 */
export function tidy(before, after) {
  if (before.sheet.squares === after.sheet.squares) return { version: after, buried: [] };
  const buried = buriedBy(before, after);
  const things = after.sheet.things?.filter((thing) => !buried.includes(thing));
  const cleared = buried.length ? withFields(after, { things }) : after;
  return { version: shrunk(before, withoutLostRooms(cleared)), buried };
}

/** Things that stood on open ground, and have had a wall painted over them. @param {Version} before @param {Version} after */
function buriedBy(before, after) {
  const [dx, dy] = [before.left - after.left, before.top - after.top];
  /** @param {Thing} thing */
  const nameOf = ({ type, name, x, y }) => `${x},${y} ${type} ${name}`;
  const walledIn = (after.sheet.things ?? []).filter((thing) => {
    // A stroke changes few rows, and a sheet may have thousands of things.
    if (!dx && after.sheet.squares[thing.y] === before.sheet.squares[thing.y - dy]) return false;
    const at = moved(thing, after.left, after.top);
    if (isOpenAt(after, at) || !isOpenAt(before, at)) return false;
    const isPit = charAt(after, "squares", at) === PIT;
    return isPit ? NEED_A_FLOOR.includes(thing.type) : !HANG_ON_WALLS.includes(thing.type);
  });
  if (!walledIn.length) return [];
  // A thing that was moved or pasted together with its wall is meant to be in it, and stays.
  const stood = new Set(before.sheet.things?.map((thing) => nameOf(moved(thing, dx, dy))));
  return walledIn.filter((thing) => stood.has(nameOf(thing)));
}

/** A floor lists its rooms, and a room with nothing left to stand on is none. @param {Version} version */
function withoutLostRooms(version) {
  const { sheet, left, top } = version;
  if (!sheet.generator) return version;
  const isThere = (/** @type {Point} */ at) => isOpenAt(version, moved(at, left, top));
  const lost = (sheet.rooms ?? []).filter((room) => !squaresOf(room).some(isThere));
  const sealed = sheet.sealed?.filter(([x, y]) => isThere({ x, y }));
  return withFields(withoutRooms(version, lost), { sealed });
}

/** Strike rooms from a floor's lists. @param {Version} version @param {Room[]} lost */
function withoutRooms(version, lost) {
  if (!lost.length) return version;
  const ids = new Set(lost.map((room) => room.id));
  const { rooms = [], links } = version.sheet;
  return withFields(version, {
    rooms: rooms
      .filter((room) => !ids.has(room.id))
      .map((room) => ({
        ...room,
        doors: room.doors?.map((door) => ({ ...door, to: door.to?.filter((id) => !ids.has(id)) })),
      })),
    links: links?.filter(({ a, b }) => !ids.has(a) && !ids.has(b)),
  });
}

/** When the drawing draws in from an edge, so does the sheet. @param {Version} before @param {Version} after */
function shrunk(before, after) {
  const [old, drawn] = [drawnBox(before), drawnBox(after)];
  const extent = { width: widthOf(before.sheet), height: before.sheet.squares.length };
  // A margin that the sheet came with is its author's, for as long as the drawing only grows.
  const hadMargin = !old || old.width < extent.width || old.height < extent.height;
  if (hadMargin && (!old || (drawn && covers(drawn, old)))) return after;
  const { sheet, left, top } = after;
  // What holds positions of its own must stay on the sheet, and in its place.
  const parts = [...(sheet.things ?? []), ...(sheet.notes ?? [])];
  const boxes = [
    ...(drawn ? [moved(drawn, -left, -top)] : []),
    ...parts.map(({ x, y }) => ({ x, y, width: 1, height: 1 })),
    ...(sheet.rooms ?? []),
  ];
  const isAnchored = Boolean(sheet.generator || sheet.skin || !boxes.length);
  let [west, north, east, south] = isAnchored ? [0, 0, 0, 0] : [Infinity, Infinity, 0, 0];
  for (const { x, y, width, height } of boxes) {
    [west, north] = [Math.min(west, x), Math.min(north, y)];
    [east, south] = [Math.max(east, x + width), Math.max(south, y + height)];
  }
  if (!west && !north && east >= widthOf(sheet) && south >= sheet.squares.length) return after;
  const cut = { ...sheet };
  for (const layer of /** @type {const} */ ([...LAYERS, "pinned"])) {
    const rows = sheet[layer]?.slice(north, south);
    if (rows) cut[layer] = rows.map((row) => [...cells(row).slice(west, east)].join(""));
  }
  if (west || north) {
    cut.things = sheet.things?.map((thing) => moved(thing, -west, -north));
    cut.notes = sheet.notes?.map((note) => moved(note, -west, -north));
  }
  return { sheet: cut, left: left + west, top: top + north };
}

/** @param {Box} outer @param {Box} inner */
const covers = (outer, inner) =>
  outer.x <= inner.x &&
  outer.y <= inner.y &&
  outer.x + outer.width >= inner.x + inner.width &&
  outer.y + outer.height >= inner.y + inner.height;
