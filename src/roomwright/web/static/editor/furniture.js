// Choosing furniture by its picture, from a theme's tables.

import { thumbnail } from "../map/thumbnail.js";
import { dialog } from "../ui/dialogs.js";
import { button, capital, choice, fill, h } from "../ui/dom.js";
import { placeCalled } from "./places.js";

/** @import { Theme, Thing } from "../types.js" */
/** @import { Editor } from "./editor.js" */

/** @typedef {Pick<Thing, "type" | "name" | "solid">} Furniture */

/** @param {Furniture} piece @param {number} side in CSS pixels */
export function pictureOf(piece, side) {
  // In the middle of a room, so that no wall frames it.
  const things = [{ ...piece, x: 1, y: 1, facing: "south" }];
  const shown = { x: 1, y: 1, width: 1, height: 1 };
  return thumbnail({ squares: ["...", "...", "..."], things }, side, side, shown);
}

/** @param {Editor} editor */
export function chooseFurniture(editor) {
  const { themes } = editor.app.settings;
  const pieces = h("div", { class: "pieces" });
  /** @param {Theme} theme */
  const show = ({ names, solid }) => {
    const offered = ["prop", "light"].flatMap((type) =>
      (names[type] ?? []).map((name) => ({ type, name, solid: solid.includes(name) || undefined })),
    );
    const pick = (/** @type {Furniture} */ furniture) => () => {
      form.close();
      editor.choose({ tool: "thing", thingType: FURNITURE, furniture });
    };
    const buttons = offered.map((piece) =>
      button(capital(piece.name), pick(piece), { icon: pictureOf(piece, 44), look: "swatch" }),
    );
    fill(pieces, ...buttons);
  };
  show(editor.theme);
  /** @type {[Theme, string][]} */
  const places = themes.map((theme) => [theme, placeCalled(theme.name)]);
  const form = dialog("Furniture", choice("Place", places, editor.theme, show, "snug"), pieces);
  form.classList.add("broad");
}

/** Stands among the types of thing for the piece that was chosen. */
export const FURNITURE = "furniture";
