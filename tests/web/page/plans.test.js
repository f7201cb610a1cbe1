import assert from "node:assert/strict";
import { test } from "node:test";

import { layOut, middlesOf } from "../../../src/roomwright/web/static/plan/layout.js";

/** A tree with some more links, the same for a seed. */
function chartOf(seed) {
  let state = seed;
  const below = (most) => (state = (state * 48271) % 2147483647) % most;
  const rooms = Array.from({ length: 2 + below(30) }, (_, n) => ({ name: `r${n}`, label: "" }));
  const links = rooms.slice(1).map((room, n) => ({ a: `r${below(n + 1)}`, b: room.name }));
  for (let more = below(4); more; more--) links.push({ a: "r0", b: `r${1 + below(rooms.length - 1)}` });
  return { rooms, links };
}

test("every room and every link has a place of its own to be tapped at", () => {
  for (let seed = 1; seed <= 200; seed++) {
    const chart = chartOf(seed);
    const cells = layOut(chart);
    const places = [...cells.values(), ...middlesOf(chart, cells)];
    assert.equal(cells.size, chart.rooms.length);
    for (const [n, { x, y }] of places.entries()) {
      assert.ok(x > -0.31 && y > -0.31, `seed ${seed}`);
      const near = places.slice(0, n).find((other) => Math.hypot(other.x - x, other.y - y) < 0.2);
      assert.equal(near, undefined, `seed ${seed}`);
    }
  }
});
