// The banner over the map and the panels behind it. A wide screen shows the panels at its side;
// a narrow one opens them as dialogs.

import { newSheet } from "../shelves/actions.js";
import { dialog } from "../ui/dialogs.js";
import { button, fill, h, icon, refill } from "../ui/dom.js";
import { Description } from "./description.js";
import { findingsList, findingsSummary } from "./findings.js";
import { floorReport, floorSummary } from "./report.js";

/** @import { Editor } from "./editor.js" */
/** @typedef {{head: string, text: string, warning?: boolean}} Summary */

const wide = matchMedia("(min-width: 900px) and (min-height: 520px)");

/** @type {Summary} */
const COVERING = {
  head: "It covers the red squares",
  text: "Move it on, or put it down to replace them.",
  warning: true,
};

/** @type {Summary} */
const MIRRORING = {
  head: "Where should the mirror go?",
  text: "Tap a room to put it through the middle, or tap any other square.",
};

export class Panels {
  banner = h("div", { class: "banner" });
  side = h("aside", { class: "side" });
  #details = h("section", { class: "details" });
  /** What the details were last made from. @type {unknown[]} */
  #shown = [];
  #bannerText = "";
  #description;
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    this.#description = new Description(editor);
    wide.addEventListener("change", () => this.render());
  }

  describe() {
    const { element, words } = this.#description;
    if (!wide.matches) {
      const grow = () => {
        form.close();
        this.#editor.grower.grow();
      };
      const footer = h("footer", {}, button("Grow", grow, { icon: "grow", look: "primary" }));
      const form = dialog("Describe a floor", element, footer);
    }
    words.focus();
  }

  render() {
    const editor = this.#editor;
    const { isFloor, inspector, draft } = editor;
    const { element } = this.#description;
    this.#description.render();
    element.hidden = isFloor;
    if (wide.matches && this.side.children.length < 2) fill(this.side, element, this.#details);
    const sources = [draft, draft.sheet.rooms, inspector.findings, inspector.failure];
    const stale = sources.some((source, index) => source !== this.#shown[index]);
    if (stale && this.#details.isConnected) {
      refill(this.#details, ...(isFloor ? floorReport(editor) : findingsList(editor)));
      this.#shown = sources;
    }
    this.#renderBanner();
  }

  #renderBanner() {
    const editor = this.#editor;
    const { preferences, settings } = editor.app;
    const welcome = !preferences.welcomed && editor.draft.file === settings.example;
    const usual = editor.isFloor ? floorSummary : findingsSummary;
    const summary = editor.placingMirror
      ? MIRRORING
      : editor.selection.waiting
        ? COVERING
        : usual(editor);
    const text = JSON.stringify(welcome || summary);
    if (text === this.#bannerText) return;
    this.#bannerText = text;
    fill(this.banner, welcome ? this.#welcome() : this.#summary(summary));
    editor.stage.refit();
  }

  /** @param {Summary} summary */
  #summary({ head, text, warning }) {
    const title = this.#editor.isFloor ? "This floor" : "This sheet";
    const onclick = () => {
      if (wide.matches) return this.#details.scrollIntoView();
      dialog(title, this.#details);
      this.render();
    };
    return h(
      "button",
      { class: warning ? "summary warning" : "summary", onclick },
      icon(warning ? "warning" : "info"),
      h("span", {}, h("b", {}, head), h("small", {}, text)),
    );
  }

  #welcome() {
    const editor = this.#editor;
    /** @param {() => unknown} next */
    const leave = (next) => () => {
      editor.app.preferences.set({ welcomed: true });
      editor.render();
      next();
    };
    const text =
      "This is an example. Each outlined room has a kind, so it is kept and turns up in the " +
      "floors you grow.";
    return h(
      "section",
      { class: "welcome" },
      h("h2", {}, "Draw a room once. Meet it again."),
      h("p", {}, text),
      h(
        "footer",
        {},
        button(
          "Draw my own",
          leave(() => newSheet(editor.app)),
          { look: "plain" },
        ),
        button(
          "Grow this one",
          leave(() => editor.grower.grow()),
          { look: "primary" },
        ),
        button(
          "Dismiss",
          leave(() => {}),
          { icon: "close", look: "bare" },
        ),
      ),
    );
  }
}
