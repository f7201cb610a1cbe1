// The thing tool: a tap places a thing or opens the one that is there, and a drag moves it.

import { makeRoom, paint, swap, thingsAt, toSheet } from "../sheet/edits.js";
import { boxRound, charAt, FLOOR, isDoor, isOpen, ROCK } from "../sheet/squares.js";
import { dialog } from "../ui/dialogs.js";
import { button, capital, choice, field, h } from "../ui/dom.js";

/** @import { Press } from "../map/gestures.js" */
/** @import { Point, Thing, Version } from "../types.js" */
/** @import { Editor } from "./editor.js" */

/** Offered beside the types, since it saves opening a door to give it a lock. */
export const LOCKED_DOOR = "locked door";

/** @param {Editor} editor @param {Point} start @returns {Press} */
export function pressWithThing(editor, start) {
  const thing = thingsAt(editor.version, start).at(-1);
  if (!thing) return { tap: () => editor.edit((version) => place(editor, version, start)) };
  let target = start;
  /** @param {Version} version */
  const carry = (version) => put(editor, swap(version, "things", thing, undefined), thing, target);
  return {
    move(at) {
      target = at;
      editor.preview(carry);
    },
    end: () => target !== start && editor.edit(carry),
    tap: () => openThing(editor, thing),
  };
}

/** @param {Editor} editor @param {Version} version @param {Point} at */
function place(editor, version, at) {
  const { thingType: type, theme } = editor;
  const things = version.sheet.things ?? [];
  /** A label that waits for its other half, or else a new one. @param {"lock" | "opens"} own @param {"lock" | "opens"} other */
  const pairing = (own, other) => {
    const taken = new Set(things.map((thing) => thing[own]));
    const waiting = things.flatMap((thing) => thing[other] ?? []);
    return [...waiting, ...theme.locks].find((label) => !taken.has(label)) ?? theme.locks[0];
  };
  /** @type {Thing} */
  const thing = { type, ...at };
  if (type === LOCKED_DOOR) Object.assign(thing, { type: "door", lock: pairing("lock", "opens") });
  if (type === "key" || type === "switch") thing.opens = pairing("opens", "lock");
  if (type === "lift") {
    const lifts = things.filter((other) => other.type === "lift");
    const alone = lifts.find((a) => !lifts.some((b) => a !== b && a.link === b.link));
    thing.link = alone?.link ?? `lift ${Math.floor(lifts.length / 2) + 1}`;
  }
  const earlier = things.find((other) => type === "entrance" && other.type === type);
  return put(editor, swap(version, "things", earlier, undefined), earlier ?? thing, at);
}

/** Nothing stands on rock, and a door needs an open square. @param {Editor} editor @param {Version} version @param {Thing} thing @param {Point} at */
function put(editor, version, thing, at) {
  const tile = charAt(version, "squares", at);
  const dig = tile === ROCK || (isDoor(thing) && !isOpen(version.sheet, tile));
  const ready = dig
    ? paint(version, [at], { layer: "squares", char: FLOOR }, editor.longest)
    : makeRoom(version, boxRound([at]), editor.longest);
  return swap(ready, "things", undefined, toSheet(ready, { ...thing, ...at }));
}

/** Every change applies at once, so closing the form in any way loses nothing. @param {Editor} editor @param {Thing} opened */
function openThing(editor, opened) {
  let thing = opened;
  /** @param {Partial<Thing>} fields */
  const change = (fields) => {
    const old = thing;
    thing = { ...thing, ...fields };
    editor.edit((version) => swap(version, "things", old, thing), opened);
  };
  /** @param {string} label @param {"type" | "name" | "lock" | "opens" | "link"} name @param {string[]} hints */
  const text = (label, name, hints, placeholder = "none") => {
    const list = `hints-${name}`;
    const attributes = { value: thing[name], list, placeholder, autocapitalize: "off" };
    const input = h("input", { ...attributes, maxlength: 200, autocomplete: "off" });
    input.addEventListener("input", () => {
      const typed = input.value.trim();
      // 7 and "7" are different labels, so a number already on the sheet is used as it is.
      const known = name !== "type" && name !== "name" && labels.find((old) => `${old}` === typed);
      if (typed || name !== "type") change({ [name]: known || typed || undefined });
    });
    const options = [...new Set(hints)].map((value) => h("option", { value }));
    return h("div", {}, field(label, input), h("datalist", { id: list }, ...options));
  };
  const { settings } = editor.app;
  const labels = (editor.version.sheet.things ?? []).flatMap((other) =>
    [other.lock, other.opens, other.link].flatMap((label) => label ?? []),
  );
  const locks = [...labels.map(String), ...editor.theme.locks];
  const cost = h("input", {
    type: "number",
    min: 0,
    step: "any",
    value: thing.cost,
    placeholder: "usual",
  });
  cost.addEventListener("input", () => {
    if (cost.validity.valid) change({ cost: cost.value ? cost.valueAsNumber : undefined });
  });
  const solid = h("input", { type: "checkbox", checked: Boolean(thing.solid) });
  solid.addEventListener("change", () => change({ solid: solid.checked || undefined }));
  /** @type {[string | undefined, string][]} */
  const facings = settings.facings.map((facing) => [facing, capital(facing)]);
  const remove = () => {
    editor.edit((version) => swap(version, "things", thing, undefined));
    form.close();
  };
  const names = Object.entries(editor.theme.names).find(([type]) => type === thing.type)?.[1];
  const form = dialog(
    capital(thing.type),
    h(
      "div",
      { class: "pairs" },
      text("Name", "name", names ?? []),
      text("Type", "type", settings.things, "any word"),
      text("Lock", "lock", locks),
      text("Opens", "opens", locks),
      text("Lift link", "link", labels.map(String)),
      field("Cost", cost),
    ),
    choice("Facing", [[undefined, "None"], ...facings], thing.facing, (facing) =>
      change({ facing }),
    ),
    h("label", { class: "tick" }, solid, "Solid: nobody can walk through it"),
    h(
      "footer",
      {},
      button("Remove", remove, { icon: "delete", look: "danger" }),
      button("Done", () => form.close(), { look: "primary" }),
    ),
  );
}
