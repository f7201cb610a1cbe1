// Painting things and notes on the map.

import { lockColours } from "../looks.js";
import { cells, FACINGS, holds, isDoor, isOpen, ROCK } from "../sheet/squares.js";
import { ICONS } from "../ui/icons.js";
import { inkOn, palette, thingColour } from "./palette.js";
import { paintFurniture } from "./symbols.js";

/** @import { Box, Sheet, Thing } from "../types.js" */
/** @import { Look } from "./painter.js" */

// The side of a square, in CSS pixels, from which each is worth painting.
const SHAPES_FROM = 4;
const ICONS_FROM = 11;
const PATHS = new Map(Object.entries(ICONS).map(([name, path]) => [name, new Path2D(path)]));

/**
 * An icon centred on the origin.
 * @param {CanvasRenderingContext2D} context @param {string} name @param {number} side
 * @param {string} colour
 */
export function paintIcon(context, name, side, colour) {
  context.save();
  context.scale(side / 24, side / 24);
  context.translate(-12, -12);
  context.strokeStyle = colour;
  context.lineWidth = 2.4;
  context.lineCap = context.lineJoin = "round";
  context.stroke(/** @type {Path2D} */ (PATHS.get(name) ?? PATHS.get("other")));
  context.restore();
}

/** @param {CanvasRenderingContext2D} context @param {Sheet} sheet @param {Box} box @param {Look} look */
export function paintThings(context, sheet, box, { size, ratio }) {
  const locks = lockColours(sheet.things ?? []);
  if (size / ratio < SHAPES_FROM) return paintSpecks(context, sheet, box, size, locks);
  const detailed = size / ratio >= ICONS_FROM;
  /** Paint in units of a square, from its middle. @param {{x: number, y: number}} at @param {() => void} paint */
  const onSquare = (at, paint) => {
    if (!holds(box, at)) return;
    context.save();
    context.translate((at.x + 0.5) * size, (at.y + 0.5) * size);
    context.scale(size, size);
    paint();
    context.restore();
  };
  const tokens = (sheet.things ?? []).filter((thing) => {
    let isFurniture = false;
    if (detailed)
      onSquare(thing, () => {
        isFurniture = paintFurniture(context, sheet, thing);
        if (isFurniture && (thing.lock ?? thing.opens) != null)
          paintRing(context, thingColour(thing, locks));
      });
    return !isFurniture;
  });
  for (const thing of tokens) {
    onSquare(thing, () =>
      isDoor(thing)
        ? paintDoor(context, sheet, thing, thingColour(thing, locks), detailed)
        : paintToken(context, thing, thingColour(thing, locks), detailed),
    );
  }
  if (!detailed) return;
  for (const note of sheet.notes ?? []) onSquare(note, () => paintNote(context));
}

/** @param {CanvasRenderingContext2D} context @param {Sheet} sheet @param {Box} box @param {number} size @param {Map<string | number, string>} locks */
function paintSpecks(context, sheet, box, size, locks) {
  const [side, { wood }] = [Math.ceil(size * 0.8), palette()];
  for (const thing of sheet.things ?? []) {
    if (!holds(box, thing)) continue;
    context.fillStyle = isDoor(thing) && thing.lock == null ? wood : thingColour(thing, locks);
    context.fillRect(Math.round(thing.x * size), Math.round(thing.y * size), side, side);
  }
}

/** @param {CanvasRenderingContext2D} context @param {Sheet} sheet @param {Thing} door @param {string} colour @param {boolean} detailed */
function paintDoor(context, sheet, door, colour, detailed) {
  const colours = palette();
  const open = (/** @type {number} */ dx, /** @type {number} */ dy) =>
    Number(isOpen(sheet, cells(sheet.squares[door.y + dy])[door.x + dx] ?? ROCK));
  const across = open(-1, 0) + open(1, 0) > open(0, -1) + open(0, 1);
  const [wide, high] = across ? [0.34, 0.92] : [0.92, 0.34];
  const secret = door.type === "cover";
  const plain = secret ? colours.wall : colours.wood;
  context.fillStyle = door.lock == null ? plain : colour;
  context.strokeStyle = colours.ink;
  context.lineWidth = 0.06;
  context.fillRect(-wide / 2, -high / 2, wide, high);
  context.strokeRect(-wide / 2, -high / 2, wide, high);
  if (door.lock == null && !secret) return;
  context.beginPath();
  context.arc(0, 0, 0.34, 0, 2 * Math.PI);
  context.fill();
  if (detailed)
    paintIcon(context, secret ? "cover" : "lock", 0.48, secret ? colours.ink : inkOn(colour));
}

/** Marks furniture that has or opens a lock. @param {CanvasRenderingContext2D} context @param {string} colour */
function paintRing(context, colour) {
  context.strokeStyle = colour;
  context.lineWidth = 0.09;
  context.beginPath();
  context.arc(0, 0, 0.44, 0, 2 * Math.PI);
  context.stroke();
}

/** Solid things are square and the others round. @param {CanvasRenderingContext2D} context @param {Thing} thing @param {string} colour @param {boolean} detailed */
function paintToken(context, thing, colour, detailed) {
  context.fillStyle = colour;
  context.beginPath();
  if (thing.solid) context.roundRect(-0.39, -0.39, 0.78, 0.78, 0.12);
  else context.arc(0, 0, 0.37, 0, 2 * Math.PI);
  context.fill();
  if (!detailed) return;
  paintIcon(context, thing.type, 0.52, inkOn(colour));
  if (!thing.facing) return;
  context.rotate(((FACINGS.indexOf(thing.facing) - 1) * Math.PI) / 2);
  context.beginPath();
  context.moveTo(0.31, -0.18);
  context.lineTo(0.58, 0);
  context.lineTo(0.31, 0.18);
  context.fill();
}

/** A speech mark, small and in a corner, since a thing may share the square. @param {CanvasRenderingContext2D} context */
function paintNote(context) {
  const { accent, onColour } = palette();
  context.fillStyle = accent;
  context.beginPath();
  context.roundRect(-0.12, -0.42, 0.54, 0.42, 0.08);
  context.moveTo(-0.02, -0.02);
  context.lineTo(-0.02, 0.16);
  context.lineTo(0.18, -0.02);
  context.fill();
  context.fillStyle = onColour;
  context.fillRect(-0.01, -0.31, 0.32, 0.06);
  context.fillRect(-0.01, -0.18, 0.2, 0.06);
}
