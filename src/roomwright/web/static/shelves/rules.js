// The form of a stored room: where, and how often, it is laid. Every change applies at once.

import * as api from "../api.js";
import { thumbnail } from "../map/thumbnail.js";
import { attempt, dialog } from "../ui/dialogs.js";
import { button, capital, chanceField, choice, field, h, numberField, tick } from "../ui/dom.js";

/** @import { App } from "../app.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { RoomRules, StoredRoom } from "../types.js" */

/** The room in the amber that it will have on a floor. @param {StoredRoom} room @param {number} width @param {number} height */
export function portrait({ drawing, ...room }, width, height) {
  const rooms = [{ ...room, x: 0, y: 0, source: "store" }];
  return h("div", { class: "picture" }, thumbnail({ ...drawing, rooms }, width, height));
}

/** The rules that are not as usual, in a few words each. @param {StoredRoom} room @param {number} deepest */
export function rulesOf({ weight, role, depths, chance, once, dead_end, starter }, deepest) {
  const [first, last] = depths ?? [];
  const range = last === deepest ? `floors ${first}+` : `floors ${first}–${last}`;
  return [
    weight === 0 ? "not used" : weight !== 1 && `weight ${weight}`,
    role,
    depths && (first === last ? `floor ${first}` : range),
    chance !== null && `${Number((100 * chance).toPrecision(3))}%`,
    once === "dungeon" && !starter && "once",
    dead_end && "dead end",
  ].filter(Boolean);
}

/** @param {App} app @param {StoredRoom} room @param {Child[]} footer */
export function openRules(app, room, ...footer) {
  const { roles, limits } = app.settings;
  let saving = Promise.resolve();
  /** In order, so that the last choice is the one that stands. @param {Partial<RoomRules>} change */
  const set = (change) => {
    saving = saving.then(() =>
      attempt(async () => {
        await api.setRoom(room.id, change);
        await app.shelves.refresh();
      }),
    );
  };
  let [first, last] = room.depths ?? [1, limits.depth];
  /** @param {string} label @param {number} value @param {number} usual @param {(value: number) => void} take */
  const depth = (label, value, usual, take) =>
    numberField(
      label,
      value === usual ? undefined : value,
      { min: 1, max: limits.depth, placeholder: "any" },
      (typed) => {
        take(typed ?? usual);
        const isAny = first === 1 && last === limits.depth;
        set({ depths: isAny ? null : [Math.min(first, last), Math.max(first, last)] });
      },
    );
  /** @type {[string | null, string][]} */
  const parts = [
    [null, "Plain"],
    ...roles.map((role) => /** @type {[string, string]} */ ([role, capital(role)])),
  ];
  /** @type {[boolean | null, string][]} */
  const turns = [
    [null, "As the floor says"],
    [true, "Yes"],
    [false, "Never"],
  ];
  return dialog(
    `${room.kind ?? "No kind"}, ${room.width} by ${room.height}`,
    portrait(room, 320, 150),
    ...(room.drawing.notes ?? []).map(
      ({ text }) => text !== `${room.kind}.` && h("blockquote", {}, text),
    ),
    choice("Role: which room of a floor it is", parts, room.role, (role) => set({ role })),
    h(
      "div",
      { class: "thirds" },
      depth("From floor", first, 1, (typed) => {
        first = typed;
      }),
      depth("To floor", last, limits.depth, (typed) => {
        last = typed;
      }),
      chanceField(room.chance, "usual", (chance) => set({ chance: chance ?? null })),
    ),
    weightField(room, (weight) => set({ weight })),
    choice("May it be turned and mirrored?", turns, room.turn, (turn) => set({ turn })),
    h(
      "div",
      {},
      tick("Only once in a dungeon", room.once === "dungeon", (is) =>
        set({ once: is ? "dungeon" : "floor" }),
      ),
      tick("A dead end: one way in", room.dead_end, (dead_end) => set({ dead_end })),
    ),
    footer.some(Boolean) && h("footer", {}, ...footer),
  );
}

/** @param {StoredRoom} room @param {(weight: number) => void} onChange */
function weightField(room, onChange) {
  const weight = h("input", {
    type: "number",
    min: 0,
    max: 1e6,
    step: "any",
    value: room.weight,
    required: true,
  });
  weight.addEventListener(
    "change",
    () => weight.reportValidity() && onChange(weight.valueAsNumber),
  );
  /** @param {string} label @param {string} icon @param {(now: number) => number} next */
  const step = (label, icon, next) => {
    const change = () => {
      weight.valueAsNumber = next(weight.valueAsNumber || 0);
      onChange(weight.valueAsNumber);
    };
    return button(label, change, { icon, look: "bare plain" });
  };
  return h(
    "div",
    { class: "weight" },
    field("Weight, against others of its kind", weight),
    step("Less often", "minus", (now) => Math.max(0, now > 1 ? now - 1 : now - 0.5)),
    step("More often", "plus", (now) => (now < 1 ? now + 0.5 : now + 1)),
  );
}
