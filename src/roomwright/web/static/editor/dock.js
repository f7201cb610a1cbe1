// The three rows under the thumb: the tool's options, the tools, and Grow.

import { thingColour } from "../map/palette.js";
import { thumbnail } from "../map/thumbnail.js";
import { FLOOR, ROCK } from "../sheet/squares.js";
import { button, capital, counted, h, icon, refill } from "../ui/dom.js";
import { openDownload } from "./download.js";
import { kindsFor } from "./notes.js";
import { LOCKED_DOOR } from "./things.js";
import { TOOLS } from "./tools.js";
import { walkFrom } from "./walking.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Editor, ToolName } from "./editor.js" */

/** @param {string} text */
const hint = (text) => h("p", { class: "hint" }, text);

export class Dock {
  options = h("div", { class: "options", role: "group", "aria-label": "Options of the tool" });
  tools = h("div", { class: "tools", role: "group", "aria-label": "Tools" });
  actions = h("div", { class: "actions" });
  /** What each row last showed. A row rebuilt under a finger would swallow its tap. @type {Map<Element, string>} */
  #shown = new Map();
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    addEventListener("schemechange", () => this.#shown.clear());
  }

  get painting() {
    return ["brush", "rectangle", "fill"].includes(this.#editor.tool);
  }

  /** A floor is looked at first; its drawing tools come out on request. */
  get touring() {
    return this.#editor.isFloor && ["walk", "keep"].includes(this.#editor.tool);
  }

  /** The tiles that can be painted, as [character, name]. */
  get tiles() {
    const { app, version } = this.#editor;
    const own = Object.entries(version.sheet.legend ?? {}).map(([char, tile]) => [
      char,
      tile.name ?? char,
    ]);
    const usual = Object.entries(app.settings.tiles).filter(([char]) => char !== ROCK);
    return [...usual.sort(([a], [b]) => Number(b === FLOOR) - Number(a === FLOOR)), ...own];
  }

  render() {
    const { tool, ink, thingType, noteKind, eraseSquares, selection, kept, draft, grower } =
      this.#editor;
    const { isFloor, version } = this.#editor;
    const choices = [ink, thingType, noteKind, eraseSquares, kept.size, this.tiles];
    const selected = [Boolean(selection.box), Boolean(selection.clipboard)];
    const kinds = tool === "note" && kindsFor(this.#editor);
    if (this.options.dataset.tool !== tool) this.options.scrollLeft = 0;
    this.options.dataset.tool = tool;
    this.#update(this.options, [tool, choices, selected, kinds], () => this.#options());
    this.#update(this.tools, [tool, isFloor, draft.source], () => this.#tools());
    const actions = [isFloor, kept.size, grower.busy, version.sheet.description];
    this.#update(this.actions, actions, () => this.#actions());
  }

  /** @param {Element} row @param {unknown} state @param {() => Child[]} build */
  #update(row, state, build) {
    const text = JSON.stringify(state);
    if (this.#shown.get(row) !== text) refill(row, ...build());
    this.#shown.set(row, text);
  }

  #tools() {
    const editor = this.#editor;
    /** @param {ToolName} tool */
    const pick = (tool) => {
      const { label, key } = TOOLS[tool];
      const title = `${capital(tool)} (${key.toUpperCase()})`;
      const options = { icon: tool, look: "tool", pressed: editor.tool === tool, title };
      return button(label, () => editor.choose({ tool }), options);
    };
    if (!this.touring) {
      return /** @type {ToolName[]} */ (Object.keys(TOOLS))
        .filter((tool) => tool !== "keep")
        .map(pick);
    }
    const { source } = editor.draft;
    return [
      pick("walk"),
      pick("keep"),
      button("Edit", () => editor.choose({ tool: "brush" }), { icon: "brush", look: "tool" }),
      source && button("Source", () => editor.app.open(source), { icon: "sheet", look: "tool" }),
    ];
  }

  #actions() {
    const editor = this.#editor;
    const { grower, kept, panels } = editor;
    const look = `primary grow${grower.busy ? " busy" : ""}`;
    /** @param {string} label @param {string} picture */
    const grow = (label, picture) =>
      button(grower.busy ? "Growing" : label, () => grower.grow(), {
        icon: picture,
        look,
        disabled: grower.busy,
      });
    if (editor.isFloor) {
      return [
        button("Download", () => openDownload(editor.app, editor.draft), {
          icon: "download",
          look: "plain",
        }),
        kept.size ? grow("Regrow the rest", "grow") : grow("Another seed", "dice"),
      ];
    }
    const words = editor.version.sheet.description;
    const describe = button(words || "Describe a floor…", () => panels.describe(), {
      icon: "words",
      look: words ? "describe" : "describe blank",
    });
    describe.setAttribute("aria-label", words ? `Describe a floor: ${words}` : "Describe a floor");
    return [describe, grow("Grow", "grow")];
  }

  /** @returns {Child[]} */
  #options() {
    const editor = this.#editor;
    if (this.painting) return editor.ink.layer === "squares" ? this.#inks() : this.#levels();
    switch (editor.tool) {
      case "erase":
        return [true, false].map((eraseSquares) =>
          button(
            eraseSquares ? "Everything" : "Only things and notes",
            () => editor.choose({ eraseSquares }),
            {
              look: "chip",
              pressed: editor.eraseSquares === eraseSquares,
            },
          ),
        );
      case "thing":
        return this.#things();
      case "note":
        return [null, ...kindsFor(editor)].map((noteKind) =>
          button(noteKind ?? "Write", () => editor.choose({ noteKind }), {
            icon: noteKind ? undefined : "note",
            look: noteKind ? "chip kind" : "chip",
            pressed: editor.noteKind === noteKind,
          }),
        );
      case "select":
        return this.#selecting();
      case "keep": {
        const count = editor.kept.size;
        const release = () => {
          editor.kept.clear();
          editor.render();
        };
        if (!count) return [hint("Tap the rooms to keep, then regrow the rest.")];
        return [
          hint(`${counted(count, "room")} will be kept.`),
          button("Keep none", release, { look: "chip" }),
        ];
      }
      default:
        return [
          hint("Tap a room to walk from there."),
          button("From the entrance", () => walkFrom(editor, null), {
            icon: "entrance",
            look: "chip",
          }),
        ];
    }
  }

  #inks() {
    const editor = this.#editor;
    const { legend } = editor.version.sheet;
    const tiles = this.tiles.map(([char, name]) =>
      button(capital(name), () => editor.choose({ ink: { layer: "squares", char } }), {
        icon: thumbnail({ squares: [char], legend }, 28, 28),
        look: "swatch",
        pressed: editor.ink.char === char,
      }),
    );
    return [...tiles, ...this.#layers()];
  }

  #layers() {
    const editor = this.#editor;
    const taller = editor.app.settings.limits.tall.toString(36);
    /** @param {string} label @param {"heights" | "ceilings"} layer @param {string} char */
    const pick = (label, layer, char) =>
      button(label, () => editor.choose({ ink: { layer, char } }), {
        icon: layer,
        look: "swatch",
        pressed: editor.ink.layer === layer,
      });
    return [pick("Height", "heights", "1"), pick("Ceiling", "ceilings", taller)];
  }

  #levels() {
    const editor = this.#editor;
    const { layer, char } = editor.ink;
    const level = Number.parseInt(char, 36);
    const [least, most] = [layer === "heights" ? 0 : 1, editor.app.settings.limits.level];
    /** @param {string} label @param {string} picture @param {number} to */
    const step = (label, picture, to) =>
      button(label, () => editor.choose({ ink: { layer, char: to.toString(36) } }), {
        icon: picture,
        look: "bare",
        disabled: to < least || to > most,
      });
    const tiles = () => editor.choose({ ink: { layer: "squares", char: FLOOR } });
    return [
      button("Tiles", tiles, { icon: "left", look: "swatch" }),
      ...this.#layers(),
      h(
        "div",
        { class: "stepper" },
        step("Lower", "minus", level - 1),
        h("output", {}, `${level}`),
        step("Higher", "plus", level + 1),
      ),
    ];
  }

  #things() {
    const editor = this.#editor;
    const types = editor.app.settings.things.flatMap((type) =>
      type === "door" ? [type, LOCKED_DOOR] : [type],
    );
    return types.map((type) => {
      const locked = type === LOCKED_DOOR;
      const token = h("i", { class: "token" }, icon(locked ? "lock" : type));
      token.style.background = thingColour({ type });
      return button(locked ? "Locked" : capital(type), () => editor.choose({ thingType: type }), {
        icon: token,
        look: "swatch",
        pressed: editor.thingType === type,
      });
    });
  }

  #selecting() {
    const { selection } = this.#editor;
    /** @param {string} name @param {() => void} action */
    const act = (name, action, disabled = false) =>
      button(capital(name), action, { icon: name, look: "swatch", disabled });
    const paste = act("paste", () => selection.paste(), !selection.clipboard);
    if (!selection.box) return [hint("Tap a room or drag a box. Then drag it to move it."), paste];
    return [
      act("copy", () => selection.copy()),
      paste,
      act("turn", () => selection.reorient("turn")),
      act("mirror", () => selection.reorient("mirror")),
      act("delete", () => selection.remove()),
    ];
  }
}
