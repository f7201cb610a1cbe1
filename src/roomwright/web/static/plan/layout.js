// Where the rooms of a plan stand on its board, and how its links run between them.

/** @import { Chart, Point } from "../types.js" */
/** @typedef {Map<string, Point>} Cells The column and the row of each room, by name. */

// In cells: how near a link may pass a room that it does not join, and how far it may swing out.
const CLEARANCE = 0.42;
const SWINGS = [0, 2, 3, 4, 5, 6, 8, 10].flatMap((quarters) => [quarters / 4, -quarters / 4]);

/**
 * The first room stands at the top, and each of the others a row below the room that it is
 * reached from. Every branch has columns of its own, so that only a loop can cross a link.
 * @param {Chart} chart @returns {Cells}
 */
export function layOut({ rooms, links }) {
  /** @type {Map<string, string[]>} */
  const beyond = new Map();
  /** @type {Cells} */
  const cells = new Map();
  /** The last column taken in each row. @type {number[]} */
  const taken = [];
  /** @param {string} name @param {number} y @param {number} wanted @returns {number} its column */
  const place = (name, y, wanted) => {
    const least = Math.max(wanted, (taken[y] ?? -1) + 1);
    const next = beyond.get(name) ?? [];
    const columns = next.map((child) => place(child, y + 1, least - (next.length >> 1)));
    const x = Math.max(least, columns[(columns.length - 1) >> 1] ?? 0);
    cells.set(name, { x, y });
    taken[y] = x;
    return x;
  };
  for (const { name: root } of rooms) {
    if (beyond.has(root)) continue;
    beyond.set(root, []);
    for (const queue = [root]; queue.length; ) {
      const here = /** @type {string} */ (queue.shift());
      // A shortcut leads back, and would pull the far end of the floor up beside its start.
      for (const { a, b } of links.filter((link) => !link.shortcut)) {
        const there = a === here ? b : b === here ? a : null;
        if (there === null || beyond.has(there)) continue;
        beyond.set(there, []).get(here)?.push(there);
        queue.push(there);
      }
    }
    place(root, 0, 1);
  }
  return cells;
}

/**
 * The middle of each link. One that would run over a room, or meet another's middle, is bent.
 * @param {Chart} chart @param {Cells} cells @returns {Point[]}
 */
export function middlesOf({ links }, cells) {
  /** @type {Point[]} */
  const used = [];
  return links.map(({ a, b }) => {
    const [from, to] = [a, b].map((name) => cells.get(name) ?? { x: 0, y: 0 });
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const length = Math.hypot(dx, dy);
    const others = [...cells.values()].filter((cell) => cell !== from && cell !== to);
    /** @param {number} swing @param {number} t from 0 to 1 along it */
    const along = (swing, t) => {
      const aside = (4 * t * (1 - t) * swing) / length;
      return { x: from.x + t * dx - aside * dy, y: from.y + t * dy + aside * dx };
    };
    /** @param {number} swing */
    const clashes = (swing) => {
      const points = [2, 3, 4, 5, 6, 7, 8].map((tenth) => along(swing, tenth / 10));
      const over = others.filter((cell) => points.some((point) => isNear(point, cell)));
      const middle = along(swing, 0.5);
      if (middle.x < -0.3 || middle.y < -0.3) return Number.MAX_VALUE;
      // A link is tapped at its middle, so that must be clear even if the line crosses a room.
      const gaps = [...others, ...used].map(({ x, y }) => Math.hypot(x - middle.x, y - middle.y));
      return over.length + 100 * Math.max(0, CLEARANCE - Math.min(...gaps));
    };
    const scores = (clashes(0) ? SWINGS : [0]).map(clashes);
    const best = SWINGS[scores.indexOf(Math.min(...scores))];
    used.push(along(best, 0.5));
    return along(best, 0.5);
  });
}

/** @param {Point} a @param {Point} b */
const isNear = (a, b) => (a.x - b.x) ** 2 + (a.y - b.y) ** 2 < CLEARANCE ** 2;
