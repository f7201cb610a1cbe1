// Choosing the place, which is the theme, by a picture of one of its rooms.

import * as api from "../api.js";
import { thumbnail } from "../map/thumbnail.js";
import { drawnBox, firstVersion } from "../sheet/squares.js";
import { button, capital, h, icon, refill } from "../ui/dom.js";

/** @import { Settings, Sheet } from "../types.js" */

/** A theme of the user's own goes by its file's name. @param {string} theme */
export const placeCalled = (theme) => capital(theme.replace(/\.toml$/, ""));

export class Places {
  element = h("div", { class: "places scrolling", role: "group", "aria-label": "Place" });
  /** @type {Map<string, Sheet>} */ #pictures = new Map();
  /** @type {string | undefined} */ #chosen;
  #shown = "";
  #loading = false;
  #settings;
  #onChoose;

  /**
   * @param {Settings} settings whose themes may be added to later
   * @param {(theme: string | undefined) => void} onChoose
   */
  constructor(settings, onChoose) {
    this.#settings = settings;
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
    const state = JSON.stringify([chosen, this.#pictures.size, this.#settings.themes.length]);
    if (state === this.#shown) return;
    this.#shown = state;
    /** @param {string | undefined} name @param {string} label @param {Node | undefined} picture */
    const card = (name, label, picture) =>
      button(label, () => this.#onChoose(name), {
        icon: h("div", { class: "picture" }, picture),
        look: "swatch",
        pressed: name === chosen,
      });
    const cards = this.#settings.themes.map(({ name }) => {
      const floor = this.#pictures.get(name);
      return card(
        name,
        placeCalled(name),
        floor && thumbnail(floor, 100, 78, drawnBox(firstVersion(floor))),
      );
    });
    refill(this.element, card(undefined, "By the words", icon("words")), ...cards);
  }

  async #load() {
    if (this.#loading) return;
    this.#loading = true;
    for (const { name } of this.#settings.themes) {
      if (this.#pictures.has(name)) continue;
      // A place with no picture can still be chosen by its name.
      const floor = await api.themePreview(name).catch(() => null);
      if (floor) this.#pictures.set(name, floor);
      this.render(this.#chosen);
    }
    this.#loading = false;
  }
}
