// The cards of sheets, and shelves that are too long to fetch at once.

import { thumbnail } from "../map/thumbnail.js";
import { attempt } from "../ui/dialogs.js";
import { button, counted, h } from "../ui/dom.js";

/** @import { Listed } from "../types.js" */

/** A sheet, a floor or a dungeon. @param {Listed} sheet @param {() => unknown} open @param {() => unknown} more */
export function sheetCard(
  { file, title, width, height, description, planned, preview, problem, floors },
  open,
  more,
) {
  const words = problem ? "Cannot be read" : description || (planned ? "A plan" : "Blank");
  const picture =
    preview && width
      ? thumbnail(preview, 180, 130)
      : h("q", { class: problem ? "warning" : "" }, words);
  const several =
    (floors.length > 1 && counted(floors.length, "floor")) ||
    (floors[0].length > 1 && counted(floors[0].length, "part"));
  const size = width ? `${width} by ${height}` : problem ? `${file}.json` : "No drawing";
  return h(
    "article",
    { class: "card" },
    h(
      "button",
      { class: "face", onclick: open, title: `${file}.json` },
      h("div", { class: "picture" }, picture),
      h("b", {}, title),
      h("small", {}, several || size),
    ),
    button(`More for ${title}`, more, { icon: "more", look: "bare corner" }),
  );
}

/**
 * Cards, and a button that fetches more.
 * @param {HTMLElement[]} first @param {number} total
 * @param {(offset: number) => Promise<HTMLElement[]>} fetchFrom
 */
export function pagedCards(first, total, fetchFrom) {
  const cards = h("div", { class: "cards" }, ...first);
  const loadMore = async () => {
    const next = await fetchFrom(cards.children.length);
    cards.append(...next);
    more.hidden = !next.length || cards.children.length >= total;
  };
  const more = button("Show more", () => attempt(loadMore), { look: "plain" });
  more.hidden = first.length >= total;
  return [cards, more];
}

/** @param {string} heading @param {string} advice */
export const emptyShelf = (heading, advice) => [
  h("div", { class: "empty" }, h("h2", {}, heading), h("p", {}, advice)),
];
