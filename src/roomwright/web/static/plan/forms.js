// What is shown under the board for the room or the link that was tapped.

import { button, choice, h } from "../ui/dom.js";
import { calledOf } from "./board.js";

/** @import { ChartLink, ChartRoom } from "../types.js" */

const ROLES = ["the entrance", "the exit", "the boss", "the treasure"];
const OPEN = { lock: null, secret: false, shortcut: false, lift: false, junction: null };
/** @type {Record<string, Partial<ChartLink>>} */
const GATES = {
  Open: {},
  Locked: { lock: "" },
  Secret: { secret: true },
  Shortcut: { shortcut: true },
  Lift: { lift: true },
};

/**
 * @param {ChartRoom} room
 * @param {{labels: string[], others: ChartRoom[], changed: () => void, remove: () => void,
 *   join: (other: ChartRoom) => void}} plan `labels` are offered besides the roles
 */
export function roomForm(room, { labels, others, changed, remove, join }) {
  const attributes = { placeholder: "What room is it?", maxlength: 200, autocapitalize: "off" };
  const words = h("input", { ...attributes, value: room.label, "aria-label": "This room is" });
  /** @param {string} label */
  const relabel = (label) => {
    room.label = label.trim();
    changed();
  };
  words.addEventListener("input", () => relabel(words.value));
  const offers = [...ROLES, ...labels].map((label) => {
    const take = () => {
      words.value = label;
      relabel(label);
    };
    return button(label, take, { look: "chip" });
  });
  // For a keyboard, and for a room that is too far off to drag to.
  const options = others.map((other) => h("option", {}, calledOf(other)));
  const joining = h("select", { "aria-label": "Join to" }, h("option", {}, "Join to…"), ...options);
  joining.addEventListener(
    "change",
    () => joining.selectedIndex && join(others[joining.selectedIndex - 1]),
  );
  return [
    h(
      "div",
      { class: "line" },
      words,
      joining,
      button("Remove the room", remove, { icon: "delete", look: "bare danger" }),
    ),
    h("div", { class: "chips scrolling" }, ...offers),
  ];
}

/**
 * @param {ChartLink} link
 * @param {{called: (name: string) => string, changed: () => void, remove: () => void}} plan
 */
export function linkForm(link, { called, changed, remove }) {
  const attributes = { placeholder: "the lock's colour", maxlength: 40, autocapitalize: "off" };
  const name = h("input", { ...attributes, value: link.lock, "aria-label": "The lock's name" });
  name.addEventListener("input", () => {
    link.lock = name.value.trim();
    changed();
  });
  const side = button("", () => set({ a: link.b, b: link.a }), { icon: "switch", look: "chip" });
  const describe = () => {
    name.hidden = link.lock == null;
    side.hidden = !link.shortcut;
    side.children[1].textContent = `Opened from ${called(link.a)}`;
  };
  /** @param {Partial<ChartLink>} fields */
  const set = (fields) => {
    Object.assign(link, fields);
    describe();
    changed();
  };
  describe();
  const names = Object.keys(GATES);
  const flags = [link.lock != null, link.secret, link.shortcut, link.lift];
  const ways = choice(
    `The way from ${called(link.a)} to ${called(link.b)}`,
    names.map((gate) => [gate, gate]),
    names[flags.indexOf(true) + 1],
    (gate) =>
      set({ ...OPEN, ...GATES[gate], ...(gate === "Locked" ? { lock: name.value.trim() } : {}) }),
    "snug",
  );
  return [
    ways,
    h(
      "div",
      { class: "line" },
      name,
      side,
      button("Remove the link", remove, { icon: "delete", look: "danger" }),
    ),
  ];
}
