// The shelf of stored rooms.

import * as api from "../api.js";
import { attempt, toast } from "../ui/dialogs.js";
import { button, counted, h } from "../ui/dom.js";
import { emptyShelf, pagedCards } from "./cards.js";
import { openRules, portrait, rulesOf } from "./rules.js";

/** @import { App } from "../app.js" */
/** @import { StoredRoom } from "../types.js" */

/** The kind shown: null for all, "" for rooms with none. @type {string | null} */
let filter = null;

/** @param {App} app @returns {Promise<HTMLElement[]>} */
export async function storeShelf(app) {
  const page = await api.listRooms(filter, 0);
  app.settings.kinds = page.kinds.flatMap(({ kind }) => kind ?? []);
  if (filter !== null && !page.total) {
    filter = null;
    return storeShelf(app);
  }
  if (!page.total) {
    const advice = "Draw a room and give it a kind with Note. It is kept when you leave its sheet.";
    return emptyShelf("The store is empty", advice);
  }
  /** @param {string | null} kind @param {string} label */
  const chip = (kind, label) => {
    const choose = () => {
      filter = kind;
      return app.shelves.refresh();
    };
    return button(label, choose, { look: kind ? "chip kind" : "chip", pressed: kind === filter });
  };
  const chips = page.kinds.map(({ kind, count }) =>
    chip(kind ?? "", `${kind ?? "No kind"} ${count}`),
  );
  const cards = (/** @type {StoredRoom[]} */ rooms) => rooms.map((room) => card(app, room));
  const next = async (/** @type {number} */ from) =>
    cards((await api.listRooms(filter, from)).rooms);
  const filters = h(
    "div",
    { class: "chips filters", role: "group", "aria-label": "Kind" },
    chip(null, "All"),
    ...chips,
  );
  requestAnimationFrame(() =>
    filters
      .querySelector("[aria-pressed=true]")
      ?.scrollIntoView({ block: "nearest", inline: "center" }),
  );
  return [
    h(
      "section",
      {},
      h("h2", {}, `${counted(page.total, "room")} in the store`),
      filters,
      ...pagedCards(cards(page.rooms), page.total, next),
    ),
  ];
}

/** @param {App} app @param {StoredRoom} room */
function card(app, room) {
  const origin = room.starter && (room.file ? "example" : "starter");
  const facts = [
    `${room.width} by ${room.height}`,
    ...rulesOf(room, app.settings.limits.depth),
    origin,
  ];
  return h(
    "article",
    { class: room.weight ? "card" : "card resting" },
    h(
      "button",
      { class: "face", onclick: () => openRoom(app, room) },
      portrait(room, 180, 130),
      h("b", { class: "kind" }, room.kind ?? "No kind"),
      h("small", {}, facts.filter(Boolean).join(", ")),
    ),
  );
}

/** @param {App} app @param {StoredRoom} room */
function openRoom(app, room) {
  const remove = async () => {
    await api.removeRoom(room.id);
    form.close();
    await app.shelves.refresh();
    const returns = " It returns when its sheet is changed or grown; a weight of 0 keeps it out.";
    toast(`Removed.${room.file ? returns : ""}`);
  };
  const confirm = () => {
    // With no sheet to bring it back from, this is the only copy.
    const sure = button("Remove for good", () => attempt(remove), {
      icon: "delete",
      look: "danger",
    });
    removal.replaceWith(sure);
    sure.focus();
  };
  const removal = button("Remove", room.file ? () => attempt(remove) : confirm, {
    icon: "delete",
    look: "danger",
  });
  const { file } = room;
  const visit =
    file && button("Go to its sheet", () => app.open(file), { icon: "sheet", look: "primary" });
  const form = openRules(app, room, removal, visit);
}
