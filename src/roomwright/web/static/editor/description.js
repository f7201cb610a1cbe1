// The form for a floor in words, which says what they are taken to mean as they are typed.

import * as api from "../api.js";
import { editPlan } from "../plan/planner.js";
import { withFields } from "../sheet/edits.js";
import { attempt, closeDialogs } from "../ui/dialogs.js";
import { button, capital, field, fill, h } from "../ui/dom.js";
import { Places } from "./places.js";
import { meaningList } from "./report.js";
import { compareSeeds } from "./seeds.js";

/** @import { Choices } from "../types.js" */
/** @import { Editor } from "./editor.js" */

const MOST_FLOORS_OFFERED = 10;
// Each label starts with the layout's name, since messages and the manual use that.
const LAYOUTS = new Map([
  ["grow", "grow: room on room"],
  ["bsp", "bsp: a box cut up"],
  ["rooms", "rooms: scattered"],
  ["cave", "cave: caverns and tunnels"],
  ["halls", "halls: mirrored wings"],
  ["snap", "snap: no corridors"],
]);

export class Description {
  #meaning = h("div", { class: "meaning" });
  #seed = h("input", { placeholder: "random", maxlength: 100, autocapitalize: "off" });
  #layout;
  #floors;
  #places;
  #plan;
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    const { limits, sizes, algorithms } = editor.app.settings;
    this.words = h("textarea", {
      rows: 3,
      maxlength: limits.words,
      "aria-label": "Description",
      placeholder: "A large floor with two labs and a boss behind a locked door. Use my rooms.",
    });
    this.words.addEventListener("input", () => this.#write("description", this.words));
    this.#seed.addEventListener("input", () => this.#write("seed", this.#seed));
    const phrases = Object.entries(sizes).map(([size, [least, most]]) =>
      button(`${capital(size)}: ${least}–${most} rooms`, () => attempt(() => this.#setSize(size)), {
        look: "chip",
      }),
    );
    const openPlan = () => {
      closeDialogs();
      attempt(() => editPlan(editor));
    };
    this.#plan = button("Plan", openPlan, { icon: "plan", look: "plain" });
    const counts = Array.from({ length: MOST_FLOORS_OFFERED }, (_, index) => `${index + 1}`);
    this.#places = new Places(editor.app.settings, (theme) => this.#choose({ theme }));
    this.#layout = dropDown(algorithms, (algorithm) => this.#choose({ algorithm }));
    this.#floors = dropDown(counts, (count) =>
      this.#choose({ floors: Number(count) || undefined }),
    );
    this.element = h(
      "section",
      { class: "description" },
      h("h2", {}, "Describe a floor"),
      this.words,
      this.#meaning,
      h(
        "div",
        { class: "chips phrases scrolling" },
        button("Use my rooms", () => this.#useMyRooms(), { look: "chip" }),
        ...phrases,
      ),
      h("div", { class: "field" }, h("span", {}, "Place"), this.#places.element),
      h(
        "div",
        { class: "thirds" },
        field("Layout", this.#layout),
        field("Floors", this.#floors),
        field("Seed", this.#seed),
      ),
      h(
        "div",
        { class: "pairs" },
        this.#plan,
        button("Compare", () => compareSeeds(editor), { icon: "seeds", look: "plain" }),
      ),
    );
  }

  render() {
    const { version, inspector } = this.#editor;
    const { description = "", seed = "", plan, choices } = version.sheet;
    if (this.words.value !== description) this.words.value = description;
    if (this.#seed.value !== `${seed}`) this.#seed.value = `${seed}`;
    this.#layout.value = choices?.algorithm ?? "";
    this.#floors.value = `${choices?.floors ?? ""}`;
    this.#places.render(choices?.theme);
    this.#plan.setAttribute("aria-pressed", `${Boolean(plan)}`);
    const isAsked = Boolean(description || plan);
    fill(this.#meaning, isAsked && inspector.findings && meaningList(inspector.findings.words));
  }

  /** @param {"description" | "seed"} name @param {{value: string}} control */
  #write(name, control) {
    const fields = { [name]: control.value || undefined };
    this.#editor.edit((version) => withFields(version, fields), control);
  }

  /** They are the sheet's own, as its words are. @param {Choices} changes */
  #choose(changes) {
    this.#editor.edit((version) => {
      const all = { ...version.sheet.choices, ...changes };
      return withFields(version, { choices: Object.values(all).some(Boolean) ? all : undefined });
    });
  }

  /** @param {string} text */
  #rewrite(text) {
    this.words.value = text.trim();
    this.#write("description", this.words);
  }

  /** @param {string} size */
  async #setSize(size) {
    const { version } = this.#editor;
    const { words } = await api.withSize(this.words.value, size, version.sheet.choices?.theme);
    if (this.#editor.version === version) this.#rewrite(words);
  }

  #useMyRooms() {
    const text = this.words.value.trim();
    if (!/use my rooms/i.test(text))
      this.#rewrite(`${text.replace(/([^.!?])$/, "$1.")} Use my rooms.`);
  }
}

/** @param {string[]} values @param {(value: string | undefined) => void} onChoose */
function dropDown(values, onChoose) {
  const options = values.map((value) => h("option", { value }, LAYOUTS.get(value) ?? value));
  const select = h("select", {}, h("option", { value: "" }, "automatic"), ...options);
  select.addEventListener("change", () => onChoose(select.value || undefined));
  return select;
}
