// Choosing the place, which is the theme, by a picture of one of its rooms.

import * as api from "../api.js";
import { thumbnail } from "../map/thumbnail.js";
import { button, capital, h, icon, refill } from "../ui/dom.js";

/** @import { Sheet, Theme } from "../types.js" */

export class Places {
  element = h("div", { class: "places scrolling", role: "group", "aria-label": "Place" });
  /** @type {Map<string, Sheet>} */ #pictures = new Map();
  /** @type {string | undefined} */ #chosen;
  #shown = "";
  #loading = false;
  #themes;
  #onChoose;

  /** @param {Theme[]} themes @param {(theme: string | undefined) => void} onChoose */
  constructor(themes, onChoose) {
    this.#themes = themes;
    this.#onChoose = onChoose;
    addEventListener("schemechange", () => {
      this.#shown = "";
    });
    // Each picture is a floor to grow, so none is asked for until the row can be seen.
    new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && this.#load()).observe(
      this.element,
    );
  }

  /** @param {string | undefined} chosen */
  render(chosen) {
    this.#chosen = chosen;
    const state = JSON.stringify([chosen, this.#pictures.size]);
    if (state === this.#shown) return;
    this.#shown = state;
    /** @param {string | undefined} name @param {string} label @param {Node | undefined} picture */
    const card = (name, label, picture) =>
      button(label, () => this.#onChoose(name), {
        icon: h("div", { class: "picture" }, picture),
        look: "swatch",
        pressed: name === chosen,
      });
    const cards = this.#themes.map(({ name }) => {
      const floor = this.#pictures.get(name);
      return card(
        name,
        capital(name.replace(/\.toml$/, "")),
        floor && thumbnail(floor, 100, 78, { fills: true }),
      );
    });
    refill(this.element, card(undefined, "By the words", icon("words")), ...cards);
  }

  async #load() {
    if (this.#loading) return;
    this.#loading = true;
    for (const { name } of this.#themes.filter((theme) => !this.#pictures.has(theme.name))) {
      // A place with no picture can still be chosen by its name.
      const floor = await api.themePreview(name).catch(() => null);
      if (floor) this.#pictures.set(name, floor);
      this.render(this.#chosen);
    }
    this.#loading = false;
  }
}
