// What a floor is made of and what its words were taken to mean.

import { tintOf } from "../map/painter.js";
import { moved } from "../sheet/squares.js";
import { button, capital, counted, h, icon } from "../ui/dom.js";
import { reword } from "../ui/wording.js";
import { problemRows } from "./findings.js";

/** @import { Marker } from "../map/marks.js" */
/** @import { Meaning, Room, Sheet } from "../types.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Summary } from "./panels.js" */

/** @param {Marker} marker @param {Editor} editor */
export function markRooms(marker, { version: { sheet, left, top }, keeping, inspector }) {
  const { accent, storedInk, pinnedInk, ink } = marker.colours;
  const rooms = (sheet.rooms ?? []).map((room) => moved(room, left, top));
  const side = marker.size / marker.ratio;
  const chosen = rooms.filter((room) => keeping.here.has(room.id));
  for (const room of chosen) marker.outline(room, accent, { wash: 0.25 });
  // Labels that would overlap are left out, so those that matter most go first.
  for (const room of chosen) marker.label(room, "keep", accent, "check");
  // Messages name rooms by their numbers. Without the full stop, "3 LAB" reads as a count.
  const called = (/** @type {Room} */ { id, kind }) => (kind ? `${id}. ${kind}` : `${id}`);
  for (const room of rooms.filter(tintOf)) {
    if (tintOf(room) === "pinned") marker.label(room, called(room), pinnedInk, "keep");
    else if (side >= 7) marker.label(room, called(room), storedInk);
  }
  // From afar, only the rooms that a message names are worth a label.
  const { unmet = [], notices = [] } = sheet.generator ?? {};
  const said = [
    ...unmet,
    ...notices,
    ...(inspector.findings?.problems ?? []).map(({ text }) => text),
  ];
  const named = new Set(said.flatMap((text) => text.match(/(?<=\broom )\d+/gi) ?? []));
  for (const room of rooms.filter((other) => !chosen.includes(other))) {
    if (side >= 10 && !tintOf(room)) marker.label(room, called(room), ink);
    else if (named.has(`${room.id}`)) marker.label(room, `${room.id}`, ink);
  }
}

/** @param {Sheet} sheet */
function census({ rooms = [] }) {
  const count = (/** @type {string} */ tint) =>
    rooms.filter((room) => tintOf(room) === tint).length;
  return { all: rooms.length, stored: count("stored"), pinned: count("pinned") };
}

/** @param {Editor} editor @returns {Summary} */
export function floorSummary({ version: { sheet }, inspector }) {
  const { understood = [], ignored = [], unmet = [], seed } = sheet.generator ?? {};
  const { all, stored, pinned } = census(sheet);
  const counts = [
    counted(all, "room"),
    stored && `${stored} from the store`,
    pinned && `${pinned} pinned`,
  ];
  const head = counts.filter(Boolean).join(", ");
  const [fault] = inspector.findings?.problems ?? [];
  if (fault) return { head: `${head}. It is no longer sound`, text: fault.text, warning: true };
  const missed = [...unmet, ...ignored].map((text) => reword(text));
  const meant = understood.length ? `Taken to mean: ${understood.join("; ")}.` : `Seed ${seed}.`;
  const text = missed.length ? `${missed[0]} ${meant}` : meant;
  return { head, text, warning: missed.length > 0 };
}

/** @param {Meaning} meaning */
export function meaningList({ understood = [], ignored = [], unmet = [] }) {
  /** @param {string} look @param {string} picture */
  const item = (look, picture) => (/** @type {string} */ text) =>
    h("li", { class: look }, icon(picture), reword(text));
  const missed = [...unmet, ...ignored].map(item("warning", "warning"));
  return h("ul", { class: "meant" }, ...understood.map(item("understood", "check")), ...missed);
}

/** @param {Editor} editor */
export function floorReport(editor) {
  const { sheet } = editor.version;
  const generator = sheet.generator ?? {};
  const { all, stored, pinned } = census(sheet);
  /** @param {string} look @param {number} count @param {string} text */
  const key = (look, count, text) =>
    h("li", {}, h("i", { class: look }), h("b", {}, `${count}`), text);
  const budgets = Object.entries(generator.budgets ?? {}).map(([type, spending]) => [
    `${capital(type)} budget`,
    `${spending?.spent} of ${spending?.budget}`,
  ]);
  const facts = [
    ["Seed", generator.seed],
    ["Place", generator.theme],
    ["Layout", generator.algorithm],
    ...budgets,
  ];
  const terms = facts.flatMap(([term, value]) =>
    value == null ? [] : [h("dt", {}, `${term}`), h("dd", {}, `${value}`)],
  );
  const ownRooms =
    "A sheet never gets its own rooms back. They turn up, in amber, in floors grown from other sheets.";
  return [
    h("h2", {}, "This floor"),
    ...problemRows(editor),
    sheet.story && h("p", {}, sheet.story),
    generator.words && h("blockquote", {}, `${generator.words}`),
    meaningList(generator),
    ...(generator.notices ?? []).map((notice) => h("p", { class: "hint" }, reword(notice))),
    h(
      "ul",
      { class: "census" },
      key("stored", stored, "from the store"),
      key("pinned", pinned, "pinned where they were"),
      key("rules", all - stored - pinned, "made by the generator"),
    ),
    pinned > 0 && !stored && h("p", { class: "hint" }, ownRooms),
    !stored &&
      button("Grow a floor with my rooms", () => editor.grower.growWithMyRooms(), {
        icon: "grow",
        look: "plain",
      }),
    h("dl", {}, ...terms),
  ];
}
