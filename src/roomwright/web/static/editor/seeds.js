// Several seeds side by side. None is saved until it is picked.

import * as api from "../api.js";
import { randomName } from "../device.js";
import { thumbnail } from "../map/thumbnail.js";
import { closeDialogs, dialog } from "../ui/dialogs.js";
import { button, counted, fill, h } from "../ui/dom.js";

/** @import { Editor } from "./editor.js" */

const AT_ONCE = 6;

/** @param {Editor} editor */
export function compareSeeds({ grower }) {
  const cards = h("div", { class: "cards seeds" });
  const trouble = h("p", { class: "warning", hidden: true });
  const growMore = async () => {
    more.disabled = trouble.hidden = true;
    const places = Array.from({ length: AT_ONCE }, () =>
      h(
        "button",
        { class: "face", disabled: true },
        h("div", { class: "picture" }),
        h("small", {}, "Growing…"),
      ),
    );
    cards.append(...places);
    if (cards.children.length > AT_ONCE) places.at(-1)?.scrollIntoView({ block: "nearest" });
    try {
      const wish = await grower.wish();
      // One at a time, so that the first can be looked at while the rest grow.
      for (const place of places) {
        if (!form.open) return;
        const { seed, rooms, preview } = await api.glimpse({ ...wish, seed: randomName(5) });
        const picture = h("div", { class: "picture" }, thumbnail(preview, 180, 130));
        fill(place, picture, h("small", {}, `${counted(rooms, "room")} · ${seed}`));
        place.disabled = false;
        place.addEventListener("click", () => {
          closeDialogs();
          grower.grow(seed);
        });
      }
    } catch (error) {
      for (const place of places) if (place.disabled) place.remove();
      trouble.textContent = /** @type {Error} */ (error).message;
      trouble.hidden = false;
    }
    more.disabled = false;
  };
  const more = button("More seeds", growMore, { icon: "dice", look: "primary" });
  const form = dialog("Pick a floor", cards, trouble, h("footer", {}, more));
  form.classList.add("broad");
  growMore();
}
