// The form for a floor in words, which says what they are taken to mean as they are typed.

import { withFields } from "../sheet/edits.js";
import { button, capital, field, fill, h } from "../ui/dom.js";
import { meaningList } from "./report.js";

/** @import { Editor } from "./editor.js" */

export class Description {
  #meaning = h("div", { class: "meaning" });
  #seed = h("input", { placeholder: "random", maxlength: 100, autocapitalize: "off" });
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    const { limits, sizes, themes, algorithms } = editor.app.settings;
    this.words = h("textarea", {
      rows: 3,
      maxlength: limits.words,
      "aria-label": "Description",
      placeholder: "A large floor with two labs and a boss behind a locked door. Use my rooms.",
    });
    this.words.addEventListener("input", () => this.#write("description", this.words));
    this.#seed.addEventListener("input", () => this.#write("seed", this.#seed));
    const phrases = Object.entries(sizes).map(([size, [least, most]]) =>
      button(`${capital(size)} ${least}–${most}`, () => this.#setSize(size), {
        look: "chip",
        title: `${least} to ${most} rooms`,
      }),
    );
    this.element = h(
      "section",
      { class: "description" },
      h("h2", {}, "Describe a floor"),
      this.words,
      this.#meaning,
      h(
        "div",
        { class: "chips phrases" },
        button("Use my rooms", () => this.#useMyRooms(), { look: "chip" }),
        ...phrases,
      ),
      h(
        "div",
        { class: "triple" },
        field(
          "Theme",
          this.#menu(
            "theme",
            themes.map((theme) => theme.name),
          ),
        ),
        field("Layout", this.#menu("algorithm", algorithms)),
        field("Seed", this.#seed),
      ),
    );
  }

  render() {
    const { version, inspector } = this.#editor;
    const { description = "", seed = "" } = version.sheet;
    if (this.words.value !== description) this.words.value = description;
    if (this.#seed.value !== `${seed}`) this.#seed.value = `${seed}`;
    fill(this.#meaning, description && inspector.findings && meaningList(inspector.findings.words));
  }

  /** @param {"description" | "seed"} name @param {{value: string}} control */
  #write(name, control) {
    const fields = { [name]: control.value || undefined };
    this.#editor.edit((version) => withFields(version, fields), control);
  }

  /** @param {string} text */
  #rewrite(text) {
    this.words.value = text.trim();
    this.#write("description", this.words);
  }

  /** @param {string} size */
  #setSize(size) {
    const sized = new RegExp(
      `\\b(${Object.keys(this.#editor.app.settings.sizes).join("|")}) floor\\b`,
      "i",
    );
    const text = this.words.value;
    this.#rewrite(
      sized.test(text) ? text.replace(sized, `${size} floor`) : `A ${size} floor. ${text}`,
    );
  }

  #useMyRooms() {
    const text = this.words.value.trim();
    if (!/use my rooms/i.test(text))
      this.#rewrite(`${text.replace(/([^.!?])$/, "$1.")} Use my rooms.`);
  }

  /** @param {"theme" | "algorithm"} name @param {string[]} values */
  #menu(name, values) {
    const { app, inspector } = this.#editor;
    if (!values.includes(app.preferences[name] ?? "")) app.preferences.set({ [name]: null });
    const options = values.map((value) =>
      h("option", { value, selected: value === app.preferences[name] }, value),
    );
    const select = h("select", {}, h("option", { value: "" }, "automatic"), ...options);
    select.addEventListener("change", () => {
      app.preferences.set({ [name]: select.value || null });
      inspector.schedule(0);
    });
    return select;
  }
}
