// A plan as rooms and links to touch. It shows a chart and reports gestures, and changes nothing.

import { SLOP } from "../map/gestures.js";
import { samePlace } from "../sheet/squares.js";
import { button, fill, h, refill, svg } from "../ui/dom.js";
import { middlesOf } from "./layout.js";

/** @import { Chart, ChartLink, ChartRoom, Point } from "../types.js" */
/** @import { Cells } from "./layout.js" */

/**
 * @typedef {object} Touches
 * @property {(part: ChartRoom | ChartLink) => void} tap
 * @property {(cell: Point, from?: ChartRoom) => void} add on an empty cell, by a tap or a drag
 * @property {(from: ChartRoom, to: ChartRoom) => void} join
 */

// A cell in CSS pixels. Three fit across the narrowest phone, with a finger's width between rooms.
const WIDTH = 108;
const HEIGHT = 92;
// Any smaller, and the names could not be read.
const LEAST_ZOOM = 0.72;

// A floor's own plan spells each kind out, as in "the boss in a HALL", which is too long to show.
const SPELLED_KIND = /(?:^| in )an? (\p{Lu}[^\p{Ll}]+)$/u;

/** What a room is called on the board. @param {ChartRoom} room */
export const calledOf = ({ name, label }) =>
  label.replace(SPELLED_KIND, (_, kind) => `\n${kind}`).trim() ||
  name.replace(/^r(?=\d+$)/, "Room ");

/** The word and the icon for what stands in a link. @param {ChartLink} link */
function gateOf({ lock, secret, shortcut, lift, junction }) {
  if (lock != null) return [`${secret ? "secret, " : ""}locked ${lock}`.trim(), "lock"];
  if (shortcut) return ["shortcut", "switch"];
  if (secret) return ["secret", "cover"];
  return lift ? ["lift", "lift"] : [junction == null ? "open" : "junction", "dot"];
}

export class Board {
  #lines = svg("svg");
  #parts = h("div");
  #band = svg("path", { class: "band" });
  #sheet = h("div", { class: "cells" }, this.#lines, this.#parts);
  element = h("div", { class: "board" }, this.#sheet);
  /** @type {Chart} */ #chart = { rooms: [], links: [] };
  /** @type {Cells} */ #cells = new Map();
  #zoom = 1;
  #touches;

  /** @param {Touches | null} touches null for a plan that is only looked at */
  constructor(touches) {
    this.#touches = touches;
    this.element.classList.toggle("editable", touches !== null);
    this.#sheet.addEventListener("click", (event) => {
      if (/** @type {Element} */ (event.target).closest("button")) return;
      const cell = this.#cellAt(event);
      if (!this.#roomIn(cell)) touches?.add(cell);
    });
  }

  /** @param {Chart} chart @param {Cells} cells @param {ChartRoom | ChartLink | null} chosen */
  show(chart, cells, chosen) {
    [this.#chart, this.#cells] = [chart, cells];
    const middles = middlesOf(chart, cells);
    // There is always an empty column and row to add to.
    const spare = this.#touches ? 2 : 1;
    const all = [...cells.values(), ...middles];
    const [columns, rows] = /** @type {const} */ (["x", "y"]).map(
      (axis) => Math.ceil(Math.max(0, ...all.map((cell) => cell[axis]))) + spare,
    );
    Object.assign(this.#sheet.style, {
      width: `${columns * WIDTH}px`,
      height: `${rows * HEIGHT}px`,
    });
    const rooms = new Map(chart.rooms.map((room) => [room.name, room]));
    const paths = chart.links.map((link, index) => {
      const [from, middle, to] = [cells.get(link.a), middles[index], cells.get(link.b)].map(
        centreOf,
      );
      const bend = `${2 * middle.x - (from.x + to.x) / 2} ${2 * middle.y - (from.y + to.y) / 2}`;
      const look = link.secret || link.lift ? "dashed" : "";
      return svg("path", { d: `M${from.x} ${from.y}Q${bend} ${to.x} ${to.y}`, class: look });
    });
    const gates = chart.links.map((link, index) => {
      const [word, icon] = gateOf(link);
      const [a, b] = [link.a, link.b].map((name) =>
        calledOf(rooms.get(name) ?? { name, label: "" }),
      );
      const options = { icon, look: `bare gate ${icon}`, pressed: link === chosen };
      const gate = button(`${a} to ${b}: ${word}`, () => this.#touches?.tap(link), options);
      if (link.lock) gate.append(h("small", {}, link.lock));
      return placed(gate, middles[index]);
    });
    const nodes = chart.rooms.map((room) =>
      placed(this.#node(room, room === chosen), cells.get(room.name)),
    );
    fill(this.#lines, ...paths, this.#band);
    refill(this.#parts, ...gates, ...nodes);
  }

  /** Show as much of it as can be read. Only for a plan that is not touched. */
  shrinkToFit() {
    const { offsetWidth, offsetHeight } = this.#sheet;
    const { clientWidth, clientHeight } = this.element;
    const fitting = Math.min(clientWidth / offsetWidth, clientHeight / offsetHeight);
    this.#zoom = Math.max(LEAST_ZOOM, Math.min(1, fitting));
    this.#sheet.style.zoom = `${this.#zoom}`;
  }

  /** Scroll so that a room is in view. @param {ChartRoom} room */
  reveal(room) {
    const { x, y } = centreOf(this.#cells.get(room.name));
    const { clientWidth, clientHeight } = this.element;
    this.element.scrollTo(x * this.#zoom - clientWidth / 2, y * this.#zoom - clientHeight / 2);
  }

  /** @param {ChartRoom} room @param {boolean} pressed */
  #node(room, pressed) {
    const touches = this.#touches;
    /** @type {PointerEvent | null} */
    let start = null;
    let dragged = false;
    const tap = () => dragged || touches?.tap(room);
    const node = button(calledOf(room), tap, { look: "node", pressed, title: calledOf(room) });
    if (!touches) return node;
    const end = () => {
      start = null;
      this.#band.removeAttribute("d");
    };
    node.addEventListener("pointerdown", (event) => {
      [start, dragged] = [event, false];
      node.setPointerCapture(event.pointerId);
    });
    node.addEventListener("pointermove", (event) => {
      if (!start) return;
      dragged ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > SLOP;
      const [from, to] = [centreOf(this.#cells.get(room.name)), this.#pointAt(event)];
      if (dragged) this.#band.setAttribute("d", `M${from.x} ${from.y}L${to.x} ${to.y}`);
    });
    // Otherwise a quick drag counts as a fling, which the next tap is spent on stopping.
    node.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault());
    node.addEventListener("pointercancel", end);
    node.addEventListener("pointerup", (event) => {
      end();
      const { left, top, right, bottom } = this.element.getBoundingClientRect();
      const { clientX: x, clientY: y } = event;
      if (!dragged || x < left || x > right || y < top || y > bottom) return;
      const cell = this.#cellAt(event);
      const target = this.#roomIn(cell);
      if (!target) touches.add(cell, room);
      else if (target !== room) touches.join(room, target);
    });
    return node;
  }

  /** @param {MouseEvent} event */
  #pointAt({ clientX, clientY }) {
    const { left, top } = this.#sheet.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** @param {MouseEvent} event */
  #cellAt(event) {
    const { x, y } = this.#pointAt(event);
    return { x: Math.floor(x / WIDTH), y: Math.floor(y / HEIGHT) };
  }

  /** @param {Point} cell */
  #roomIn(cell) {
    return this.#chart.rooms.find(({ name }) => samePlace(this.#cells.get(name) ?? cell, cell));
  }
}

/** @param {Point} [cell] */
const centreOf = ({ x, y } = { x: 0, y: 0 }) => ({ x: (x + 0.5) * WIDTH, y: (y + 0.5) * HEIGHT });

/** @param {HTMLElement} element @param {Point} [cell] */
function placed(element, cell) {
  const { x, y } = centreOf(cell);
  Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
  return element;
}
