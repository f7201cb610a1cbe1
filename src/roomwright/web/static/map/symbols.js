// Furniture and the sheet's own tiles, painted from the table of symbols that pictures use too.
// What is painted on a square depends only on the squares next to it, so a map can be repainted in
// parts.

import { furnitureOf, lookOf, tileColour } from "../looks.js";
import { cells, FACINGS, isOpen, PIT, ROCK, SIDES, WATER } from "../sheet/squares.js";
import TABLE from "../symbols.json" with { type: "json" };
import { isDark, palette } from "./palette.js";

/** @import { Box, Sheet, Thing } from "../types.js" */
/** @typedef {(string | number)[]} Listed a paint, a path and perhaps a width, as the table explains */
/** @typedef {{joins?: string, frame?: Listed[], shapes: Listed[]}} Furniture */

const SOUTH = 2;
const OUTLINE = 0.04;
const SEATS = ["chair", "stool", "bench"];
const PAINTS = new Map(Object.entries(TABLE.paints));
const REPAINTED = new Map(
  Object.entries(TABLE.repainted).map(([theme, paints]) => [
    theme,
    new Map([...PAINTS, ...Object.entries(paints)]),
  ]),
);
/** @type {Map<string, Furniture>} */
const FURNITURE = new Map(Object.entries(TABLE.furniture));
/** @type {Map<string, Listed[]>} */
const GROUND = new Map(Object.entries(TABLE.ground));
/** @type {Map<string, Path2D>} */
const paths = new Map();
/** @type {WeakMap<Thing[], Map<string, Thing[]>>} */
const indexes = new WeakMap();

/**
 * @param {string} short a path as the table has it
 * @param {boolean[]} joins front, left, back and right: the sides on which it runs off its square
 */
function pathOf(short, [front, left, back, right]) {
  const key = short + [front, left, back, right];
  let path = paths.get(key);
  if (path) return path;
  const spelled = short
    .replace(/B([-\d. ]+)/g, (_, values) => {
      const [x, y, width, height] = values.split(" ").map(Number);
      const [x1, y1] = [x + width, y + height].map((value) => value.toFixed(3));
      return `M${x} ${y}L${x1} ${y}L${x1} ${y1}L${x} ${y1}Z`;
    })
    .replace(/([ML])([-\d.]+) ([-\d.]+)/g, (_, command, x, y) => {
      const across = +x + (x > 0 ? Number(!!right) : -Number(!!left));
      return `${command}${across} ${+y + (y > 0 ? Number(!!front) : -Number(!!back))}`;
    })
    .replace(/O([-\d. ]+)/g, (_, values) => {
      const [x, y, r] = values.split(" ").map(Number);
      return `M${x - r} ${y}a${r} ${r} 0 0 0 ${2 * r} 0a${r} ${r} 0 0 0 ${-2 * r} 0Z`;
    });
  path = new Path2D(spelled);
  paths.set(key, path);
  return path;
}

/** @param {CanvasRenderingContext2D} context @param {Listed[]} shapes @param {boolean[]} [joins] @param {Map<string, string>} [paints] */
function paintShapes(context, shapes, joins = [], paints = PAINTS) {
  context.lineCap = context.lineJoin = "round";
  for (const [paint, short, width] of shapes) {
    const [colour, path] = [paints.get(String(paint)) ?? "", pathOf(String(short), joins)];
    context.fillStyle = colour;
    context.strokeStyle = width ? colour : TABLE.paints.ink;
    context.lineWidth = Number(width ?? OUTLINE);
    if (!width) context.fill(path, "evenodd");
    if (width !== 0) context.stroke(path);
  }
}

/** @param {Sheet} sheet @param {number} x @param {number} y */
const charOn = (sheet, x, y) => cells(sheet.squares[y])[x] ?? ROCK;

/** Whether there is air above a square. @param {Sheet} sheet @param {string} char */
export const isHollow = (sheet, char) =>
  char === PIT || isOpen(sheet, char) || Boolean(sheet.legend?.[char]?.transparent);

/** The things on each of the four squares beside one. @param {Thing[]} things @param {Thing} thing */
function neighbours(things, { x, y }) {
  let index = indexes.get(things);
  if (!index) {
    index = new Map();
    for (const each of things) {
      const key = `${each.x} ${each.y}`;
      index.set(key, [...(index.get(key) ?? []).slice(-3), each]);
    }
    indexes.set(things, index);
  }
  return SIDES.map(([dx, dy]) => index.get(`${x + dx} ${y + dy}`) ?? []);
}

/**
 * Paint a thing round the origin, in units of a square, if it is furniture.
 * @param {CanvasRenderingContext2D} context @param {Sheet} sheet @param {Thing} thing
 * @returns whether it is
 */
export function paintFurniture(context, sheet, thing) {
  const look = furnitureOf(thing) ?? "";
  const symbol = FURNITURE.get(look);
  if (!symbol) return false;
  const near = neighbours(sheet.things ?? [], thing);
  const isBlock = symbol.joins === "block";
  /** @param {Thing} other */
  const isLike = (other) =>
    furnitureOf(other) === look && (isBlock || other.facing === thing.facing);
  const like = near.map((others) => Boolean(symbol.joins) && others.some(isLike));
  const clear = SIDES.map(([dx, dy]) => isHollow(sheet, charOn(sheet, thing.x + dx, thing.y + dy)));
  // With no facing it stands as in a picture: in its row, at its table, and with its back to a wall.
  /** @param {number} side */
  const fitness = (side) =>
    8 * Number(!isBlock && (like[(side + 1) % 4] || like[(side + 3) % 4])) +
    4 *
      Number(
        SEATS.includes(look) &&
          near[side].some((t) => ["table", "desk"].includes(furnitureOf(t) ?? "")),
      ) +
    2 * Number(clear[side]) +
    Number(!clear[side ^ 2]);
  const fittest = [SOUTH, 1, 3, 0].reduce((best, side) =>
    fitness(side) > fitness(best) ? side : best,
  );
  const side = isBlock ? SOUTH : thing.facing ? FACINGS.indexOf(thing.facing) : fittest;
  const joins = [0, 1, 2, 3].map(
    (turns) => like[(side + turns) % 4] && (isBlock || turns % 2 === 1),
  );
  context.save();
  context.rotate(((side - SOUTH) * Math.PI) / 2);
  if (joins.includes(true)) context.clip(pathOf("B-.505 -.505 1.01 1.01", []));
  let paints = REPAINTED.get(lookOf("theme", sheet.generator?.theme) ?? "") ?? PAINTS;
  // Lines with nothing filled behind them, as in a web or a doorway, would be lost on a dark floor.
  if (isDark() && !symbol.frame && symbol.shapes.every(([, , width]) => width !== undefined)) {
    paints = new Map([...paints, ["ink", palette().ink]]);
  }
  paintShapes(context, symbol.frame ?? [], joins, paints);
  paintShapes(context, symbol.shapes, [], paints);
  context.restore();
  return true;
}

/**
 * Colour the sheet's own tiles, and give them their patterns if they are `detailed`.
 * @param {CanvasRenderingContext2D} context @param {Sheet} sheet @param {Box} box
 * @param {number} size a square's side @param {boolean} detailed
 */
export function paintOwnTiles(context, sheet, box, size, detailed) {
  const tiles = new Map(
    Object.entries(sheet.legend ?? {}).map(([char, { name }]) => [
      char,
      { look: lookOf("tile", name), colour: tileColour(name ?? char) + (isDark() ? "90" : "") },
    ]),
  );
  /** @type {(x: number, y: number) => boolean} */
  const isCrossed = (x, y) => {
    const char = charOn(sheet, x, y);
    return (
      char === WATER ||
      char === PIT ||
      ["sewage", "deep", "lava"].includes(tiles.get(char)?.look ?? "")
    );
  };
  eachSquare(sheet, tiles.size ? box : { ...box, height: 0 }, (char, x, y) => {
    const tile = tiles.get(char);
    if (!tile || !(tile.look || isHollow(sheet, char))) return;
    const [left, top, right, bottom] = [x, y, x + 1, y + 1].map((at) => Math.round(at * size));
    context.fillStyle = tile.colour;
    context.fillRect(left, top, right - left, bottom - top);
    if (!detailed) return;
    context.save();
    context.transform(size, 0, 0, size, (x + 0.5) * size, (y + 0.5) * size);
    if (tile.look === "bridge")
      paintDeck(
        context,
        SIDES.map(([dx, dy]) => isCrossed(x + dx, y + dy)),
      );
    else paintShapes(context, GROUND.get(tile.look ?? "") ?? []);
    context.restore();
  });
}

/** @param {CanvasRenderingContext2D} context @param {boolean[]} railed for each side */
function paintDeck(context, railed) {
  const rails = ["M-.5 -.45L.5 -.45", "M.45 -.5L.45 .5", "M-.5 .45L.5 .45", "M-.45 -.5L-.45 .5"];
  const runsAcross = (railed[0] || railed[2]) && !(railed[1] || railed[3]);
  const planks = [-0.25, 0, 0.25].map((at) =>
    runsAcross ? `M${at} -.45L${at} .45` : `M-.45 ${at}L.45 ${at}`,
  );
  paintShapes(context, [
    ["oak", planks.join(""), 0.03],
    ["ink", rails.filter((_, side) => railed[side]).join(""), 0.08],
  ]);
}

/**
 * Roughen the walls of a cave, but for those of the rooms that were drawn.
 * @param {CanvasRenderingContext2D} context @param {Sheet} sheet @param {Box} box @param {number} size
 * @param {(x: number, y: number) => unknown} isDrawn
 */
export function paintCrags(context, sheet, box, size, isDrawn) {
  if (sheet.generator?.algorithm !== "cave") return;
  const [rock, edge] = [new Path2D(), new Path2D()];
  eachSquare(sheet, box, (char, x, y) => {
    if (!isHollow(sheet, char) || isDrawn(x, y)) return;
    const walled = SIDES.map(([dx, dy]) => !isHollow(sheet, charOn(sheet, x + dx, y + dy)));
    for (const [side, [dx, dy]] of SIDES.entries()) {
      if (!walled[side]) continue;
      /** @type {(along: number, inward: number) => [number, number]} */
      const at = (along, inward) => [
        (x + 0.5 + dx * (0.5 - inward) - dy * along) * size,
        (y + 0.5 + dy * (0.5 - inward) + dx * along) * size,
      ];
      const [first, last] = [3, 1].map((turn) => (walled[(side + turn) % 4] ? 0.22 : 0));
      const [one, other] = [7, 11].map(
        (salt) => 0.03 + ((x * salt + y * 13 + side * 5 + x * y) % 5) * 0.035,
      );
      const face = [at(first - 0.5, first), at(-0.14, one), at(0.17, other), at(0.5 - last, last)];
      for (const [path, points] of /** @type {const} */ ([
        [edge, face],
        [rock, [...face, at(0.5 + last / 3, -0.07), at(-0.5 - first / 3, -0.07)]],
      ])) {
        path.moveTo(...points[0]);
        for (const point of points.slice(1)) path.lineTo(...point);
      }
    }
  });
  context.fillStyle = palette().wall;
  context.fill(rock);
  context.strokeStyle = palette().ink;
  context.lineWidth = Math.max(1, size * 0.09);
  context.lineCap = context.lineJoin = "round";
  context.stroke(edge);
}

/** @param {Sheet} sheet @param {Box} box @param {(char: string, x: number, y: number) => void} visit */
function eachSquare(sheet, box, visit) {
  for (let y = Math.max(box.y, 0); y < Math.min(box.y + box.height, sheet.squares.length); y++) {
    const row = cells(sheet.squares[y]);
    for (let x = Math.max(box.x, 0); x < Math.min(box.x + box.width, row.length); x++)
      visit(row[x], x, y);
  }
}
