// Reading a sheet's layers.

/** @import { Box, Layer, Point, Shape, Sheet, Version } from "../types.js" */

export const ROCK = " ";
export const WALL = "#";
export const FLOOR = ".";
export const WATER = "~";
export const PIT = "_";
/** What a blank stands for in each layer. @type {Record<Layer, string>} */
export const USUAL = { squares: ROCK, heights: "0", ceilings: "2" };
/** @type {Layer[]} */
export const LAYERS = ["squares", "heights", "ceilings"];
/** Clockwise, so that a turn to the right adds one. */
export const FACINGS = ["north", "east", "south", "west"];
/** The step toward each. */
export const SIDES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/** The sides and the corners. */
export const AROUND = [...SIDES, [-1, -1], [1, -1], [1, 1], [-1, 1]];

/**
 * A row that can be indexed by square, even if a legend uses a character of two code units.
 * @param {string} [row] @returns {string | string[]}
 */
export const cells = (row = "") => (/[\ud800-\udbff]/.test(row) ? Array.from(row) : row);

/** @param {Version} version @param {Layer} layer @param {Point} at on the canvas */
export const charAt = ({ sheet, left, top }, layer, { x, y }) =>
  cells(sheet[layer]?.[y - top])[x - left] ?? ROCK;

/** @param {Sheet} sheet @param {string} char */
export const isOpen = (sheet, char) =>
  char === FLOOR || char === WATER || Boolean(sheet.legend?.[char]?.open);

/** @param {{type: string}} thing */
export const isDoor = ({ type }) => type === "door" || type === "cover";

/** @param {Sheet} sheet */
export const widthOf = (sheet) =>
  sheet.squares.reduce((width, row) => Math.max(width, cells(row).length), 0);

/** @param {Sheet} sheet @returns {Version} */
export const firstVersion = (sheet) => ({ sheet, left: 0, top: 0 });

/** The box round what is drawn, on the canvas. @param {Version} version @returns {Box | null} */
export function drawnBox({ sheet, left, top }) {
  const ends = sheet.squares.flatMap((row, y) => {
    const first = row.search(/[^ ]/);
    const last = cells(row.trimEnd()).length - 1;
    return first < 0 ? [] : [first, last].map((x) => ({ x: x + left, y: y + top }));
  });
  return ends.length ? boxRound(ends) : null;
}

/** @param {Point[]} points at least one @returns {Box} */
export function boxRound(points) {
  let [west, north, east, south] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    west = Math.min(west, x);
    east = Math.max(east, x);
    north = Math.min(north, y);
    south = Math.max(south, y);
  }
  return { x: west, y: north, width: east - west + 1, height: south - north + 1 };
}

/** @param {Shape} shape @param {Point} at */
export function holds({ x, y, width, height, mask }, at) {
  const [column, row] = [at.x - x, at.y - y];
  if (column < 0 || row < 0 || column >= width || row >= height) return false;
  return !mask || (mask[row]?.[column] ?? ROCK) !== ROCK;
}

/** @param {Shape} shape */
export function squaresOf(shape) {
  const points = [];
  for (let y = shape.y; y < shape.y + shape.height; y++) {
    for (let x = shape.x; x < shape.x + shape.width; x++) {
      if (holds(shape, { x, y })) points.push({ x, y });
    }
  }
  return points;
}

/** @template {Point} T @param {T} part @param {number} dx @param {number} dy @returns {T} */
export const moved = (part, dx, dy) => ({ ...part, x: part.x + dx, y: part.y + dy });

/** What stands for a square in a set. @param {Point} at */
export const keyOf = ({ x, y }) => `${x},${y}`;

/** The shape of some squares. @param {Point[]} points at least one @returns {Shape} */
export function shapeOf(points) {
  const box = boxRound(points);
  const mask = Array.from({ length: box.height }, () => Array(box.width).fill(ROCK));
  for (const { x, y } of points) mask[y - box.y][x - box.x] = WALL;
  return { ...box, mask: mask.map((row) => row.join("")) };
}

/** @param {Point} a @param {Point} b */
export const samePlace = (a, b) => a.x === b.x && a.y === b.y;

/** The squares from one to another by side steps, so that a quick stroke can be walked. @param {Point} from @param {Point} to */
export function lineBetween(from, to) {
  const [wide, high] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  const points = [];
  for (let across = 0, down = 0; across < wide || down < high; ) {
    if ((across + 0.5) * high < (down + 0.5) * wide) across++;
    else down++;
    points.push(moved(from, across * Math.sign(to.x - from.x), down * Math.sign(to.y - from.y)));
  }
  return points;
}
