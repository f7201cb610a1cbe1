// The three rows under the thumb: the tool's options, the tools, and Grow.

import * as api from "../api.js";
import { thingColour } from "../map/palette.js";
import { thumbnail } from "../map/thumbnail.js";
import { showPlan } from "../plan/planner.js";
import { toSheet } from "../sheet/edits.js";
import { FLOOR, ROCK } from "../sheet/squares.js";
import { openRules } from "../shelves/rules.js";
import { attempt } from "../ui/dialogs.js";
import { button, capital, counted, h, icon, refill } from "../ui/dom.js";
import { openDownload } from "./download.js";
import { chooseFurniture, FURNITURE, pictureOf } from "./furniture.js";
import { kindsFor } from "./notes.js";
import { compareSeeds } from "./seeds.js";
import { typeCalled } from "./thing-form.js";
import { DOORWAY, LOCKED_DOOR } from "./things.js";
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

  /** Whether the tool is one that a mirror repeats. */
  get mirrors() {
    return this.painting || ["erase", "thing"].includes(this.#editor.tool);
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
    const { tool, ink, thingType, noteKind, eraseSquares, selection, keeping, draft, grower } =
      this.#editor;
    const { isFloor, version, furniture } = this.#editor;
    const choices = [ink, thingType, noteKind, eraseSquares, furniture, keeping.count, this.tiles];
    const selected = [
      Boolean(selection.floating),
      Boolean(selection.clipboard),
      selection.room,
      selection.waiting,
    ];
    const kinds = tool === "note" && kindsFor(this.#editor);
    if (this.options.dataset.tool !== tool) this.options.scrollLeft = 0;
    this.options.dataset.tool = tool;
    this.#update(this.options, [tool, choices, selected, kinds], () => this.#options());
    this.#update(this.tools, [tool, isFloor, draft.source], () => this.#tools());
    const steps = [-1, 1].map((by) => grower.trail.has(draft, by));
    const { description, plan } = version.sheet;
    const actions = [isFloor, keeping.count, grower.busy, steps, description, Boolean(plan)];
    this.#update(this.actions, actions, () => this.#actions());
  }

  /** Give the keyboard back to the tool in use. */
  focusTool() {
    const chosen = this.tools.querySelector("[aria-pressed=true]");
    if (chosen instanceof HTMLElement) chosen.focus({ preventScroll: true });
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
      button("Plan", () => attempt(() => showPlan(editor)), { icon: "plan", look: "tool" }),
      button("Compare", () => compareSeeds(editor), { icon: "seeds", look: "tool" }),
      button("Edit", () => editor.choose({ tool: "brush" }), { icon: "brush", look: "tool" }),
      source && button("Source", () => editor.app.open(source), { icon: "sheet", look: "tool" }),
    ];
  }

  #actions() {
    const editor = this.#editor;
    const { grower, keeping, panels, draft } = editor;
    const look = `primary grow${grower.busy ? " busy" : ""}`;
    /** @param {string} label @param {string} picture */
    const grow = (label, picture) =>
      button(grower.busy ? "Growing" : label, () => grower.grow(), {
        icon: picture,
        look,
        disabled: grower.busy,
      });
    if (editor.isFloor) {
      const [back, on] = [-1, 1].map((by) => grower.trail.has(draft, by));
      /** @param {string} label @param {string} icon @param {number} by @param {boolean} can */
      const step = (label, icon, by, can) =>
        (back || on) &&
        button(label, () => grower.step(by), {
          icon,
          look: "bare plain",
          disabled: !can || grower.busy,
        });
      return [
        h(
          "div",
          { class: "beside" },
          button("Download", () => openDownload(editor.app, editor.draft), {
            icon: "download",
            look: back || on ? "bare plain" : "plain",
          }),
          step("The seed before", "left", -1, back),
          step("The seed after", "right", 1, on),
        ),
        keeping.count ? grow("Regrow the rest", "grow") : grow("Another seed", "dice"),
      ];
    }
    const { description, plan } = editor.version.sheet;
    const words = description || (plan && "A plan");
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
        const count = editor.keeping.count;
        const release = () => {
          editor.keeping.clear();
          editor.render();
        };
        if (!count) return [hint("Tap the rooms to keep, then regrow the rest.")];
        const elsewhere = count - editor.keeping.here.size;
        const where = elsewhere ? `, ${elsewhere} of them on other sheets` : "";
        return [
          hint(`${counted(count, "room")} will be kept${where}.`),
          button("Keep none", release, { look: "chip" }),
        ];
      }
      default:
        return [
          hint("Tap a room to walk in it."),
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
      type === "door" ? [type, DOORWAY, LOCKED_DOOR] : [type],
    );
    const { furniture, thingType } = editor;
    const piece = button("Furniture", () => chooseFurniture(editor), {
      icon: furniture ? pictureOf(furniture, 26) : "furniture",
      look: "swatch",
      pressed: thingType === FURNITURE,
    });
    const swatches = types.map((type) => {
      const locked = type === LOCKED_DOOR;
      const token = h("i", { class: "token" }, icon(locked ? "lock" : type));
      token.style.background = thingColour({ type });
      // "Locked" and "Secret" stand next to "Door", so they can do without that word.
      return button(
        locked ? "Locked" : typeCalled(type).replace(/ door$/, ""),
        () => editor.choose({ thingType: type }),
        {
          icon: token,
          look: "swatch",
          pressed: thingType === type,
        },
      );
    });
    return [piece, ...swatches];
  }

  #selecting() {
    const editor = this.#editor;
    const { selection } = editor;
    /** @param {string} name @param {() => void} action */
    const act = (name, action, disabled = false) =>
      button(capital(name), action, { icon: name, look: "swatch", disabled });
    const paste = act("paste", () => selection.paste(), !selection.clipboard);
    if (!selection.floating)
      return [hint("Tap a room or drag a box. Then drag it to move it."), paste];
    const turns = [
      act("turn", () => selection.reorient("turn")),
      act("mirror", () => selection.reorient("mirror")),
    ];
    if (selection.waiting) {
      return [
        button("Put down", () => selection.putDown(), { icon: "check", look: "swatch warning" }),
        button("Put back", () => selection.putBack(), { icon: "undo", look: "swatch" }),
        ...turns,
      ];
    }
    const { room } = selection;
    const rules = async () => {
      const { app, draft, version } = editor;
      await app.outbox.deliver(draft);
      if (room) openRules(app, await api.roomDrawnAt(draft.file, toSheet(version, room)));
    };
    return [
      act("copy", () => selection.copy()),
      paste,
      ...turns,
      act("delete", () => selection.remove()),
      room && act("rules", () => attempt(rules, "This room has no rules yet")),
    ];
  }
}
