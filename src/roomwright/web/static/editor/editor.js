// The screen on which a sheet or a floor is drawn, grown and walked.

import { Gestures } from "../map/gestures.js";
import { Marker } from "../map/marks.js";
import { Stage } from "../map/stage.js";
import { Draft } from "../outbox.js";
import { Refusal } from "../sheet/edits.js";
import { drawnBox, FLOOR, firstVersion, holds, moved } from "../sheet/squares.js";
import { tidy } from "../sheet/tidying.js";
import { toast } from "../ui/dialogs.js";
import { button, counted, h } from "../ui/dom.js";
import { Bar } from "./bar.js";
import { Dock } from "./dock.js";
import { markFindings } from "./findings.js";
import { Grower } from "./grower.js";
import { History } from "./history.js";
import { Inspector } from "./inspector.js";
import { Keeping } from "./keeping.js";
import { listenForKeys } from "./keys.js";
import { openMirror, pressToPlaceMirror } from "./mirror.js";
import { Panels } from "./panels.js";
import { markRooms } from "./report.js";
import { Selection } from "./selection.js";
import { TOOLS } from "./tools.js";

/** @import { App } from "../app.js" */
/** @import { Box, Layer, Point, Version } from "../types.js" */
/** @import { Mirror } from "../sheet/mirrors.js" */
/** @import { Furniture } from "./furniture.js" */
/** @typedef {keyof typeof TOOLS} ToolName */

const FOLLOW_EVERY = 3000;

export class Editor {
  /** @type {ToolName} */ tool = "rectangle";
  /** What the painting tools lay down. @type {{layer: Layer, char: string}} */
  ink = { layer: "squares", char: FLOOR };
  thingType = "door";
  /** The kind that the note tool writes with one tap; null opens the note. @type {string | null} */
  noteKind = null;
  eraseSquares = true;
  /** @type {Furniture | null} */ furniture = null;
  /** @type {Mirror | null} */ mirror = null;
  /** Whether the next tap moves the mirror. */
  placingMirror = false;
  keeping = new Keeping();
  /** A square being pointed out, or the box being dragged. @type {Box | null} */
  #pointed = null;
  stage = new Stage();
  #undo = button("Undo", () => this.step("undo"), { icon: "undo", look: "bare" });
  #redo = button("Redo", () => this.step("redo"), { icon: "redo", look: "bare" });
  #mirror = button("Draw in a mirror", () => openMirror(this), { icon: "mirror", look: "bare" });
  #corner = h("div", { class: "floating history" }, this.#undo, this.#redo, this.#mirror);

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.draft = new Draft("", app.settings.blank);
    this.history = new History(firstVersion(this.draft.sheet));
    this.selection = new Selection(this);
    this.inspector = new Inspector(this);
    this.grower = new Grower(this);
    this.bar = new Bar(this);
    this.dock = new Dock(this);
    this.panels = new Panels(this);
    this.gestures = new Gestures(this.stage, {
      press: (at) => {
        this.pointOut(null);
        return (this.placingMirror ? pressToPlaceMirror : TOOLS[this.tool].press)(this, at);
      },
      cancel: () => {
        this.pointOut(null);
        this.selection.cancelDrag();
      },
    });
    this.stage.marks = (context, view, look) => {
      const marker = new Marker(context, view, look, this.version);
      // What floats is not on the sheet that the outlines were found on.
      if (!this.selection.waiting) markFindings(marker, this);
      if (this.isFloor) markRooms(marker, this);
      if (this.mirror && this.dock.mirrors) marker.axes(this.mirror);
      this.selection.mark(marker);
      if (!this.#pointed) return;
      if (this.gestures.busy) marker.gauge(this.#pointed, marker.colours.ink);
      else marker.outline(this.#pointed, marker.colours.warning, { wash: 0.3 });
    };
    const zoom = h(
      "div",
      { class: "floating zoom" },
      button("Zoom out", () => this.stage.zoom(1 / 1.4), { icon: "minus", look: "bare" }),
      button("Show it all", () => this.fit(), { icon: "fit", look: "bare" }),
      button("Zoom in", () => this.stage.zoom(1.4), { icon: "plus", look: "bare" }),
    );
    this.element = h(
      "main",
      { class: "editor", hidden: true },
      this.bar.element,
      h("div", { class: "stage" }, this.stage.element, this.panels.banner, this.#corner, zoom),
      this.dock.options,
      this.dock.tools,
      this.panels.side,
      this.dock.actions,
    );
    listenForKeys(this);
    // One question at a time, or they would pile up while the site's Python is loading.
    let isFollowing = false;
    setInterval(() => {
      if (isFollowing) return;
      isFollowing = true;
      this.#follow().finally(() => {
        isFollowing = false;
      });
    }, FOLLOW_EVERY);
    addEventListener("schemechange", () => this.render());
  }

  get visible() {
    return !this.element.hidden;
  }

  get version() {
    return this.history.now;
  }

  get isFloor() {
    return Boolean(this.version.sheet.generator);
  }

  get longest() {
    return this.app.settings.limits.side;
  }

  /** The theme whose kinds and names are offered. */
  get theme() {
    const { themes } = this.app.settings;
    const { generator, choices } = this.version.sheet;
    const name = generator?.theme ?? choices?.theme ?? this.inspector.findings?.theme;
    return themes.find((theme) => theme.name === name) ?? themes[0];
  }

  /** The rooms on the canvas: a floor's own, or those that the finder sees. */
  get rooms() {
    const { sheet, left, top } = this.version;
    if (!this.isFloor) return this.inspector.findings?.rooms ?? [];
    return (sheet.rooms ?? []).map((room) => moved(room, left, top));
  }

  /** `rooms`, once the finder has caught up with the drawing; null if it cannot be asked. */
  async currentRooms() {
    return this.isFloor || (await this.inspector.soon()) ? this.rooms : null;
  }

  /** @param {Point} at */
  roomAt(at) {
    return this.rooms.findLast((room) => holds(room, at));
  }

  /** @param {Draft} draft */
  show(draft) {
    this.element.hidden = false;
    if (draft !== this.draft) {
      const keeping = this.tool === "keep" && draft.files.includes(this.draft.file);
      const pasting = this.tool === "select" && this.selection.clipboard;
      this.draft = draft;
      this.#reset();
      if (!keeping) this.tool = this.isFloor ? "walk" : pasting ? "select" : "rectangle";
      this.mirror = null;
      this.#learnKept();
      this.ink = { layer: "squares", char: FLOOR };
      this.fit();
    }
    this.inspector.schedule(0);
    this.render();
  }

  hide() {
    this.element.hidden = true;
  }

  /** Let go of a sheet that has been deleted. @param {string} file */
  forget(file) {
    if (this.draft.file === file) this.draft = new Draft("", this.app.settings.blank);
  }

  /** @param {Box | null} box */
  pointOut(box) {
    if (box || this.#pointed) this.stage.remark();
    this.#pointed = box;
  }

  fit() {
    this.stage.fit(drawnBox(this.version), () => this.panels.banner.offsetHeight + 32);
  }

  /** Change the tool or its settings. @param {Partial<Pick<Editor, "tool" | "ink" | "thingType" | "noteKind" | "eraseSquares" | "furniture" | "mirror">>} choices */
  choose(choices) {
    this.gestures.cancel();
    Object.assign(this, choices, { placingMirror: false });
    if (this.tool !== "select") this.selection.putDown();
    this.render();
  }

  /** Show what an edit would do, and keep nothing. @param {(version: Version) => Version} change */
  preview(change) {
    try {
      this.stage.show(change(this.version));
    } catch (error) {
      // If it is still refused when the finger lifts, `edit` says why.
      if (!(error instanceof Refusal)) throw error;
    }
  }

  /**
   * Make an edit and save it.
   * @param {(version: Version) => Version} change
   * @param {unknown} [run] edits in a row with the same `run` are undone together
   */
  edit(change, run) {
    // A selection holds the sheet as it was, and moving it on would undo this edit.
    this.selection.putDown();
    this.commit(change, run);
  }

  /**
   * `edit`, for the selection itself.
   * @param {(version: Version) => Version} change @param {unknown} [run]
   * @returns {boolean} false if it was refused
   */
  commit(change, run) {
    try {
      const { version, buried } = tidy(this.version, change(this.version));
      if (version !== this.version) {
        this.history.push(version, run);
        this.#changed();
      }
      const lost =
        buried.length === 1
          ? `the ${buried[0].name ?? buried[0].type}`
          : counted(buried.length, "thing");
      if (buried.length) this.offerUndo(`That took away ${lost}.`);
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      toast(error.message);
      return false;
    } finally {
      this.pointOut(null);
      this.stage.show(this.version);
    }
  }

  /** Say what the last edit cost, with a way to take it back. @param {string} text */
  offerUndo(text) {
    const { version } = this;
    toast(text, {
      label: "Undo that",
      action: () => this.version === version && this.step("undo"),
    });
  }

  /** @param {"undo" | "redo"} way */
  step(way) {
    this.gestures.cancel();
    if (this.selection.waiting) return this.selection.putBack();
    if (!this.history.step(way)) return;
    this.selection.clear();
    this.#changed();
  }

  render() {
    this.stage.remark();
    this.#renderControls();
  }

  #renderControls() {
    if (!this.visible) return;
    const { past, future } = this.history;
    this.#corner.hidden = this.dock.touring && !past.length && !future.length;
    this.#undo.disabled = !past.length && !this.selection.waiting;
    this.#mirror.hidden = !this.dock.mirrors;
    this.#mirror.setAttribute("aria-pressed", `${this.mirror !== null}`);
    this.#redo.disabled = !future.length;
    const levels = this.dock.painting && this.ink.layer !== "squares";
    this.element.dataset.tool = this.tool;
    this.stage.showDigits(levels ? this.ink.layer : null);
    this.bar.render();
    this.dock.render();
    this.panels.render();
  }

  #changed() {
    this.draft.sheet = this.version.sheet;
    this.app.outbox.save(this.draft);
    this.keeping.prune(this.draft);
    this.inspector.schedule();
    this.#renderControls();
  }

  #reset() {
    this.gestures.cancel();
    this.history = new History(firstVersion(this.draft.sheet));
    this.keeping.open(this.draft);
    this.selection.clear();
    this.pointOut(null);
    this.inspector.forget();
    this.stage.show(this.version);
  }

  /** Rooms that were kept on a floor's other parts stay kept too, though those are not open. */
  async #learnKept() {
    const { draft, app } = this;
    if (!draft.sheet.generator?.keep?.length) return;
    for (const file of draft.pages) {
      const part = file === draft.file ? null : await app.outbox.open(file).catch(() => null);
      if (part && this.draft.files.includes(file)) this.keeping.learn(part);
    }
    this.render();
  }

  /** Show what another device, or a text editor, has done to this sheet. */
  async #follow() {
    const { draft } = this;
    const busy = () =>
      draft !== this.draft ||
      this.gestures.busy ||
      this.selection.waiting ||
      Boolean(document.querySelector("dialog"));
    if (!this.visible || document.hidden || busy()) return;
    if (!(await this.app.outbox.refresh(draft, busy))) return this.inspector.schedule(0);
    this.#reset();
    this.fit();
    this.show(draft);
    toast("This sheet was changed elsewhere. You now see the newest version.");
  }
}
