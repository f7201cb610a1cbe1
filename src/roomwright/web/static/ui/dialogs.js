// Dialogs, which rise from the bottom of a phone, and toasts.

import { button, field, h } from "./dom.js";
import { reword } from "./wording.js";

/** @import { Child } from "./dom.js" */

/** @param {string} title @param {Child[]} children */
export function dialog(title, ...children) {
  const close = () => element.close();
  const heading = h("h2", { tabindex: -1, autofocus: true }, title);
  /** @type {HTMLDialogElement} */
  const element = h(
    "dialog",
    { "aria-label": title, onclose: () => element.remove() },
    h("header", {}, heading, button("Close", close, { icon: "close", look: "bare" })),
    h("div", { class: "content" }, ...children),
  );
  // Not `click`: the tap that opened a dialog is followed by a click on what is then its backdrop.
  let pressedOutside = false;
  element.addEventListener("pointerdown", (event) => {
    pressedOutside = event.target === element;
  });
  element.addEventListener("click", (event) => {
    if (pressedOutside && event.target === element) close();
  });
  document.body.append(element);
  element.showModal();
  return element;
}

/** An iPhone's keyboard lies over the page, so dialogs are told how much of it can be seen. */
export function followKeyboard() {
  const view = window.visualViewport;
  if (!view) return;
  const measure = () => {
    // Zoomed in by a pinch, the view is small too, and dialogs should stay as they are.
    const [top, height] = view.scale > 1.01 ? [0, innerHeight] : [view.offsetTop, view.height];
    const { style, clientHeight } = document.documentElement;
    style.setProperty("--hidden-above", `${top}px`);
    style.setProperty("--hidden-below", `${Math.max(0, clientHeight - top - height)}px`);
  };
  view.addEventListener("scroll", measure);
  view.addEventListener("resize", () => {
    measure();
    if (document.activeElement?.matches("dialog :is(input, textarea)")) {
      document.activeElement.scrollIntoView({ block: "nearest" });
    }
  });
}

export function closeDialogs() {
  for (const open of document.querySelectorAll("dialog")) open.close();
}

/** @param {string} title @param {([string, string, () => unknown] | false)[]} entries label, icon, action */
export function menu(title, entries) {
  const rows = entries.map((entry) => {
    if (!entry) return null;
    const [label, icon, action] = entry;
    const choose = () => {
      element.close();
      attempt(action);
    };
    return button(label, choose, { icon, look: "row" });
  });
  const element = dialog(title, h("div", { class: "rows menu" }, ...rows));
}

/**
 * @param {string} title @param {string} name the name offered @param {string} verb
 * @param {(name: string) => unknown} onName
 */
export function askName(title, name, verb, onName) {
  const input = h("input", { value: name, required: true, maxlength: 200, enterkeyhint: "done" });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    element.close();
    attempt(() => onName(input.value.trim() || name));
  };
  const submit = h("button", { class: "primary" }, verb);
  const element = dialog(title, h("form", { onsubmit }, field("Name", input), submit));
  input.focus();
  input.select();
}

const toasts = h("div", { class: "toasts", role: "status" });

/** @param {string} text @param {{label: string, action: () => unknown}} [offer] */
export function toast(text, offer) {
  const accept = () => {
    element.remove();
    if (offer) attempt(offer.action);
  };
  const element = h(
    "div",
    { class: "toast" },
    h("span", {}, text),
    offer && button(offer.label, accept),
  );
  document.body.append(toasts);
  toasts.replaceChildren(element);
  setTimeout(() => element.remove(), (offer ? 7000 : 2500) + 40 * text.length);
}

/** Something to read at leisure. @param {string} title @param {string[]} sentences */
export function tell(title, ...sentences) {
  dialog(title, ...sentences.map((sentence) => h("p", {}, reword(sentence))));
}

/** Do something that may fail, and say so if it does. @param {() => unknown} action */
export async function attempt(action, title = "That did not work") {
  try {
    await action();
  } catch (error) {
    tell(title, error instanceof Error ? error.message : String(error));
  }
}
