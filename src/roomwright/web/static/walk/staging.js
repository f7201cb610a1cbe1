// Which models stand where for each thing and note of a sheet, and what light they give.

import { furnitureOf, lookOf } from "../looks.js";
/** @import {Label, Mesh, Stand, Thing} from "./types.js" */
/** @import {Look} from "./looks.js" */
/** @import {Page} from "./page.js" */
/** @import {Light, Vicinity} from "./vicinity.js" */
/** @import {Walker} from "./walker.js" */
import { FACINGS, isDoor, SIDES } from "../sheet/squares.js";
import { colourOf, hexOf } from "./colours.js";
import { figureOf, lampColour } from "./figures.js";
import { DOOR_HEIGHT, GLOWS } from "./fittings.js";
import { isLabel } from "./page.js";
import { SPAN } from "./vicinity.js";

// These bound the work of a frame on a sheet that is heaped with things.
const MOST_ON_A_SQUARE = 6;
const MOST_LIGHTS = 300;
const LAVA_GLOW = { colour: 0xff6420, radius: 2.5 };
const WALKED_OVER = new Set(["rug", "circle", "drain", "stain", "litter", "arch", "steps"]);
const CROSSED = new Set(["sewage", "deep", "lava"]);
/** What stands on a square that is seen across but not walked on. */
const BARRIERS = new Map(Object.entries({ bars: "lockedIn", glass: "pane", trees: "tree" }));

/**
 * @typedef {object} Actor
 * @property {string} model
 * @property {number} x
 * @property {number} y
 * @property {number} z
 * @property {number} yaw
 * @property {number} headroom
 * @property {number | null} tint
 * @property {import("./fittings.js").Joins} [joins]
 * @property {Thing} [opensWith] it slides by `travel` as this door opens
 * @property {number} [travel]
 * @property {"spin" | "breathe"} [motion]
 * @property {boolean} [watches] it turns to the camera, as no facing was drawn for it
 * @property {boolean} [yields] it is hidden while the camera is in its square
 */

/**
 * @param {Vicinity} vicinity
 * @param {Mesh} mesh
 * @param {Walker} walker
 * @param {Look} look
 */
export function stage(vicinity, mesh, walker, look) {
  const { page, left, top } = vicinity;
  /** @type {Actor[]} */
  const actors = [];
  /** @type {Light[]} */
  const lights = [];
  /** @type {Map<number, number>} */
  const crowds = new Map();
  /** @type {(part: {x: number, y: number}) => boolean} */
  const isShown = ({ x, y }) => {
    if (x < left || y < top || x >= left + SPAN || y >= top + SPAN) return false;
    const crowd = (crowds.get(page.index(x, y)) ?? 0) + 1;
    crowds.set(page.index(x, y), crowd);
    return crowd <= MOST_ON_A_SQUARE;
  };

  /** @type {(thing: Thing) => string | null} */
  const kindOf = (thing) => (thing.type === "door" ? "door" : furnitureOf(thing));
  /** The sides of a thing on which a like one stands. @type {(thing: Thing, facing: string) => import("./fittings.js").Joins} */
  const joinsOf = (thing, facing) => {
    const [front, left, back, right] = [0, 1, 2, 3].map((turns) => {
      const [dx, dy] = SIDES[(FACINGS.indexOf(facing) + turns) % 4];
      return page
        .thingsAt(thing.x + dx, thing.y + dy)
        .some((other) => kindOf(other) === kindOf(thing));
    });
    return { left, right, back, front };
  };

  for (const [index, thing] of page.things.entries()) {
    if (thing.type === "key" && !thing.solid && walker.used.has(thing)) continue;
    const isFirstDoor = isDoor(thing) && page.thingsAt(thing.x, thing.y).find(isDoor) === thing;
    if (!(isFirstDoor || isShown(thing))) continue;
    for (const spot of spotsOf(thing, mesh.things[index], mesh, vicinity)) {
      const joins = kindOf(thing) ? joinsOf(thing, mesh.things[index].facing) : undefined;
      actors.push(...actorsOf(thing, spot, walker).map((actor) => ({ ...actor, joins })));
      const light = lightOf(thing, look, page);
      const back = spot.isBacked && thing.type === "light" && !kindOf(thing) ? 0.3 : 0;
      const [x, z] = [spot.x - Math.sin(spot.yaw) * back, spot.z - Math.cos(spot.yaw) * back];
      if (light) lights.push({ x, z, ...light });
    }
  }
  for (const [index, note] of page.notes.entries()) {
    if (!isShown(note)) continue;
    for (const spot of spotsOf(note, mesh.notes[index], mesh, vicinity)) {
      actors.push({ ...spot, model: "note", tint: null });
    }
  }
  for (const [x, y] of vicinity.squares()) {
    const tile = page.isHollow(x, y) ? page.tileLook(x, y) : null;
    if (tile) actors.push(...tileActors(tile, x, y, page, mesh));
    if (tile === "lava" && (x + y) % 2 === 0) lights.push({ x: x + 0.5, z: y + 0.5, ...LAVA_GLOW });
  }
  /** @param {Light} light */
  const distance = ({ x, z }) => Math.hypot(x - left - SPAN / 2, z - top - SPAN / 2);
  lights.sort((one, other) => distance(one) - distance(other));
  return { actors, lights: lights.slice(0, MOST_LIGHTS) };
}

/**
 * A bridge's rails, or what stands on another of the sheet's own tiles.
 * @param {string} look @param {number} x @param {number} y @param {Page} page @param {Mesh} mesh
 * @returns {Actor[]}
 */
function tileActors(look, x, y, page, { units }) {
  const { floor, headroom } = page.heightsAt(x, y, units);
  const place = { x: x + 0.5, y: floor, z: y + 0.5, headroom, tint: null };
  const barrier = page.isOpen(x, y) ? null : BARRIERS.get(look);
  if (barrier) return [{ ...place, model: barrier, yaw: 0 }];
  if (look !== "bridge") return [];
  return SIDES.flatMap(([dx, dy], side) =>
    "~_".includes(page.tile(x + dx, y + dy)) || CROSSED.has(page.tileLook(x + dx, y + dy) ?? "")
      ? [{ ...place, model: "rail", yaw: (-side * Math.PI) / 2 }]
      : [],
  );
}

/**
 * @typedef {{x: number, y: number, z: number, yaw: number, headroom: number, isBacked: boolean,
 *   isInWall: boolean}} Spot
 */

/**
 * Where something is drawn: on its square or, if that is wall, against each open side of it.
 * @param {{x: number, y: number}} part
 * @param {Stand} stand
 * @param {Mesh} mesh
 * @param {Vicinity} vicinity
 * @returns {Spot[]}
 */
function spotsOf({ x, y }, stand, { units }, { page, left, top }) {
  if (x < left || y < top || x >= left + SPAN || y >= top + SPAN) return [];
  const headroom = (stand.top - stand.floor) / units.square;
  /** @type {(way: number, x: number, y: number, floor: number, isInWall: boolean) => Spot} */
  const spot = (way, atX, atY, floor, isInWall) => ({
    x: atX + 0.5,
    y: floor / units.square,
    z: atY + 0.5,
    yaw: ((2 - way) * Math.PI) / 2,
    headroom,
    isBacked: !page.isHollow(atX - SIDES[way][0], atY - SIDES[way][1]),
    isInWall,
  });
  if (page.isHollow(x, y)) return [spot(FACINGS.indexOf(stand.facing), x, y, stand.floor, false)];
  return SIDES.flatMap(([dx, dy], way) =>
    page.isOpen(x + dx, y + dy)
      ? [spot(way, x + dx, y + dy, page.level(x + dx, y + dy) * units.level, true)]
      : [],
  );
}

/**
 * @param {Thing} thing
 * @param {Spot} spot
 * @param {Walker} walker
 * @returns {Actor[]}
 */
function actorsOf(thing, spot, walker) {
  const label = [thing.opens, thing.lock].find(isLabel);
  /** @param {Label} name */
  const tintOf = (name) => hexOf(walker.page.lockColour(name));
  const base = { ...spot, tint: label === undefined ? null : tintOf(label) };
  const lock = { ...base, tint: isLabel(thing.lock) ? tintOf(thing.lock) : null };
  /** @type {(distance: number) => {x: number, z: number}} */
  const backBy = (distance) => ({
    x: spot.x - Math.sin(spot.yaw) * distance,
    z: spot.z - Math.cos(spot.yaw) * distance,
  });
  const inPlace = { ...base, ...backBy(spot.isInWall ? 0.42 : 0) };
  if (thing.type === "cover") {
    const travel = -spot.headroom - 0.01;
    return spot.isInWall ? [] : [{ ...base, model: "cover", opensWith: thing, travel }];
  }
  if (thing.type === "door") {
    const door = { ...lock, ...backBy(spot.isInWall ? 0.5 : 0) };
    const sliding = { ...door, opensWith: thing, travel: DOOR_HEIGHT };
    const padlock =
      isLabel(thing.lock) && !thing.shortcut ? [{ ...sliding, model: "padlock" }] : [];
    return [
      { ...door, model: "frame" },
      { ...sliding, model: thing.shortcut || lookOf("door", thing.name) ? "portcullis" : "leaf" },
      ...padlock,
    ];
  }
  /** @type {Actor[]} */
  const actors = walker.isLocked(thing) && !spot.isInWall ? [{ ...lock, model: "lockedIn" }] : [];
  if (thing.type === "switch") {
    const mount = { ...base, ...backBy(spot.isBacked ? 0 : -0.5), yields: !spot.isBacked };
    actors.push({ ...mount, model: walker.used.has(thing) ? "switchOn" : "switchOff" });
    if (!spot.isBacked) actors.push({ ...mount, model: "post" });
  } else if (thing.type === "light") {
    const standing = spot.isInWall ? null : furnitureOf(thing);
    const model = standing ?? (spot.isBacked ? "sconce" : "lamp");
    actors.push({ ...base, model, tint: lampColour(thing), yields: Boolean(standing) });
  } else if (thing.type === "key") {
    actors.push({ ...inPlace, model: "key", motion: "spin" });
  } else if (["entrance", "exit", "lift", "trap"].includes(thing.type)) {
    actors.push({ ...inPlace, model: thing.type, yields: thing.type === "exit" });
  } else {
    const tint = base.tint ?? (furnitureOf(thing) ? null : colourOf(thing.name ?? thing.type));
    const motion = thing.type === "monster" ? "breathe" : undefined;
    const [watches, yields] = [
      thing.type === "monster" && !thing.facing,
      !spot.isInWall && !WALKED_OVER.has(figureOf(thing)),
    ];
    actors.push({ ...inPlace, model: figureOf(thing), tint, motion, watches, yields });
  }
  return actors;
}

/**
 * @param {Thing} thing
 * @param {Look} look
 * @param {Page} page
 */
function lightOf(thing, look, page) {
  const { type, opens } = thing;
  if (type === "light") return { colour: lampColour(thing) ?? look.lamp, radius: 5.5 };
  if (type === "exit") return { colour: GLOWS.exit, radius: 3 };
  if (type === "lift" || type === "entrance") return { colour: GLOWS[type], radius: 1.8 };
  return type === "key" && isLabel(opens)
    ? { colour: hexOf(page.lockColour(opens)), radius: 1.8 }
    : null;
}
