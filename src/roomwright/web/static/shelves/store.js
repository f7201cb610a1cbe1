// The shelf of stored rooms.

import * as api from "../api.js";
import { thumbnail } from "../map/thumbnail.js";
import { attempt, dialog, toast } from "../ui/dialogs.js";
import { button, choice, counted, field, h } from "../ui/dom.js";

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
    const advice =
      "Draw a room and give it a kind with the note tool. It is kept when you leave its sheet.";
    return [h("div", { class: "empty" }, h("h2", {}, "The store is empty"), h("p", {}, advice))];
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
  const cards = h("div", { class: "cards" }, ...page.rooms.map((room) => card(app, room)));
  const loadMore = async () => {
    const next = await api.listRooms(filter, cards.children.length);
    cards.append(...next.rooms.map((room) => card(app, room)));
    more.hidden = cards.children.length >= next.total;
  };
  const more = button("Show more", () => attempt(loadMore), { look: "plain" });
  more.hidden = page.rooms.length >= page.total;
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
      cards,
      more,
    ),
  ];
}

/** The room in the amber that it will have on a floor. @param {StoredRoom} room @param {number} width @param {number} height */
function portrait({ drawing, ...room }, width, height) {
  const rooms = [{ ...room, x: 0, y: 0, role: null, source: "store" }];
  return h("div", { class: "picture" }, thumbnail({ ...drawing, rooms }, width, height));
}

/** @param {App} app @param {StoredRoom} room */
function card(app, room) {
  const weight = room.weight === 0 ? "not used" : room.weight !== 1 && `weight ${room.weight}`;
  const facts = [`${room.width} by ${room.height}`, weight, room.starter && "starter"];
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
  /** @param {{weight?: number, turn?: boolean | null}} change */
  const set = (change) =>
    attempt(async () => {
      await api.setRoom(room.id, change);
      await app.shelves.refresh();
    });
  const weight = h("input", {
    type: "number",
    min: 0,
    step: "any",
    value: room.weight,
    required: true,
  });
  weight.addEventListener(
    "change",
    () => weight.reportValidity() && set({ weight: weight.valueAsNumber }),
  );
  /** @param {string} label @param {string} icon @param {(now: number) => number} next */
  const step = (label, icon, next) => {
    const change = () => {
      weight.valueAsNumber = next(weight.valueAsNumber || 0);
      return set({ weight: weight.valueAsNumber });
    };
    return button(label, change, { icon, look: "bare plain" });
  };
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
  /** @type {[boolean | null, string][]} */
  const turns = [
    [null, "As the floor says"],
    [true, "Yes"],
    [false, "Never"],
  ];
  const { file } = room;
  const form = dialog(
    `${room.kind ?? "No kind"}, ${room.width} by ${room.height}`,
    portrait(room, 320, 190),
    ...(room.drawing.notes ?? []).map((note) => h("blockquote", {}, note.text)),
    h(
      "div",
      { class: "weight" },
      field("Weight: how often it is laid", weight),
      step("Less often", "minus", (now) => Math.max(0, now > 1 ? now - 1 : now - 0.5)),
      step("More often", "plus", (now) => (now < 1 ? now + 0.5 : now + 1)),
    ),
    choice("May it be turned and mirrored?", turns, room.turn, (turn) => set({ turn })),
    h(
      "footer",
      {},
      removal,
      file && button("Go to its sheet", () => app.open(file), { icon: "sheet", look: "primary" }),
    ),
  );
}
