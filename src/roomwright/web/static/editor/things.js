// The thing tool: a tap places a thing or opens the one that is there, and a drag moves it.

import { freeLink, makeRoom, paint, swap, thingsAt, toSheet } from "../sheet/edits.js";
import { images } from "../sheet/mirrors.js";
import { isOpenAt } from "../sheet/rooms.js";
import { boxRound, charAt, FLOOR, isDoor, moved, PIT, ROCK, SIDES } from "../sheet/squares.js";
import { toast } from "../ui/dialogs.js";
import { FURNITURE } from "./furniture.js";
import { openThing } from "./thing-form.js";

/** @import { Press } from "../map/gestures.js" */
/** @import { Point, Thing, Version } from "../types.js" */
/** @import { Editor } from "./editor.js" */

/** Offered beside the types, since it saves opening a door to give it a lock. */
export const LOCKED_DOOR = "locked door";
/** Marks a square where corridors may come in, with no door. */
export const DOORWAY = "doorway";
// A second of these would change how the floor is played, so a mirror does not repeat them.
const SINGLE = ["entrance", "exit", "key", "switch", "lift"];
const STANDING = ["monster", "item", "trap", "key", "entrance", "exit", "lift"];

/** @param {Editor} editor @param {Point} start @returns {Press} */
export function pressWithThing(editor, start) {
  const thing = thingsAt(editor.version, start).at(-1);
  if (!thing) return { tap: () => place(editor, start) };
  let target = start;
  /** @param {Version} version */
  const carry = (version) =>
    put(editor, swap(version, "things", thing, undefined), { ...thing, ...target });
  return {
    move(at) {
      target = at;
      editor.preview(carry);
    },
    end: () => target !== start && editor.edit(carry),
    tap: () => openThing(editor, thing),
  };
}

/** @param {Editor} editor @param {Point} at */
function place(editor, at) {
  const thing = newThing(editor, at);
  if (thing.type === DOORWAY && !isOnEdge(editor.version, at)) {
    toast("A doorway goes in a room's wall, or on the floor at its edge.");
    return;
  }
  const earlier = editor.version.sheet.things?.find(
    ({ type }) => type === "entrance" && type === thing.type,
  );
  const all = SINGLE.includes(thing.type)
    ? [{ ...earlier, ...thing }]
    : images(editor.mirror, thing);
  editor.edit((version) =>
    all
      .filter((image) => !thingsAt(version, image).length)
      .reduce((now, image) => put(editor, now, image), swap(version, "things", earlier, undefined)),
  );
}

/** @param {Editor} editor @param {Point} at @returns {Thing} */
function newThing(editor, at) {
  const { thingType: type, theme, version, furniture } = editor;
  const things = version.sheet.things ?? [];
  /** A label that waits for its other half, or else a new one. @param {"lock" | "opens"} own @param {"lock" | "opens"} other */
  const pairing = (own, other) => {
    const taken = new Set(things.map((thing) => thing[own]));
    const waiting = things.flatMap((thing) => thing[other] ?? []);
    return [...waiting, ...theme.locks].find((label) => !taken.has(label)) ?? theme.locks[0];
  };
  if (type === LOCKED_DOOR) return { type: "door", ...at, lock: pairing("lock", "opens") };
  if (type === "key" || type === "switch") return { type, ...at, opens: pairing("opens", "lock") };
  if (type === FURNITURE && furniture) {
    // With its back to a wall, if there is one.
    const back = SIDES.findIndex(([dx, dy]) => isSolid(version, moved(at, dx, dy)));
    return { ...furniture, ...at, facing: editor.app.settings.facings[back < 0 ? 2 : back ^ 2] };
  }
  if (type !== "lift") return { type, ...at };
  const lifts = things.filter((other) => other.type === "lift");
  const alone = lifts.find((a) => !lifts.some((b) => a !== b && a.link === b.link));
  return { type, ...at, link: alone?.link ?? freeLink(things) };
}

/** @param {Version} version @param {Point} at */
const isSolid = (version, at) => !isOpenAt(version, at) && charAt(version, "squares", at) !== PIT;

/** Whether open floor and wall or rock meet at a square. @param {Version} version @param {Point} at */
function isOnEdge(version, at) {
  const near = [at, ...SIDES.map(([dx, dy]) => moved(at, dx, dy))];
  return (
    near.some((square) => isOpenAt(version, square)) &&
    near.some((square) => isSolid(version, square))
  );
}

/**
 * Nothing stands on rock, and what could not hang on a wall opens it.
 * @param {Editor} editor @param {Version} version @param {Thing} thing with its place on the canvas
 */
function put(editor, version, thing) {
  const needsFloor = isDoor(thing) || thing.type === DOORWAY;
  const dig = needsFloor
    ? !isOpenAt(version, thing)
    : charAt(version, "squares", thing) === ROCK ||
      (STANDING.includes(thing.type) && isSolid(version, thing));
  const ready = dig
    ? paint(version, [thing], { layer: "squares", char: FLOOR }, editor.longest)
    : makeRoom(version, boxRound([thing]), editor.longest);
  return swap(ready, "things", undefined, toSheet(ready, thing));
}
