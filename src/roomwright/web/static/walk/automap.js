// The map of what the walker has seen, north up.

import { tileColour } from "../looks.js";
/** @import {Thing} from "./types.js" */
/** @import {Page} from "./page.js" */
/** @import {Walker} from "./walker.js" */
import { isDoor, SIDES } from "../sheet/squares.js";
import { isLabel } from "./page.js";
import { inSight } from "./sight.js";

const SIGHT = 8;
// In pixels a square.
const LEAST_DETAILED = 3;
const LARGEST = 60;
const FAR_GROUND = [150, 160, 174, 255];
const INK = { wall: "#e6e2d6", ledge: "#8f96a0", note: "#efe3b8", walker: "#ffffff" };
const TILES = new Map([
  ["~", "#27598a"],
  ["_", "#000000"],
]);
const MARKS = new Map([
  ["entrance", "#7fb8ff"],
  ["exit", "#52e88c"],
  ["lift", "#5fe0e6"],
  ["monster", "#f06a5a"],
  ["trap", "#d77be8"],
  ["item", "#f2cf5b"],
  ["light", "#a09468"],
]);

export class Automap {
  showsAll = false;
  /** Where the user has put the large map. @type {{page: Page, size: number, left: number, top: number} | null} */
  moved = null;
  /** @type {{key: string, canvas: HTMLCanvasElement} | null} */
  #drawn = null;

  /** @param {Walker} walker */
  constructor(walker) {
    this.walker = walker;
    /** @type {Set<number>[]} */
    this.seen = walker.pages.map(() => new Set());
    /** Left, top, right and bottom of what has been seen of each sheet. */
    this.bounds = walker.pages.map((page) => [page.width, page.height, 0, 0]);
  }

  /** Add what can be seen from where the walker stands. */
  look() {
    const { walker } = this;
    const { page, place } = walker;
    /** @type {(x: number, y: number) => boolean} */
    const isBlocked = (x, y) => !page.isHollow(x, y) || !!walker.shutDoor({ ...place, x, y });
    for (let y = place.y - SIGHT; y <= place.y + SIGHT; y++) {
      for (let x = place.x - SIGHT; x <= place.x + SIGHT; x++) {
        if (Math.hypot(x - place.x, y - place.y) > SIGHT) continue;
        if (inSight(isBlocked, place.x + 0.5, place.y + 0.5, x + 0.5, y + 0.5)) {
          this.seen[place.page].add(page.index(x, y));
          const [x0, y0, x1, y1] = this.bounds[place.page];
          this.bounds[place.page] = [
            Math.min(x0, x),
            Math.min(y0, y),
            Math.max(x1, x + 1),
            Math.max(y1, y + 1),
          ];
        }
      }
    }
  }

  /** @type {(x: number, y: number) => boolean} */
  looksSolid = (x, y) =>
    !this.walker.page.isHollow(x, y) ||
    (!this.showsAll && this.walker.shutDoor({ ...this.walker.place, x, y })?.type === "cover");

  /** @type {(x: number, y: number) => boolean} */
  isKnown = (x, y) =>
    this.showsAll || this.seen[this.walker.place.page].has(this.walker.page.index(x, y));

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {boolean} fitted show all that is known, rather than what is near
   */
  draw(canvas, fitted) {
    const pen = canvas.getContext("2d");
    const { page, place, facing } = this.walker;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    if (!pen || !width || !height) return;
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    const { size, left, top } = fitted
      ? this.#frame(width, height)
      : { size: width / 13, left: place.x - 6, top: place.y - 6 };
    pen.scale(size * devicePixelRatio, size * devicePixelRatio);
    pen.translate(-left, -top);
    if (size < LEAST_DETAILED) {
      pen.imageSmoothingEnabled = size < 1;
      pen.drawImage(this.#overview(), 0, 0);
      drawArrow(pen, place.x + 0.5, place.y + 0.5, facing, 7 / size);
      return;
    }

    /** @type {[number, number][]} */
    const known = [];
    for (
      let y = Math.max(Math.floor(top), 0);
      y < Math.min(top + height / size, page.height);
      y++
    ) {
      for (let x = Math.max(Math.floor(left), 0); x < left + width / size; x++) {
        if (x < page.width && this.isKnown(x, y)) known.push([x, y]);
      }
    }
    const hollows = known.filter(([x, y]) => !this.looksSolid(x, y));
    for (const [x, y] of hollows) {
      const shade = 27 + Math.min(page.level(x, y), 8) * 3;
      pen.fillStyle = TILES.get(page.tile(x, y)) ?? `hsl(215 12% ${shade}%)`;
      pen.fillRect(x, y, 1.04, 1.04);
      const own = page.legend.get(page.tile(x, y));
      if (!own) continue;
      pen.fillStyle = `${tileColour(own.name ?? page.tile(x, y))}70`;
      pen.fillRect(x, y, 1, 1);
    }
    this.#drawEdges(pen, hollows, size);
    for (const [x, y] of known) {
      if (page.isHollow(x, y) && this.looksSolid(x, y)) continue;
      pen.fillStyle = INK.note;
      if (page.notesAt(x, y).length) pen.fillRect(x + 0.36, y + 0.3, 0.28, 0.4);
      for (const thing of page.thingsAt(x, y)) this.#drawThing(pen, thing);
    }
    drawArrow(pen, place.x + 0.5, place.y + 0.5, facing, Math.max(0.55, 7 / size));
  }

  /**
   * Move the large map by some pixels, and zoom it about a point.
   * @param {HTMLCanvasElement} canvas @param {number} dx @param {number} dy @param {number} zoom
   * @param {[number, number]} [about] its middle, unless given
   */
  pan(canvas, dx, dy, zoom, about) {
    const { page } = this.walker;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    const [x, y] = about ?? [width / 2, height / 2];
    const was = this.#frame(width, height);
    const least = Math.min(width / (page.width + 1), height / (page.height + 1), was.size, 8);
    const size = Math.min(Math.max(was.size * zoom, least), LARGEST);
    /** Some of the sheet stays in sight. @type {(first: number, span: number, most: number) => number} */
    const kept = (first, span, most) => Math.min(Math.max(first, -span * 0.85), most - span * 0.15);
    const left = kept(was.left + (x - dx) / was.size - x / size, width / size, page.width);
    const top = kept(was.top + (y - dy) / was.size - y / size, height / size, page.height);
    this.moved = { page, size, left, top };
  }

  /**
   * Pixels a square and the top left corner: where the user has put them, or else so that all that
   * is known fits.
   * @param {number} width
   * @param {number} height
   */
  #frame(width, height) {
    const { page, place } = this.walker;
    if (this.moved?.page === page) return this.moved;
    const [x0, y0, x1, y1] = this.showsAll
      ? [0, 0, page.width, page.height]
      : this.bounds[place.page];
    const size = Math.min(width / (x1 - x0 + 1), height / (y1 - y0 + 1), 26);
    return { size, left: (x0 + x1 - width / size) / 2, top: (y0 + y1 - height / size) / 2 };
  }

  /** What is known at a pixel a square, for a map too small to show more. */
  #overview() {
    const { page, place, used } = this.walker;
    const key = String([place.page, this.showsAll || [this.seen[place.page].size, used.size]]);
    if (this.#drawn?.key === key) return this.#drawn.canvas;
    const canvas = Object.assign(document.createElement("canvas"), {
      width: page.width,
      height: page.height,
    });
    const image = new ImageData(page.width, page.height);
    for (let y = 0; y < page.height; y++) {
      for (let x = 0; x < page.rows[y].length; x++) {
        if (this.isKnown(x, y) && !this.looksSolid(x, y))
          image.data.set(FAR_GROUND, (y * page.width + x) * 4);
      }
    }
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    this.#drawn = { key, canvas };
    return canvas;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {[number, number][]} hollows
   * @param {number} size
   */
  #drawEdges(pen, hollows, size) {
    const { page } = this.walker;
    const [walls, ledges] = [new Path2D(), new Path2D()];
    for (const [x, y] of hollows) {
      for (const [dx, dy] of SIDES) {
        const isLedge = page.level(x, y) - page.level(x + dx, y + dy) > 1;
        const path = this.looksSolid(x + dx, y + dy) ? walls : isLedge ? ledges : null;
        path?.moveTo(x + (1 + dx - dy) / 2, y + (1 + dy - dx) / 2);
        path?.lineTo(x + (1 + dx + dy) / 2, y + (1 + dy + dx) / 2);
      }
    }
    pen.lineCap = "square";
    pen.lineWidth = Math.max(0.1, 1 / size);
    pen.strokeStyle = INK.ledge;
    pen.stroke(ledges);
    pen.strokeStyle = INK.wall;
    pen.stroke(walls);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Thing} thing
   */
  #drawThing(pen, thing) {
    const { x, y, type } = thing;
    const isUsed = this.walker.used.has(thing);
    if (type === "key" && isUsed) return;
    const label = [thing.lock, thing.opens].find(isLabel);
    const plain = MARKS.get(type) ?? (isDoor(thing) ? "#c79a5e" : "#8d939c");
    pen.fillStyle = label === undefined ? plain : this.walker.page.lockColour(label);
    pen.globalAlpha = isUsed ? 0.45 : 1;
    pen.beginPath();
    if (isDoor(thing)) {
      const isAcross = this.walker.page.isHollow(x, y - 1) && this.walker.page.isHollow(x, y + 1);
      if (isAcross) pen.rect(x, y + 0.3, 1, 0.4);
      else pen.rect(x + 0.3, y, 0.4, 1);
    } else if (thing.solid || ["entrance", "exit", "lift"].includes(type)) {
      pen.rect(x + 0.15, y + 0.15, 0.7, 0.7);
    } else if (label !== undefined) {
      for (const [dx, dy] of SIDES) pen.lineTo(x + 0.5 + dx * 0.45, y + 0.5 + dy * 0.45);
    } else {
      pen.arc(x + 0.5, y + 0.5, MARKS.has(type) && type !== "light" ? 0.27 : 0.16, 0, 2 * Math.PI);
    }
    pen.fill();
    pen.globalAlpha = 1;
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} x
 * @param {number} y
 * @param {number} facing
 * @param {number} radius
 */
function drawArrow(pen, x, y, facing, radius) {
  pen.translate(x, y);
  pen.rotate((facing * Math.PI) / 2);
  pen.scale(radius, radius);
  const arrow = new Path2D("M0 -1 L0.8 0.8 L0 0.4 L-0.8 0.8 Z");
  pen.lineWidth = 0.35;
  pen.lineJoin = "round";
  pen.strokeStyle = "#000000";
  pen.stroke(arrow);
  pen.fillStyle = INK.walker;
  pen.fill(arrow);
}
