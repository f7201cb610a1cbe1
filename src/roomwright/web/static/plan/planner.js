// The plan editor. The notation is the designer's to read and write: this deals only in charts.

import * as api from "../api.js";
import { kindsFor } from "../editor/notes.js";
import { withFields } from "../sheet/edits.js";
import { dialog } from "../ui/dialogs.js";
import { button, fill, h } from "../ui/dom.js";
import { reword } from "../ui/wording.js";
import { Board, calledOf } from "./board.js";
import { linkForm, roomForm } from "./forms.js";
import { layOut } from "./layout.js";

/** @import { Editor } from "../editor/editor.js" */
/** @import { Chart, ChartLink, ChartRoom, Point } from "../types.js" */
/** @import { Cells } from "./layout.js" */

const HOW =
  "Tap an empty place to add a room. Drag from a room to join it to another, or to a new one. " +
  "Tap a room to say what it is, or a link to lock or hide it.";
// How long after a change the plan is tried, in milliseconds.
const SETTLE = 500;

/** @param {Editor} editor */
export async function editPlan(editor) {
  // Rooms may have been stored since the page was loaded, and a plan can ask for them.
  api.settings().then(
    ({ own_kinds }) => Object.assign(editor.app.settings, { own_kinds }),
    () => {},
  );
  await new Planner(editor).read(editor.version.sheet.plan ?? "");
}

/** The plan of a floor, read off its squares. @param {Editor} editor */
export async function showPlan({ app, draft }) {
  await app.outbox.deliver(draft);
  const plan = await (await api.exportSheet(draft.file, { format: "plan" })).text();
  const { chart } = await api.plan({ text: plan });
  const board = new Board(null);
  const reuse = () =>
    app.open(app.outbox.create({ ...app.settings.blank, plan }, `Plan of ${draft.title}`).file);
  const footer = h(
    "footer",
    {},
    button("Start a sheet with this plan", reuse, { look: "primary" }),
  );
  dialog("Plan", board.element, footer).classList.add("broad", "planning");
  board.show(chart, layOut(chart), null);
  board.shrinkToFit();
  board.reveal(chart.rooms[0]);
}

class Planner {
  /** @type {Chart} */ #chart = { rooms: [], links: [] };
  /** @type {Cells} */ #cells = new Map();
  /** @type {ChartRoom | ChartLink | null} */ #chosen = null;
  /** Each chart before a room or a link came or went. @type {[Chart, Cells][]} */
  #past = [];
  #board = new Board({
    tap: (part) => this.#choose(part === this.#chosen ? null : part),
    add: (cell, from) => this.#add(cell, from),
    join: (from, to) => this.#join(from, to),
  });
  #form = h("div", { class: "chosen" });
  #verdict = h("p", { class: "verdict", role: "status" });
  #text = h("textarea", {
    rows: 6,
    "aria-label": "The plan as text",
    autocapitalize: "off",
    spellcheck: "false",
    placeholder: "start --> hall --> exit",
  });
  #undo = button("Undo", () => this.#stepBack(), {
    icon: "undo",
    look: "bare plain",
    disabled: true,
  });
  /** Counts changes, so that an answer about an older plan is dropped. */
  #changes = 0;
  #saving = Promise.resolve();
  #trying = Promise.resolve();
  #timer = 0;
  #dialog;
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    this.#text.addEventListener("input", () => {
      this.#save(this.#text.value);
      this.read(this.#text.value);
    });
    const grow = async () => {
      await this.#saving;
      this.#dialog.close();
      editor.grower.grow();
    };
    const typed = button("As text", () => this.#showText(this.#text.hidden === true), {
      look: "chip",
    });
    const tidy = button("Tidy", () => this.#show(layOut(this.#chart)), {
      look: "chip",
    });
    this.#text.hidden = true;
    this.#dialog = dialog(
      "Plan",
      this.#board.element,
      h("div", { class: "under" }, this.#text, this.#form, this.#verdict),
      h(
        "footer",
        {},
        this.#undo,
        tidy,
        typed,
        button("Grow", grow, { icon: "grow", look: "primary" }),
      ),
    );
    this.#dialog.classList.add("broad", "planning");
  }

  /** Show a plan's text as a chart. @param {string} text */
  async read(text) {
    const change = ++this.#changes;
    if (this.#text.value !== text) this.#text.value = text;
    const answer = await api.plan({ text }).catch((error) => error);
    if (change !== this.#changes) return;
    // The chart of a plan that cannot be read would be another plan's, so it cannot be touched.
    this.#board.element.inert = answer instanceof Error;
    if (answer instanceof Error) {
      this.#showText(true);
      return this.#say(answer.message, true);
    }
    [this.#chart, this.#chosen] = [answer.chart, null];
    this.#show(layOut(this.#chart));
    if (this.#chart.rooms.length) this.#board.reveal(this.#chart.rooms[0]);
    this.#choose(null);
    this.#judge();
  }

  /** @param {boolean} isShown */
  #showText(isShown) {
    this.#text.hidden = !isShown;
    this.#form.hidden = isShown;
  }

  /** @param {Cells} [cells] */
  #show(cells = this.#cells) {
    this.#cells = cells;
    this.#board.show(this.#chart, cells, this.#chosen);
    this.#undo.disabled = !this.#past.length;
  }

  /** @param {ChartRoom | ChartLink | null} part */
  #choose(part) {
    const { rooms, links } = this.#chart;
    this.#chosen = part;
    this.#show();
    if (!part) return fill(this.#form, h("p", { class: "hint" }, HOW));
    this.#showText(false);
    const changed = () => this.#changed();
    const remove = () => this.#remove(part);
    if ("name" in part) {
      const keys = [...new Set(links.flatMap(({ lock }) => (lock ? `the ${lock} key` : [])))];
      const kinds = kindsFor(this.#editor).map((kind) => kind.toLowerCase());
      const mine = this.#editor.app.settings.own_kinds.map((kind) => `my ${kind.toLowerCase()}`);
      const others = rooms.filter((room) => room !== part);
      const join = (/** @type {ChartRoom} */ other) => this.#join(part, other);
      return fill(
        this.#form,
        ...roomForm(part, { labels: [...keys, ...mine, ...kinds], others, changed, remove, join }),
      );
    }
    const called = (/** @type {string} */ name) =>
      calledOf(rooms.find((room) => room.name === name) ?? { name, label: "" });
    fill(this.#form, ...linkForm(part, { called, changed, remove }));
  }

  /** @param {Point} cell @param {ChartRoom} [from] */
  #add(cell, from) {
    this.#remember();
    const { rooms, links } = this.#chart;
    let number = rooms.length + 1;
    while (rooms.some(({ name }) => name.toLowerCase() === `r${number}`)) number++;
    const room = { name: `r${number}`, label: rooms.length ? "" : "the entrance" };
    rooms.push(room);
    this.#cells.set(room.name, cell);
    if (from) links.push({ a: from.name, b: room.name });
    this.#choose(room);
    this.#changed();
  }

  /** @param {ChartRoom} from @param {ChartRoom} to */
  #join(from, to) {
    const ends = [from.name, to.name];
    const old = this.#chart.links.find(({ a, b }) => ends.includes(a) && ends.includes(b));
    if (old) return this.#choose(old);
    this.#remember();
    const link = { a: from.name, b: to.name };
    this.#chart.links.push(link);
    this.#choose(link);
    this.#changed();
  }

  /** @param {ChartRoom | ChartLink} part */
  #remove(part) {
    this.#remember();
    const name = "name" in part ? part.name : "";
    const { rooms, links } = this.#chart;
    this.#chart = {
      rooms: rooms.filter((room) => room !== part),
      links: links.filter((link) => link !== part && link.a !== name && link.b !== name),
    };
    this.#cells.delete(name);
    this.#choose(null);
    this.#changed();
  }

  #remember() {
    this.#past.push(structuredClone([this.#chart, this.#cells]));
  }

  #stepBack() {
    [this.#chart, this.#cells] = this.#past.pop() ?? [this.#chart, this.#cells];
    this.#choose(null);
    this.#changed();
  }

  #changed() {
    const [change, { history }] = [++this.#changes, this.#editor];
    this.#show();
    this.#saving = api.plan({ chart: this.#chart }).then(
      ({ text }) => {
        if (change !== this.#changes || history !== this.#editor.history) return;
        this.#text.value = text;
        this.#save(text);
        this.#judge();
      },
      (error) => this.#say(`That change is not saved. ${error.message}`, true),
    );
  }

  /** @param {string} text */
  #save(text) {
    const plan = text.trim() ? text : undefined;
    this.#editor.edit((version) => withFields(version, { plan }), this);
  }

  /** Only growing it shows all that can be wrong with a plan, such as a key behind its own lock. */
  #judge() {
    const change = this.#changes;
    clearTimeout(this.#timer);
    if (this.#chart.rooms.length < 2) return this.#say("", false);
    const tryIt = async () => {
      if (!this.#dialog.open || change !== this.#changes) return;
      const wish = this.#editor.grower.wish();
      const tried = await wish.then(api.glimpse).catch((error) => error);
      if (change !== this.#changes) return;
      if (tried instanceof Error) this.#say(tried.message, true);
      else if (tried.remarks.length) this.#say(reword(tried.remarks[0]), true);
      else this.#say(`It grows a floor of ${tried.rooms} rooms.`, false);
    };
    // One at a time, which leaves the server free for Grow.
    this.#timer = setTimeout(() => {
      this.#trying = this.#trying.then(tryIt);
    }, SETTLE);
  }

  /** @param {string} text @param {boolean} isWarning */
  #say(text, isWarning) {
    this.#verdict.textContent = this.#text.hidden ? aboutTheBoard(text, this.#chart) : text;
    this.#verdict.classList.toggle("warning", isWarning);
  }
}

/** Lines, arrows and the names of rooms mean something only beside the text. @param {string} text @param {Chart} chart */
function aboutTheBoard(text, { rooms }) {
  /** @param {string} name */
  const called = (name) => {
    const room = rooms.find((each) => each.name === name);
    return room ? `“${calledOf(room).replace("\n", " ")}”` : name;
  };
  return text
    .replace(/Add a link, such as (\S+) --> (\S+)\./, "Drag from one to the other.")
    .replace("Write --> for one", "Make one open")
    .replace(/\br\d+\b/g, called)
    .replace(/^Line \d+ of the plan: (.)/, (_, first) => first.toUpperCase());
}
