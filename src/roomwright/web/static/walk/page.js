/** @import {Label, Mesh, Note, Room, Sheet, Thing} from "./types.js" */
import { lockColours, lookOf } from "../looks.js";
import { cells, USUAL } from "../sheet/squares.js";

/**
 * @param {Label | null | undefined} label
 * @returns {label is Label}
 */
export function isLabel(label) {
  return label !== undefined && label !== null && label !== "";
}

/** One sheet of the floor being walked, indexed by square. */
export class Page {
  /** @param {Sheet} sheet */
  constructor(sheet) {
    this.sheet = sheet;
    this.rows = sheet.squares.map((row) => cells(row));
    this.width = this.rows.reduce((most, row) => Math.max(most, row.length), 0);
    this.height = this.rows.length;
    this.legend = new Map(Object.entries(sheet.legend ?? {}));
    this.things = sheet.things ?? [];
    this.lockColours = lockColours(this.things);
    this.notes = sheet.notes ?? [];
    this.thingsBySquare = this.#bySquare(this.things);
    this.notesBySquare = this.#bySquare(this.notes);
  }

  /**
   * @template {{x: number, y: number}} T
   * @param {T[]} parts
   */
  #bySquare(parts) {
    /** @type {Map<number, T[]>} */
    const found = new Map();
    for (const part of parts) {
      const index = this.index(part.x, part.y);
      const others = found.get(index);
      if (others) others.push(part);
      else found.set(index, [part]);
    }
    return found;
  }

  /**
   * A number for each square of the sheet and of the rock one square round it.
   * @type {(x: number, y: number) => number}
   */
  index = (x, y) => (x < -1 || x > this.width || y < -1 ? -1 : (y + 1) * (this.width + 2) + x + 1);

  /** As the sheet's map has it. @type {(lock: Label) => string} */
  lockColour = (lock) => this.lockColours.get(lock) ?? "#808080";

  /** @type {(x: number, y: number) => string} */
  tile = (x, y) => this.rows[y]?.[x] ?? " ";

  /** @type {(x: number, y: number) => number} */
  level = (x, y) => Number.parseInt(this.sheet.heights?.[y]?.[x] ?? "0", 36) || 0;

  /**
   * How high a square's floor is, and the air above it, both in squares.
   * @param {number} x @param {number} y @param {Mesh["units"]} units
   */
  heightsAt(x, y, units) {
    const ceiling = Number.parseInt(this.sheet.ceilings?.[y]?.[x]?.trim() || USUAL.ceilings, 36);
    return {
      floor: (this.level(x, y) * units.level) / units.square,
      headroom: Math.max(ceiling * units.headroom, units.leastHeadroom) / units.square,
    };
  }

  /** @type {(x: number, y: number) => Thing[]} */
  thingsAt = (x, y) => this.thingsBySquare.get(this.index(x, y)) ?? [];

  /** @type {(x: number, y: number) => Note[]} */
  notesAt = (x, y) => this.notesBySquare.get(this.index(x, y)) ?? [];

  /** @type {(x: number, y: number) => boolean} */
  isOpen = (x, y) => {
    const tile = this.tile(x, y);
    return tile === "." || tile === "~" || this.legend.get(tile)?.open === true;
  };

  /**
   * Open, a pit, or seen across: there is air above it.
   * @type {(x: number, y: number) => boolean}
   */
  isHollow = (x, y) =>
    this.isOpen(x, y) ||
    this.tile(x, y) === "_" ||
    this.legend.get(this.tile(x, y))?.transparent === true;

  /** The look of a square of the sheet's own tiles. @type {(x: number, y: number) => string | null} */
  tileLook = (x, y) => {
    const own = this.legend.get(this.tile(x, y));
    return own ? lookOf("tile", own.name) : null;
  };

  /**
   * Open, with no solid thing: it can be entered, given the keys.
   * @type {(x: number, y: number) => boolean}
   */
  isFree = (x, y) => this.isOpen(x, y) && !this.thingsAt(x, y).some((thing) => thing.solid);

  /** @type {(x: number, y: number) => Room | undefined} */
  roomAt = (x, y) =>
    this.sheet.rooms?.find((room) => {
      const [dx, dy] = [x - room.x, y - room.y];
      const inBox = dx >= 0 && dy >= 0 && dx < room.width && dy < room.height;
      return inBox && (!room.mask?.length || (room.mask[dy]?.[dx] ?? " ") !== " ");
    });
}
