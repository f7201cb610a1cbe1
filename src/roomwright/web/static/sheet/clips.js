// A clip is a piece lifted from a sheet, to be moved, turned or pasted on another.

import { freeLink, makeRoom, sweep, toSheet, withFields, write } from "./edits.js";
import {
  boxRound,
  charAt,
  isDoor,
  isOpen,
  keyOf,
  LAYERS,
  moved,
  ROCK,
  shapeOf,
  squaresOf,
} from "./squares.js";

/** @import { Layer, Legend, Note, Point, Room, Thing, Version } from "../types.js" */
/** @import { Piece } from "./rooms.js" */

/**
 * Positions count from the clip's own corner. `rooms` are a floor's records of the rooms in it.
 * @typedef {{width: number, height: number, squares: (Point & Record<Layer, string>)[],
 *   things: Thing[], notes: Note[], rooms: Room[], legend: Legend}} Clip
 */

/**
 * @param {Version} version @param {Piece} piece
 * @returns {{clip: Clip, corner: Point, under: Version} | null} and the sheet without it; null
 *   if nothing is drawn there
 */
export function lift(version, piece) {
  const { things = [], notes = [], rooms = [], legend = {} } = version.sheet;
  const drawn = piece.squares.filter((at) => charAt(version, "squares", at) !== ROCK);
  const places = [...drawn, ...piece.things.map((at) => moved(at, version.left, version.top))];
  if (!places.length) return null;
  const { width, height, ...corner } = boxRound(places);
  const origin = toSheet(version, corner);
  /** @template {Point} T @param {T} part */
  const within = (part) => moved(part, -origin.x, -origin.y);
  const keys = (/** @type {Point[]} */ points) =>
    new Set(points.map((at) => keyOf(toSheet(version, at))));
  const [own, shared, taken] = [keys(drawn), keys(piece.shared), new Set(piece.things)];
  const isTaken = (/** @type {Point} */ at) => own.has(keyOf(at)) && !shared.has(keyOf(at));
  const squares = drawn.map((at) => ({
    ...moved(at, -corner.x, -corner.y),
    squares: charAt(version, "squares", at),
    heights: charAt(version, "heights", at),
    ceilings: charAt(version, "ceilings", at),
  }));
  const used = new Set(squares.map((square) => square.squares));
  const clip = {
    width,
    height,
    squares,
    things: piece.things.map(within),
    notes: notes.filter(isTaken).map(within),
    rooms: rooms.filter((room) => squaresOf(room).every((at) => own.has(keyOf(at)))).map(within),
    legend: Object.fromEntries(Object.entries(legend).filter(([char]) => used.has(char))),
  };
  const left = withFields(version, {
    // A door between two rooms is the neighbour's as well.
    things: things.filter((at) => !taken.has(at) || (isDoor(at) && shared.has(keyOf(at)))),
    notes: notes.filter((note) => !isTaken(note)),
  });
  const gone = drawn.filter((at) => isTaken(toSheet(version, at)));
  const under = LAYERS.reduce((now, layer) => write(now, layer, gone, () => ROCK), left);
  return { clip, corner, under };
}

/** A clip as its paster's own, with no mark of who drafted it. @param {Clip} clip @param {Thing[]} present */
export function adopt(clip, present) {
  const things = clip.things.map(({ by, ...thing }) => thing);
  for (const link of new Set(things.flatMap((thing) => thing.link ?? []))) {
    // A lift may be pasted to join one that is alone, but a pair must not join another pair.
    const [ours, theirs] = [things, present].map((all) => all.filter((at) => at.link === link));
    if (!theirs.length || ours.length + theirs.length <= 2) continue;
    const fresh = freeLink([...present, ...things]);
    for (const thing of ours) thing.link = fresh;
  }
  return { ...clip, things, rooms: [] };
}

/**
 * The squares on which laying a clip down would lose something. Wall on wall loses nothing, and
 * nor does a door on a door.
 * @param {Version} version @param {Clip} clip @param {Point} corner
 */
export function covered(version, clip, { x, y }) {
  const { sheet, left, top } = version;
  const doors = new Set(clip.things.filter(isDoor).map((door) => keyOf(moved(door, x, y))));
  const things = (sheet.things ?? []).map((thing) => moved(thing, left, top));
  const met = new Set(things.filter((at) => isDoor(at) && doors.has(keyOf(at))).map(keyOf));
  return clip.squares
    .map((square) => moved(square, x, y))
    .filter((at) => {
      const char = charAt(version, "squares", at);
      return char !== ROCK && !met.has(keyOf(at)) && (char !== at.squares || isOpen(sheet, char));
    });
}

/**
 * Lay a clip down. Its undrawn squares let what is under them show.
 * @param {Version} version @param {Clip} clip @param {Point} corner @param {number} longest
 */
export function stamp(version, clip, { x, y }, longest) {
  const { legend, renamed } = mergeLegends(version.sheet.legend ?? {}, clip.legend);
  const squares = clip.squares.map((square) => moved(square, x, y));
  const box = { x, y, width: clip.width, height: clip.height };
  // What hangs on a wall stays there when another wall is laid on it.
  const replaced = squares.filter(
    (at) => at.squares !== charAt(version, "squares", at) || isOpen(version.sheet, at.squares),
  );
  let result = sweep(makeRoom(version, box, longest), replaced);
  for (const layer of LAYERS) {
    result = write(result, layer, squares, (square) =>
      layer === "squares" ? (renamed.get(square.squares) ?? square.squares) : square[layer],
    );
  }
  const { things = [], notes = [], rooms } = result.sheet;
  const [dx, dy] = [x - result.left, y - result.top];
  const records = new Map(clip.rooms.map((room) => [room.id, moved(room, dx, dy)]));
  /** A room that has moved no longer has its ways in where they were. @param {Room} room */
  const record = (room) => {
    const now = records.get(room.id);
    return now ? { ...now, doors: undefined } : room;
  };
  return withFields(result, {
    things: [...things, ...clip.things.map((thing) => moved(thing, dx, dy))],
    notes: [...notes, ...clip.notes.map((note) => moved(note, dx, dy))],
    ...(records.size ? { rooms: rooms?.map(record) } : {}),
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
    rooms: clip.rooms.map((room) => ({ ...room, ...shapeOf(squaresOf(room).map(place)) })),
  };
}
