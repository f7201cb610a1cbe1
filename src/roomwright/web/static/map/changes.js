// Where two versions of a sheet differ. They share what is unchanged, so finding out is quick.

import { boxRound, cells, LAYERS } from "../sheet/squares.js";

/** @import { Box, Point, Sheet } from "../types.js" */

// Past this many, one box round them all is painted sooner.
const MOST_BOXES = 8;

/** Boxes that cover every difference; null if it may be anywhere. @param {Sheet} before @param {Sheet} after */
export function changedBoxes(before, after) {
  if (before.rooms !== after.rooms || before.legend !== after.legend) return null;
  const boxes = LAYERS.flatMap((layer) => changedRows(before[layer] ?? [], after[layer] ?? []));
  for (const list of /** @type {const} */ (["things", "notes"])) {
    if (before[list] === after[list]) continue;
    const gone = new Set(/** @type {Point[]} */ (before[list] ?? []));
    const come = (after[list] ?? []).filter((part) => !gone.delete(part));
    for (const part of [...gone, ...come]) boxes.push(boxRound([part]));
  }
  if (boxes.length <= MOST_BOXES) return boxes;
  const farCorners = boxes.map((box) => ({ x: box.x + box.width - 1, y: box.y + box.height - 1 }));
  return [boxRound([...boxes, ...farCorners])];
}

/** Rows that changed in about the same columns share a box. @param {string[]} old @param {string[]} fresh */
function changedRows(old, fresh) {
  /** @type {Box[]} */
  const boxes = [];
  for (let y = 0; y < Math.max(old.length, fresh.length); y++) {
    if (old[y] === fresh[y]) continue;
    const [a, b] = [cells(old[y]), cells(fresh[y])];
    const same = (/** @type {number} */ x) => (a[x] ?? " ") === (b[x] ?? " ");
    let [first, last] = [0, Math.max(a.length, b.length) - 1];
    while (first <= last && same(first)) first++;
    while (last > first && same(last)) last--;
    if (first > last) continue;
    const above = boxes.at(-1);
    const east = above ? above.x + above.width - 1 : 0;
    if (above && above.y + above.height === y && first > above.x - 16 && last < east + 16) {
      boxes.splice(-1, 1, boxRound([above, { x: east, y }, { x: first, y }, { x: last, y }]));
    } else {
      boxes.push({ x: first, y, width: last - first + 1, height: 1 });
    }
  }
  return boxes;
}
