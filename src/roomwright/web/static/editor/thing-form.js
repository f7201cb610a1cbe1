// The form of one thing: what it is, what it opens, and how it varies from floor to floor.

import { swap } from "../sheet/edits.js";
import { dialog } from "../ui/dialogs.js";
import { button, capital, chanceField, choice, field, h, numberField, tick } from "../ui/dom.js";

/** @import { Thing } from "../types.js" */
/** @import { Editor } from "./editor.js" */

/** The name of a thing that is drawn afresh from the theme's table. */
const ANY = "?";
/** What matters most for each type. The other fields are folded away, unless they are filled in. */
const FOREMOST = new Map([
  ["door", "lock"],
  ["cover", "lock"],
  ["key", "opens"],
  ["switch", "opens"],
  ["lift", "link"],
]);

/** What a type of thing is called on the page. @param {string} type */
export const typeCalled = (type) => (type === "cover" ? "Secret door" : capital(type));

/** Every change applies at once, so closing the form in any way loses nothing. @param {Editor} editor @param {Thing} opened */
export function openThing(editor, opened) {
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
  /** @type {[string | undefined, string][]} */
  const facings = settings.facings.map((facing) => [facing, capital(facing)]);
  const remove = () => {
    editor.edit((version) => swap(version, "things", thing, undefined));
    form.close();
  };
  const costs = /** @type {const} */ ({
    min: 0,
    max: settings.limits.cost,
    step: "any",
    placeholder: "usual",
  });
  const names = Object.entries(editor.theme.names).find(([type]) => type === thing.type)?.[1];
  const name = text("Name", "name", names ?? []);
  const fields = Object.entries({
    lock: text("Has the lock", "lock", locks),
    opens: text("Opens the lock", "opens", locks),
    link: text("Joins the lifts called", "link", labels.map(String)),
    cost: numberField("Cost, of its budget", thing.cost, costs, (cost) => change({ cost })),
  });
  /** @param {boolean} isShown */
  const those = (isShown) =>
    fields.flatMap(([field, control]) => {
      const isFilled = thing[/** @type {keyof Thing} */ (field)] != null;
      return (isFilled || field === FOREMOST.get(thing.type)) === isShown ? [control] : [];
    });
  const form = dialog(
    typeCalled(thing.type),
    h("div", { class: "pairs" }, name, ...those(true)),
    choice("Facing", [[undefined, "None"], ...facings], thing.facing, (facing) =>
      change({ facing }),
    ),
    tick("Solid: nobody can walk through it", Boolean(thing.solid), (is) =>
      change({ solid: is || undefined }),
    ),
    !editor.isFloor &&
      variation(thing, Object.hasOwn(editor.theme.names, thing.type), (fields) => {
        change(fields);
        if ("name" in fields) name.querySelectorAll("input")[0].value = fields.name ?? "";
      }),
    h(
      "details",
      {},
      h("summary", {}, "More about it"),
      h(
        "div",
        { class: "pairs" },
        ...those(false),
        text("Type", "type", settings.things, "any word"),
      ),
    ),
    h(
      "footer",
      {},
      button("Remove", remove, { icon: "delete", look: "danger" }),
      button("Done", () => form.close(), { look: "primary" }),
    ),
  );
}

/**
 * @param {Thing} thing @param {boolean} hasTable whether the theme has things of its type
 * @param {(fields: Partial<Thing>) => void} change
 */
function variation({ name, chance, one_of }, hasTable, change) {
  const attributes = { value: one_of?.join(", "), placeholder: "rat, bat", autocapitalize: "off" };
  const names = h("input", { ...attributes, maxlength: 1000 });
  names.addEventListener("input", () => {
    const listed = names.value.split(",").flatMap((typed) => typed.trim() || []);
    change({ one_of: listed.length ? listed : undefined });
  });
  const own = name === ANY ? undefined : name;
  return h(
    "details",
    { open: chance !== undefined || Boolean(one_of) || name === ANY },
    h("summary", {}, "Vary it from floor to floor"),
    h(
      "div",
      { class: "pairs" },
      chanceField(chance, "always", (typed) => change({ chance: typed })),
      field("One of", names),
    ),
    hasTable &&
      tick("Any that the place has", name === ANY, (is) => change({ name: is ? ANY : own })),
  );
}
