// Building elements. Strings become text nodes and nothing is parsed, so users' text stays text.

import { ICONS } from "./icons.js";

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [attributes] a function under `onclick` listens for clicks
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (value != null && (value !== false || name.startsWith("aria-"))) {
      element.setAttribute(name, String(value));
    }
  }
  fill(element, ...children);
  return element;
}

/** Replace an element's content. @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/** Like `fill`, but a keyboard stays on the control at the same place. @param {Element} element @param {Child[]} children */
export function refill(element, ...children) {
  const controls = () => [...element.querySelectorAll("button")];
  const focused = controls().indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
  const scrolled = element.scrollLeft;
  fill(element, ...children);
  element.scrollLeft = scrolled;
  controls()[focused]?.focus({ preventScroll: true });
}

/** @param {"svg" | "path"} tag @param {Record<string, string>} [attributes] @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  fill(element, ...children);
  return element;
}

/** @param {string} name */
export function icon(name) {
  const path = svg("path", { d: Object.hasOwn(ICONS, name) ? ICONS[name] : ICONS.other });
  return svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true", class: "icon" }, path);
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {{icon?: string | Node, look?: string, pressed?: boolean, disabled?: boolean,
 *   title?: string}} [options] the look "bare" shows the icon alone
 */
export function button(label, onclick, options = {}) {
  const { icon: picture, look = "", pressed, disabled, title } = options;
  const bare = look.includes("bare");
  return h(
    "button",
    {
      type: "button",
      class: look,
      onclick: () => onclick(),
      disabled,
      "aria-pressed": pressed,
      "aria-label": bare ? label : null,
      title: title ?? (bare ? label : null),
    },
    typeof picture === "string" ? icon(picture) : picture,
    !bare && h("span", {}, label),
  );
}

/**
 * A labelled set of buttons, of which one is pressed.
 * @template T
 * @param {string} label @param {[T, string][]} choices @param {T} chosen
 * @param {(choice: T) => unknown} onChoose @param {string} [look] "snug" fits more on a line
 */
export function choice(label, choices, chosen, onChoose, look = "") {
  const row = h("div", { class: `chips ${look}`, role: "group", "aria-label": label });
  /** @param {T} current */
  const show = (current) => {
    const chips = choices.map(([value, text]) => {
      const choose = () => {
        show(value);
        onChoose(value);
      };
      return button(text, choose, { look: "chip", pressed: value === current });
    });
    refill(row, ...chips);
  };
  show(chosen);
  return h("div", { class: "field" }, h("span", {}, label), row);
}

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) =>
  h("label", { class: "field" }, h("span", {}, label), control);

/**
 * A number that may be left blank. One out of range is shown as such, and never passed on.
 * @param {string} label @param {number | null | undefined} value
 * @param {{min: number, max: number, step?: "any", placeholder: string}} bounds
 * @param {(value: number | undefined) => unknown} onChange
 */
export function numberField(label, value, bounds, onChange) {
  const input = h("input", { type: "number", value, ...bounds });
  const { min, max, step } = bounds;
  const range = `${step ? "From" : "A whole number from"} ${min} to ${max.toLocaleString("en")}.`;
  const complaint = h("small", { class: "warning", hidden: true }, range);
  input.addEventListener("input", () => {
    complaint.hidden = input.validity.valid;
    if (input.validity.valid) onChange(input.value ? input.valueAsNumber : undefined);
  });
  return h("div", {}, field(label, input), complaint);
}

/**
 * @param {number | null | undefined} chance from 0 to 1 @param {string} placeholder
 * @param {(chance: number | undefined) => unknown} onChange
 */
export function chanceField(chance, placeholder, onChange) {
  const percent = chance == null ? null : Number((100 * chance).toPrecision(6));
  return numberField(
    "Chance, %",
    percent,
    { min: 0, max: 100, step: "any", placeholder },
    (typed) => onChange(typed === undefined ? undefined : Number((typed / 100).toPrecision(6))),
  );
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} onChange */
export function tick(label, checked, onChange) {
  const box = h("input", { type: "checkbox", checked });
  box.addEventListener("change", () => onChange(box.checked));
  return h("label", { class: "tick" }, box, label);
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} word */
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** Hand a file to the browser as a download. @param {File} file */
export function saveFile(file) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
