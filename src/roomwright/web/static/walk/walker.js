// The rules of walking, as the proof has them. Nothing here touches the page or the picture.

/** @import {Label, Note, Place, Sheet, Thing} from "./types.js" */
import { FACINGS, isDoor, SIDES } from "../sheet/squares.js";
import { isLabel, Page } from "./page.js";

/**
 * @typedef {{kind: "wall" | "pit" | "high" | "low" | "exit"}
 *   | {kind: "solid" | "locked" | "opened" | "gained", thing: Thing}
 *   | {kind: "rode", to: Place}
 *   | {kind: "note", note: Note}} Event
 */
/** @typedef {{moved: boolean, events: Event[]}} Outcome */

export class Walker {
  /** @type {Set<Label>} */
  held = new Set();
  /**
   * Doors and covers that stand open, keys taken and switches thrown.
   * @type {Set<Thing>}
   */
  used = new Set();
  steps = 0;

  /**
   * @param {Page[]} pages
   * @param {Place} place
   */
  constructor(pages, place) {
    this.pages = pages;
    this.place = place;
    this.facing = firstFacing(this.page, place);
    /** What happened on being put down. */
    this.arrival = this.#arrive(place).filter((event) => event.kind !== "exit");
  }

  /**
   * A walker at the free square nearest to `start`, or to the entrance. Null if there is none.
   * @param {Sheet[]} sheets
   * @param {Place | null} [start]
   */
  static on(sheets, start = null) {
    const pages = sheets.map((sheet) => new Page(sheet));
    const wanted = start && pages[start.page] ? start : entranceOf(pages);
    const others = pages.map((_, page) => ({ page, x: 0, y: 0 }));
    for (const near of wanted ? [wanted, ...others] : others) {
      const place = nearestFree(pages[near.page], near);
      if (place) return new Walker(pages, place);
    }
    return null;
  }

  get page() {
    return this.pages[this.place.page];
  }

  /**
   * The square one step away.
   * @param {number} [turns] quarter turns to the right of straight ahead
   * @returns {Place}
   */
  ahead(turns = 0) {
    const [dx, dy] = SIDES[(this.facing + turns + 4) % 4];
    return { page: this.place.page, x: this.place.x + dx, y: this.place.y + dy };
  }

  /** @param {number} turns quarter turns to the right */
  turn(turns) {
    this.facing = (this.facing + turns + 4) % 4;
  }

  /**
   * @param {number} turns quarter turns to the right of straight ahead
   * @returns {Outcome}
   */
  step(turns) {
    const to = this.ahead(turns);
    const obstacle = this.#obstacle(to);
    if (obstacle) return { moved: false, events: [obstacle] };
    this.steps += 1;
    return { moved: true, events: this.#arrive(to) };
  }

  /** The other stops of the lifts underfoot. */
  stops() {
    const { page, x, y } = this.place;
    const links = new Set(this.page.thingsAt(x, y).flatMap(linkOf));
    if (!links.size) return [];
    return this.pages.flatMap((other, index) =>
      other.things
        .filter((lift) => linkOf(lift).some((link) => links.has(link)))
        .filter((lift) => other.isFree(lift.x, lift.y))
        .filter((lift) => index !== page || lift.x !== x || lift.y !== y)
        .map((lift) => ({ page: index, x: lift.x, y: lift.y })),
    );
  }

  /**
   * @param {Place} to one of `stops()`
   * @returns {Outcome}
   */
  ride(to) {
    const thing = this.shutLock(to);
    if (thing) return { moved: false, events: [{ kind: "locked", thing }] };
    this.steps += 1;
    this.facing = firstFacing(this.pages[to.page], to);
    return { moved: true, events: [{ kind: "rode", to }, ...this.#arrive(to)] };
  }

  /**
   * Open the door or the cover ahead without stepping through.
   * @returns {Event[]}
   */
  open() {
    const to = this.ahead();
    if (!this.shutDoor(to)) return [];
    const obstacle = this.#obstacle(to);
    return obstacle ? [obstacle] : this.#openDoors(to);
  }

  /** @param {Place} place */
  shutDoor({ page, x, y }) {
    return this.pages[page].thingsAt(x, y).find((t) => isDoor(t) && !this.used.has(t));
  }

  /** @param {Place} place */
  shutLock({ page, x, y }) {
    return this.pages[page].thingsAt(x, y).find((thing) => this.isLocked(thing));
  }

  /** @param {Thing} thing */
  isLocked(thing) {
    return isLabel(thing.lock) && !this.held.has(thing.lock);
  }

  /**
   * @param {Place} to
   * @returns {Event | null}
   */
  #obstacle(to) {
    const { page, place } = this;
    if (!page.isOpen(to.x, to.y)) return { kind: page.tile(to.x, to.y) === "_" ? "pit" : "wall" };
    const rise = page.level(to.x, to.y) - page.level(place.x, place.y);
    const solid = page.thingsAt(to.x, to.y).find((thing) => thing.solid);
    const lock = this.shutLock(to);
    if (solid) return solid.type === "cover" ? { kind: "wall" } : { kind: "solid", thing: solid };
    if (Math.abs(rise) <= 1) return lock ? { kind: "locked", thing: lock } : null;
    if (this.shutDoor(to)?.type === "cover") return { kind: "wall" };
    return { kind: rise > 0 ? "high" : "low" };
  }

  /**
   * @param {Place} place
   * @returns {Event[]}
   */
  #openDoors({ page, x, y }) {
    const shut = this.pages[page].thingsAt(x, y).filter((t) => isDoor(t) && !this.used.has(t));
    for (const thing of shut) this.used.add(thing);
    return shut.map((thing) => ({ kind: "opened", thing }));
  }

  /** @param {Place} place */
  #arrive(place) {
    this.place = place;
    const { page } = this;
    const { x, y } = place;
    const events = this.#openDoors(place);
    const inReach = [
      [x, y],
      ...SIDES.map(([dx, dy]) => [x + dx, y + dy]).filter(([nx, ny]) => !page.isFree(nx, ny)),
    ];
    for (const thing of inReach.flatMap(([nx, ny]) => page.thingsAt(nx, ny))) {
      const isFirst = isLabel(thing.opens) && !this.held.has(thing.opens);
      const isLoose = thing.type === "key" || thing.type === "switch";
      if (isLabel(thing.opens)) this.held.add(thing.opens);
      if (isFirst || (isLoose && !this.used.has(thing))) events.push({ kind: "gained", thing });
      if (isLoose) this.used.add(thing);
    }
    for (const note of inReach.flatMap(([nx, ny]) => page.notesAt(nx, ny))) {
      events.push({ kind: "note", note });
    }
    if (page.thingsAt(x, y).some((thing) => thing.type === "exit")) events.push({ kind: "exit" });
    return events;
  }
}

/** @param {Thing} thing */
function linkOf(thing) {
  return thing.type === "lift" && isLabel(thing.link) ? [thing.link] : [];
}

/**
 * @param {Page[]} pages
 * @returns {Place | null}
 */
export function entranceOf(pages) {
  for (const [page, { things }] of pages.entries()) {
    const found = things.find((thing) => thing.type === "entrance");
    if (found) return { page, x: found.x, y: found.y };
  }
  return null;
}

/**
 * The nearest square to stand on. One with no door or lock is better, however far.
 * @param {Page} page
 * @param {Place} near
 * @returns {Place | null}
 */
function nearestFree(page, near) {
  /** @type {(x: number, y: number) => boolean} */
  const isGate = (x, y) => {
    const things = page.thingsAt(x, y);
    const isEntrance = things.some((thing) => thing.type === "entrance");
    return !isEntrance && things.some((thing) => isDoor(thing) || isLabel(thing.lock));
  };
  if (page.isFree(near.x, near.y) && !isGate(near.x, near.y)) return near;
  const gatePenalty = page.width ** 2 + page.height ** 2;
  let best = null;
  let least = Number.POSITIVE_INFINITY;
  for (let y = 0; y < page.height; y++) {
    for (let x = 0; x < page.rows[y].length; x++) {
      const distance = (x - near.x) ** 2 + (y - near.y) ** 2;
      if (distance >= least || !page.isFree(x, y)) continue;
      const cost = distance + (isGate(x, y) ? gatePenalty : 0);
      if (cost < least) [best, least] = [{ page: near.page, x, y }, cost];
    }
  }
  return best;
}

/**
 * The way that an entrance or a lift faces, or else the way with the longest view.
 * @param {Page} page
 * @param {Place} place
 */
function firstFacing(page, { x, y }) {
  const drawn = page.thingsAt(x, y).find((t) => t.facing && ["entrance", "lift"].includes(t.type));
  if (drawn?.facing) return FACINGS.indexOf(drawn.facing);
  const views = SIDES.map(([dx, dy]) => {
    let far = 1;
    while (far < 12 && page.isOpen(x + dx * far, y + dy * far)) {
      if (page.thingsAt(x + dx * far, y + dy * far).some((t) => t.solid || isDoor(t))) break;
      far += 1;
    }
    return far;
  });
  return views.indexOf(Math.max(...views));
}
