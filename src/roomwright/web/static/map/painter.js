// Painting a sheet's squares. The canvas, the thumbnails and the swatches all come from here.

import { cells, FLOOR, isOpen, PIT, ROCK, squaresOf, WATER } from "../sheet/squares.js";
import { FONT, palette } from "./palette.js";
import { isHollow, paintCrags, paintOwnTiles } from "./symbols.js";
import { paintThings } from "./things.js";

/** @import { Box, Layer, Room, Sheet } from "../types.js" */
/** @import { Palette } from "./palette.js" */

/**
 * `size` is a square's side in device pixels, `ratio` the device pixels in a CSS pixel, and
 * `digits` the layer whose values are written on the squares.
 * @typedef {{size: number, ratio: number, digits?: Layer | null, dots?: boolean}} Look
 */

// The side of a square, in CSS pixels, below which a detail would be only noise.
const EDGES_FROM = 3;
const GRID_FROM = 9;
const DIGITS_FROM = 13;

/** The value of each base-36 digit, by its character code. */
const LEVELS = Uint8Array.from({ length: 128 }, (_, code) =>
  Number.parseInt(String.fromCharCode(code), 36),
);

/** @type {WeakMap<Room[], ("stored" | "pinned")[][]>} */
const tintCache = new WeakMap();

/** @param {Room} room */
export const tintOf = ({ source }) =>
  source === "pinned" ? "pinned" : source === "store" || source === "prefab" ? "stored" : null;

/** Which squares of a floor belong to rooms that a person drew, as `[y][x]`. @param {Room[]} [rooms] */
function tintsOf(rooms) {
  if (!rooms) return [];
  let tints = tintCache.get(rooms);
  if (!tints) {
    tints = [];
    for (const room of rooms) {
      const tint = tintOf(room);
      if (!tint) continue;
      for (const { x, y } of squaresOf(room)) {
        tints[y] ??= [];
        tints[y][x] = tint;
      }
    }
    tintCache.set(rooms, tints);
  }
  return tints;
}

/**
 * Paint a box of squares, with the context's origin on the sheet's first square. Edges reach into
 * the squares beside them, so whoever clips to a box should ask for one more all round.
 * @param {CanvasRenderingContext2D} context @param {Sheet} sheet @param {Box} box @param {Look} look
 */
export function paintSheet(context, sheet, box, look) {
  const pass = new Pass(context, sheet, box, look);
  const side = look.size / look.ratio;
  if (look.dots && side >= GRID_FROM) pass.dots();
  if (side >= EDGES_FROM) pass.halo();
  pass.ground();
  paintOwnTiles(context, sheet, box, look.size, side >= GRID_FROM);
  if (side >= EDGES_FROM && sheet.heights?.length) pass.relief();
  if (side >= GRID_FROM) pass.texture();
  if (side >= EDGES_FROM) pass.edges();
  const tints = tintsOf(sheet.rooms);
  if (side >= GRID_FROM) paintCrags(context, sheet, box, look.size, (x, y) => tints[y]?.[x]);
  if (look.digits && side >= DIGITS_FROM) pass.digits(look.digits);
  paintThings(context, sheet, box, look);
}

class Pass {
  /** @param {CanvasRenderingContext2D} context @param {Sheet} sheet @param {Box} box @param {Look} look */
  constructor(context, sheet, box, { size, ratio }) {
    this.context = context;
    this.sheet = sheet;
    this.box = box;
    this.size = size;
    this.hair = Math.max(1, Math.floor(ratio));
    this.colours = palette();
    this.north = Math.max(0, box.y);
    this.south = Math.min(sheet.squares.length, box.y + box.height);
    this.west = Math.max(0, box.x);
  }

  /** The pixel where a row or column starts. Whole pixels keep lines crisp. @param {number} index */
  at(index) {
    return Math.round(index * this.size);
  }

  /** @param {number} x @param {number} y @param {number} length in squares */
  span(x, y, length, margin = 0) {
    const [left, top] = [this.at(x) - margin, this.at(y) - margin];
    const [right, bottom] = [this.at(x + length) + margin, this.at(y + 1) + margin];
    this.context.fillRect(left, top, right - left, bottom - top);
  }

  /**
   * Visit the stretches of each row that have one value; far fewer calls than a call a square.
   * @template T
   * @param {(y: number, row: string | string[]) => (x: number) => T | null} reader
   * @param {(value: T, x: number, y: number, length: number) => void} visit
   */
  runs(reader, visit) {
    for (let y = this.north; y < this.south; y++) {
      const row = cells(this.sheet.squares[y]);
      const [read, east] = [reader(y, row), Math.min(row.length, this.box.x + this.box.width)];
      for (let x = this.west; x < east; ) {
        const [start, value] = [x, read(x)];
        do x++;
        while (x < east && read(x) === value);
        if (value) visit(value, start, y, x - start);
      }
    }
  }

  /** @param {(x: number, y: number, char: string) => void} visit each open square and pit */
  hollows(visit) {
    this.runs(
      (_, row) => (x) => (this.isHollow(row[x]) ? row[x] : null),
      (char, start, y, length) => {
        for (let x = start; x < start + length; x++) visit(x, y, char);
      },
    );
  }

  /** @param {string} [char] */
  isHollow(char = ROCK) {
    return isHollow(this.sheet, char);
  }

  /** @param {number} x @param {number} y */
  level(x, y) {
    return LEVELS[this.sheet.heights?.[y]?.charCodeAt(x) ?? 0] ?? 0;
  }

  dots() {
    const { context, box, hair } = this;
    context.fillStyle = this.colours.dot;
    for (let y = box.y; y <= box.y + box.height; y++) {
      for (let x = box.x; x <= box.x + box.width; x++) {
        context.fillRect(this.at(x) - hair, this.at(y) - hair, 2 * hair, 2 * hair);
      }
    }
  }

  halo() {
    this.context.fillStyle = this.colours.halo;
    this.runs(
      (_, row) => (x) => this.isHollow(row[x]),
      (_, x, y, length) => this.span(x, y, length, Math.round(this.size * 0.3)),
    );
  }

  ground() {
    const { context, colours } = this;
    const tints = tintsOf(this.sheet.rooms);
    /** @param {string} char @param {keyof Palette} [tint] */
    const colourOf = (char, tint = "floor") => {
      if (char === ROCK) return null;
      if (char === FLOOR) return colours[tint];
      if (char === WATER) return colours.water;
      if (char === PIT) return colours.pit;
      return isOpen(this.sheet, char) ? colours.custom : colours.wall;
    };
    let current = "";
    this.runs(
      (y, row) => (x) => colourOf(row[x], tints[y]?.[x]),
      (colour, x, y, length) => {
        if (colour !== current) context.fillStyle = current = colour;
        this.span(x, y, length);
      },
    );
  }

  /** Higher floor takes a deeper tint. */
  relief() {
    const { context } = this;
    context.fillStyle = this.colours.rise;
    this.runs(
      (y, row) => (x) => (isOpen(this.sheet, row[x]) ? this.level(x, y) : 0),
      (level, x, y, length) => {
        context.globalAlpha = (0.3 * level) / (level + 4);
        this.span(x, y, length);
      },
    );
    context.globalAlpha = 1;
  }

  texture() {
    const { context, size, hair } = this;
    const waves = new Path2D();
    context.fillStyle = this.colours.grid;
    this.hollows((x, y, char) => {
      if (char === PIT) return;
      const [left, top] = [this.at(x), this.at(y)];
      context.fillRect(left, top, this.at(x + 1) - left, hair);
      context.fillRect(left, top + hair, hair, this.at(y + 1) - top - hair);
      if (char !== WATER) return;
      const middle = top + size * 0.52;
      waves.moveTo(left + size * 0.24, middle);
      waves.quadraticCurveTo(left + size * 0.37, middle - size * 0.16, left + size * 0.5, middle);
      waves.quadraticCurveTo(left + size * 0.63, middle + size * 0.16, left + size * 0.76, middle);
    });
    context.strokeStyle = this.colours.wave;
    context.lineWidth = Math.max(1, size * 0.05);
    context.lineCap = "round";
    context.stroke(waves);
  }

  /** Ink where open squares meet rock or wall, a thin line at a step, a red one at a ledge. */
  edges() {
    const { context, colours, sheet } = this;
    const bold = Math.max(1, Math.round(this.size * 0.11));
    const rows = sheet.squares.map((row, y) =>
      y >= this.north - 1 && y <= this.south ? cells(row) : "",
    );
    const stepped = Boolean(sheet.heights?.length);
    this.hollows((x, y, char) => {
      if (!stepped || char === PIT) return;
      for (const [nx, ny] of [
        [x - 1, y],
        [x, y - 1],
      ]) {
        const rise = Math.abs(this.level(x, y) - this.level(nx, ny));
        if (!rise || !isOpen(sheet, rows[ny]?.[nx] ?? ROCK)) continue;
        const thick = rise > 1 ? bold : Math.ceil(bold / 2.5);
        const [left, top, long] = [this.at(x), this.at(y), Math.ceil(this.size)];
        context.fillStyle = rise > 1 ? colours.warning : colours.rise;
        context.fillRect(left, top, nx < x ? thick : long, nx < x ? long : thick);
      }
    });
    /** @param {number} dx @param {number} dy @param {(x: number, y: number, length: number) => void} visit */
    const facing = (dx, dy, visit) =>
      this.runs(
        (y, row) => (x) => this.isHollow(row[x]) && !this.isHollow(rows[y + dy]?.[x + dx]),
        (_, x, y, length) => visit(x, y, length),
      );
    const high = (/** @type {number} */ y) => this.at(y + 1) - this.at(y);
    if (bold > 1) {
      context.fillStyle = colours.shade;
      facing(0, -1, (x, y, length) => {
        context.fillRect(this.at(x), this.at(y), this.at(x + length) - this.at(x), 1.5 * bold);
      });
      facing(-1, 0, (x, y) => context.fillRect(this.at(x), this.at(y), 1.5 * bold, high(y)));
    }
    context.fillStyle = colours.ink;
    const half = bold >> 1;
    for (const step of [-1, 1]) {
      const far = step > 0 ? 1 : 0;
      facing(0, step, (x, y, length) => {
        const wide = this.at(x + length) - this.at(x) + bold;
        context.fillRect(this.at(x) - half, this.at(y + far) - half, wide, bold);
      });
      facing(step, 0, (x, y) => {
        context.fillRect(this.at(x + far) - half, this.at(y) - half, bold, high(y) + bold);
      });
    }
  }

  /** @param {Layer} layer */
  digits(layer) {
    const { context, size } = this;
    context.fillStyle = this.colours.ink;
    context.font = `600 ${Math.round(size * 0.48)}px ${FONT}`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    this.hollows((x, y) => {
      const value = Number.parseInt(this.sheet[layer]?.[y]?.[x] ?? ROCK, 36);
      if (!Number.isNaN(value)) context.fillText(`${value}`, (x + 0.5) * size, (y + 0.54) * size);
    });
  }
}
