// The walk view: a first-person, square-by-square walk through the sheets of a floor.

/** @import {Mesh, Place, Sheet} from "./types.js" */
/** @import {Command} from "./controls.js" */
/** @import {Choice} from "./hud.js" */
/** @import {Picture} from "./view.js" */
/** @import {Event} from "./walker.js" */
import { FACINGS } from "../sheet/squares.js";
import { Automap } from "./automap.js";
import { listenToButton, listenToKeys, listenToPanning, listenToSwipes } from "./controls.js";
import { Hud } from "./hud.js";
import { caption, rideLabel, sentence, summary } from "./speech.js";
import { View } from "./view.js";
import { entranceOf, Walker } from "./walker.js";

/**
 * @typedef {object} WalkOptions
 * @property {Sheet[]} sheets the sheet files of one floor
 * @property {Mesh[]} meshes the mesh of each
 * @property {Place | null} [start] without one, the entrance
 * @property {() => void} [onClose] called when the user leaves, but not by `close()`
 * @property {() => void} [onDown] given if there is a floor below: an exit then offers to go down
 */

const STEPS = { forward: 0, right: 1, back: 2, left: 3 };
const TROUBLES = {
  on: "",
  lost: "The browser took the 3D picture away. Walk on by the map until it comes back, or leave and start the walk again.",
  none: "This browser cannot show the 3D view, which needs WebGL 2. Turn on hardware acceleration or try another browser. You can still walk by the map.",
};
const MOST_STOPS_SHOWN = 50;
const REPEAT_MILLISECONDS = 200;
const DOUBLE_TAP_MILLISECONDS = 500;

/** @type {Promise<unknown> | undefined} */
let styled;

/**
 * Fill the screen with a walk.
 * @param {HTMLElement} container
 * @param {WalkOptions} options
 * @returns {Promise<{close: () => void}>}
 */
export async function openWalk(container, { sheets, meshes, start = null, onClose, onDown }) {
  styled ??= linkStyles();
  await styled;
  const hud = new Hud();
  const ending = new AbortController();
  const opener = document.activeElement;
  const close = () => {
    if (ending.signal.aborted) return;
    ending.abort();
    hud.root.remove();
    if (opener instanceof HTMLElement) opener.focus();
  };
  const leave = () => {
    close();
    onClose?.();
  };
  container.append(hud.root);
  hud.root.focus();
  hud.leave.addEventListener("click", (event) => {
    if (event.detail) shield(hud.leave);
    leave();
  });

  const walker = Walker.on(sheets, start);
  if (walker) {
    new Walk(hud, walker, meshes, { leave, onDown }, ending.signal).begin();
  } else {
    hud.root.dataset.state = "empty";
    const cure = "Draw some floor on this sheet, or grow a floor from it.";
    hud.showEnding("Nothing to walk on", cure, [["Done", leave]]);
    listenToKeys(hud.root, (command) => command === "leave" && leave(), ending.signal);
  }
  return { close };
}

/** Catch the second tap of a double tap, which would land on the page beneath. @param {Element} button */
function shield(button) {
  const { left, top, width, height } = button.getBoundingClientRect();
  const cover = document.body.appendChild(document.createElement("div"));
  cover.className = "walk-shield";
  const box = { left: left - 16, top: top - 16, width: width + 32, height: height + 32 };
  for (const [name, pixels] of Object.entries(box)) cover.style.setProperty(name, `${pixels}px`);
  setTimeout(() => cover.remove(), DOUBLE_TAP_MILLISECONDS);
}

function linkStyles() {
  const link = document.createElement("link");
  link.rel = "stylesheet";
  link.href = new URL("walk.css", import.meta.url).href;
  return new Promise((resolve, reject) => {
    link.addEventListener("load", resolve);
    link.addEventListener("error", () => {
      styled = undefined;
      link.remove();
      reject(new Error("The walk view could not be loaded. Check the connection and try again."));
    });
    document.head.append(link);
  });
}

/** Passes commands to the walker, and shows what came of them. */
class Walk {
  #lastMove = 0;
  /** When the last ride began, and where. @type {{at: number, from: Place} | null} */
  #lastRide = null;
  /** The walk that a restart ended, until the new one takes a step. @type {{walker: Walker, automap: Automap} | null} */
  #undone = null;

  /**
   * @param {Hud} hud
   * @param {Walker} walker
   * @param {Mesh[]} meshes
   * @param {{leave: () => void, onDown?: () => void}} ways out of the walk
   * @param {AbortSignal} signal
   */
  constructor(hud, walker, meshes, { leave, onDown }, signal) {
    this.hud = hud;
    this.walker = walker;
    this.start = walker.place;
    this.leave = leave;
    this.onDown = onDown;
    this.automap = new Automap(walker);
    this.view = new View(hud.picture, meshes, walker, {
      signal,
      onPicture: (picture) => this.#showPicture(picture),
      onRest: () => this.#mark({ moving: false }),
    });
    const obey = this.#obey.bind(this);
    listenToKeys(hud.root, obey, signal);
    listenToSwipes(hud.picture, obey);
    listenToPanning(hud.largeMap, (...change) => {
      this.automap.pan(hud.largeMap, ...change);
      this.#drawMaps();
    });
    for (const [move, button] of hud.pad) listenToButton(button, move, obey, signal);
    hud.mapButton.addEventListener("click", () => obey("map"));
    const watcher = new ResizeObserver(() => {
      this.view.redraw();
      this.#refresh();
    });
    watcher.observe(hud.stage);
    signal.addEventListener("abort", () => watcher.disconnect());
  }

  begin() {
    this.#mark({ state: "walking" });
    this.#tell(this.walker.arrival);
    this.hud.message.textContent ||= this.walker.pages.some(({ things }) =>
      things.some((thing) => thing.type === "exit"),
    )
      ? "Find the exit."
      : "There is no exit yet. Look around.";
  }

  /** @param {Place} place */
  #restart(place) {
    const walker = new Walker(this.walker.pages, place);
    if (this.walker.steps) this.#undone = { walker: this.walker, automap: this.automap };
    this.#resume({ walker, automap: new Automap(walker) });
    this.begin();
  }

  #undoRestart() {
    const undone = this.#undone;
    this.#undone = null;
    if (undone) this.#resume(undone);
    this.#tell([]);
  }

  /** @param {{walker: Walker, automap: Automap}} walk */
  #resume({ walker, automap }) {
    [this.walker, this.automap, this.#lastRide] = [walker, automap, null];
    this.view.restart(walker);
    this.hud.hideEnding();
    this.#showMap(this.hud.root.dataset.picture !== "on");
  }

  /**
   * @param {Command} command
   * @param {boolean} [isRepeat]
   */
  #obey(command, isRepeat = false) {
    const { hud, walker, view } = this;
    const isEnded = !hud.ending.hidden;
    if (command === "leave") {
      const isReading = isEnded && hud.root.dataset.state === "walking";
      const isMapInTheWay = !hud.mapPanel.hidden && hud.root.dataset.picture === "on";
      if (isReading) hud.hideEnding();
      else if (isMapInTheWay && !isEnded) this.#showMap(false);
      else this.leave();
      return;
    }
    // A held key goes at a walking pace, and stops the moment it is let go.
    const isEarly =
      view.camera.isMoving || performance.now() - this.#lastMove < REPEAT_MILLISECONDS;
    if (isEnded || (isRepeat && isEarly)) return;
    if (command === "map") {
      this.#showMap(Boolean(hud.mapPanel.hidden));
    } else if (command === "zoomIn" || command === "zoomOut") {
      if (!hud.mapPanel.hidden)
        this.automap.pan(hud.largeMap, 0, 0, command === "zoomIn" ? 1.5 : 1 / 1.5);
      this.#drawMaps();
    } else if (command === "use") {
      const [action] = this.#actions();
      if (action) action[1]();
      else if (walker.shutDoor(walker.ahead())) this.#tell(walker.open());
    } else if (command === "turnLeft" || command === "turnRight") {
      walker.turn(command === "turnLeft" ? -1 : 1);
      view.follow("turn");
      this.#refresh();
    } else {
      const toward = walker.ahead(STEPS[command]);
      const { moved, events } = walker.step(STEPS[command]);
      if (!moved) view.follow("bump", toward);
      else view.follow(events.some((event) => event.kind === "opened") ? "door" : "step");
      this.#tell(events);
    }
    this.#lastMove = performance.now();
  }

  /** @returns {Choice[]} */
  #actions() {
    const { walker } = this;
    const stops = walker.stops().slice(0, MOST_STOPS_SHOWN);
    /** @type {Choice[]} */
    const actions = stops.map((stop) => [rideLabel(walker, stop, stops), () => this.#ride(stop)]);
    if (walker.shutDoor(walker.ahead())?.type === "door") {
      actions.push(["Open", () => this.#tell(walker.open())]);
    }
    return actions;
  }

  /** @param {Place} stop */
  #ride(stop) {
    const [last, from] = [this.#lastRide, this.walker.place];
    const isBack =
      last && last.from.page === stop.page && last.from.x === stop.x && last.from.y === stop.y;
    if (isBack && performance.now() - last.at < DOUBLE_TAP_MILLISECONDS) return;
    const { moved, events } = this.walker.ride(stop);
    if (moved) this.view.follow("ride");
    this.#tell(events);
    this.#lastRide = moved ? { at: performance.now(), from } : null;
  }

  /** @param {Event[]} events */
  #tell(events) {
    const { hud, walker } = this;
    const sentences = events.map((event) => sentence(event, walker)).filter(Boolean);
    hud.message.textContent = sentences.join(" ");
    hud.message.scrollTop = 0;
    if (events.some(({ kind }) => kind === "opened" || kind === "gained")) {
      this.view.restage(
        events.some((event) => event.kind === "opened" && event.thing.type === "cover"),
      );
    }
    if (walker.steps) this.#undone = null;
    this.automap.look();
    this.#refresh();
    if (!events.some(({ kind }) => kind === "exit")) return;
    const carryOn = () => {
      hud.hideEnding();
      this.#mark({ state: "walking" });
    };
    this.#mark({ state: "ended" });
    /** @type {Choice[]} */
    const down = this.onDown ? [["Go down", this.onDown]] : [];
    hud.showEnding(this.onDown ? "You found the way down" : "You found the exit", summary(walker), [
      ...down,
      ["Done", this.leave],
      ["Keep walking", carryOn],
      ["Walk again", () => this.#restart(this.start)],
    ]);
  }

  #refresh() {
    const { hud, walker } = this;
    const { page, x, y } = walker.place;
    const [facing, held] = [FACINGS[walker.facing], [...walker.held]];
    // The view's constructor calls back here, before `this.view` is set.
    const moving = this.view?.camera.isMoving ?? false;
    this.#mark({ page, x, y, facing, moving, steps: walker.steps, held: JSON.stringify(held) });
    const room = walker.page.roomAt(x, y);
    const unnamed = walker.page.sheet.rooms?.length ? "Passage" : walker.page.sheet.name || "Sheet";
    hud.place.textContent = room ? room.name?.toUpperCase() || room.kind || "Room" : unnamed;
    hud.place.classList.toggle("walk-drawn", ["store", "prefab"].includes(room?.source ?? ""));
    const part = walker.pages.length > 1 ? ` · sheet ${page + 1}` : "";
    hud.bearing.textContent = `${facing} · ${x}, ${y}${part}`;
    hud.caption.textContent = caption(walker);
    hud.showKeys(held, (lock) => {
      const holder = [walker.page, ...walker.pages].find((each) => each.lockColours.has(lock));
      return (holder ?? walker.page).lockColour(lock);
    });
    const choices = this.#actions();
    if (this.#undone) choices.push(["Undo restart", () => this.#undoRestart()]);
    if (hud.fitMessage()) {
      const read = () =>
        hud.showEnding("", hud.message.textContent ?? "", [["Close", () => hud.hideEnding()]]);
      choices.push(["Read it all", read]);
    }
    hud.offer(hud.actions, choices);
    this.#drawMaps();
  }

  /** @param {Picture} picture */
  #showPicture(picture) {
    this.#mark({ picture });
    this.hud.trouble.textContent = TROUBLES[picture];
    this.#showMap(picture !== "on");
  }

  /** @param {boolean} isShown */
  #showMap(isShown) {
    const { hud, automap } = this;
    if (!isShown) automap.moved = null;
    hud.mapPanel.hidden = !isShown;
    hud.mapButton.setAttribute("aria-expanded", String(isShown));
    const reveal = () => {
      automap.showsAll = !automap.showsAll;
      automap.moved = null;
      this.#showMap(true);
    };
    const home = entranceOf(this.walker.pages);
    const first = home && this.walker.pages[home.page].isFree(home.x, home.y) ? home : null;
    hud.offer(hud.mapChoices, [
      [automap.showsAll ? "Show only seen" : "Show all", reveal],
      // A walk begun behind a lock may have no other way out.
      [first ? "Restart at entrance" : "Restart", () => this.#restart(first ?? this.start)],
    ]);
    // The map changes how much room there is for the message.
    this.#refresh();
  }

  #drawMaps() {
    this.automap.draw(this.hud.smallMap, false);
    this.automap.draw(this.hud.largeMap, true);
  }

  /** @param {Record<string, string | number | boolean>} facts for styles and tests to read */
  #mark(facts) {
    for (const [name, value] of Object.entries(facts)) this.hud.root.dataset[name] = String(value);
  }
}
