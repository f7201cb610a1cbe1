// What the finder sees on a drawing: as outlines, as a line in the banner, and as a list.

import { withFields } from "../sheet/edits.js";
import { boxRound, drawnBox } from "../sheet/squares.js";
import { closeDialogs } from "../ui/dialogs.js";
import { button, counted, h, icon } from "../ui/dom.js";
import { reword } from "../ui/wording.js";
import { openNote } from "./notes.js";

/** @import { Marker } from "../map/marks.js" */
/** @import { FoundRoom, Point } from "../types.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Summary } from "./panels.js" */

const MOST_LISTED = 100;
const DRAFTED =
  "A program drew some of this sheet, so its rooms are not kept. Tap to make it yours.";

/** @param {Marker} marker @param {Editor} editor */
export function markFindings(marker, { inspector: { findings } }) {
  if (!findings) return;
  const { accent, warning } = marker.colours;
  marker.hatch(findings.unreached.map(([x, y]) => ({ x, y })));
  for (const room of findings.rooms) {
    marker.outline(room, room.kept ? accent : warning, { dashed: !room.kept });
  }
  for (const room of findings.rooms) {
    const mark = room.kept && room.remarks.length ? "warning" : undefined;
    marker.label(room, room.kind ?? "no kind", room.kept ? accent : warning, mark);
  }
}

/** The state of the drawing, and the next thing to do. @param {Editor} editor @returns {Summary} */
export function findingsSummary({ inspector: { findings, failure }, version }) {
  if (!drawnBox(version)) {
    return version.sheet.description || version.sheet.plan
      ? { head: "A floor in words", text: "Press Grow, or draw the rooms that it must have." }
      : { head: "A blank sheet", text: "Drag to draw a room, or describe a floor and press Grow." };
  }
  if (failure) return { head: "Rooms cannot be outlined just now", text: failure, warning: true };
  if (!findings) return { head: "Looking for rooms", text: "One moment." };
  const { rooms, problems } = findings;
  const kept = rooms.filter((room) => room.kept).length;
  const head = rooms.length ? `${counted(rooms.length, "room")}, ${kept} kept` : "No room yet";
  if (findings.drafted) return { head, text: DRAFTED, warning: true };
  const remarked = rooms.find((room) => !room.kept) ?? rooms.find((room) => room.remarks.length);
  const trouble = problems[0]?.text ?? remarked?.remarks[0];
  if (trouble) return { head, text: reword(trouble), warning: true };
  if (!rooms.length) return { head, text: "A room is at least 2 by 2 open squares." };
  return { head, text: "Keep drawing, or press Grow." };
}

/** @param {Editor} editor @param {Point | null} at */
function visit(editor, at) {
  closeDialogs();
  if (at) editor.stage.goTo(at);
  editor.pointOut(at && boxRound([at]));
}

/** @param {boolean} fine @param {() => void} onclick @param {string} head @param {string[]} lines */
const row = (fine, onclick, head, lines) =>
  h(
    "button",
    { class: fine ? "row finding" : "row finding warning", onclick },
    icon(fine ? "check" : "warning"),
    h("span", {}, head && h("b", {}, head), ...lines.map((line) => h("small", {}, reword(line)))),
  );

/** What is wrong that belongs to no one room. A tap goes to the place. @param {Editor} editor */
export const problemRows = (editor) =>
  (editor.inspector.findings?.problems ?? [])
    .slice(0, MOST_LISTED)
    .map(({ text, at }) => row(false, () => visit(editor, at), "", [text]));

/** Take off the marks by which a program says that it drew something. @param {Editor} editor */
function adoptSheet(editor) {
  closeDialogs();
  editor.edit((version) => {
    const things = version.sheet.things?.map(({ by, ...thing }) => thing);
    return withFields(version, { things, draftNote: undefined });
  });
}

/** @param {Editor} editor */
export function findingsList(editor) {
  const { findings, failure } = editor.inspector;
  const heading = h("h2", {}, "Rooms on this sheet");
  if (!findings) return [heading, failure && h("p", { class: "hint" }, failure)];
  if (findings.drafted) {
    const why = "The store keeps only your own drawings, and a program drew some of this one.";
    const adopt = button("Make this sheet mine", () => adoptSheet(editor), { look: "primary" });
    return [heading, h("p", {}, why), adopt];
  }
  /** @param {FoundRoom} room */
  const roomRow = (room) => {
    const onclick = () => {
      visit(editor, room.inside);
      if (!room.kind) openNote(editor, room.inside);
    };
    const head = `${room.kind ?? "No kind"}, ${room.width} by ${room.height}`;
    return row(room.kept && !room.remarks.length, onclick, head, [
      ...room.remarks,
      ...room.notices,
    ]);
  };
  const rows = [
    ...problemRows(editor),
    ...findings.rooms
      .toSorted((a, b) => b.remarks.length - a.remarks.length)
      .slice(0, MOST_LISTED)
      .map(roomRow),
  ];
  const more = findings.problems.length + findings.rooms.length - rows.length;
  const none = "None yet. Draw one, and give it a kind with Note.";
  return [
    heading,
    rows.length ? h("div", { class: "rows" }, ...rows) : h("p", { class: "hint" }, none),
    more > 0 && h("p", { class: "hint" }, `And ${more} more.`),
  ];
}
