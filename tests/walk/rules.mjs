// Runs the walk view's rules on the cases given as JSON on standard input.
import { readFileSync } from "node:fs";
import { SIDES } from "../../src/roomwright/web/static/sheet/squares.js";
import { Walker } from "../../src/roomwright/web/static/walk/walker.js";

const listed = ({ page, x, y }) => [page, x, y];

/** Every square that trying each step and each lift leads to, until no new key turns up. */
function reach(walker) {
  const reached = new Map([[String(listed(walker.place)), walker.place]]);
  for (let held = -1; held !== walker.held.size; ) {
    held = walker.held.size;
    for (const place of reached.values()) {
      walker.place = place;
      const steps = [0, 1, 2, 3].map((turns) => () => walker.step(turns));
      for (const move of [...steps, ...walker.stops().map((stop) => () => walker.ride(stop))]) {
        [walker.place, walker.facing] = [place, 0];
        if (move().moved) reached.set(String(listed(walker.place)), walker.place);
      }
    }
  }
  return [...reached.values()].map(listed);
}

/** The squares that the walker stands on as it tries a route, and whether it ends at an exit. */
function follow(walker, route) {
  const trail = [listed(walker.place)];
  let events = [];
  for (const [page, x, y] of route.slice(1)) {
    const stop = walker.stops().find((s) => s.page === page && s.x === x && s.y === y);
    const way = SIDES.findIndex(([dx, dy]) => walker.place.x + dx === x && walker.place.y + dy === y);
    if (stop) ({ events } = walker.ride(stop));
    else if (way >= 0) ({ events } = walker.step(way - walker.facing));
    trail.push(listed(walker.place));
  }
  return { trail, ended: events.some(({ kind }) => kind === "exit"), steps: walker.steps };
}

const answers = JSON.parse(readFileSync(0, "utf8")).map(({ sheets, start, route }) => {
  const walker = Walker.on(sheets, start);
  if (!walker) return null;
  const began = listed(walker.place);
  return route ? follow(walker, route) : { began, reached: reach(walker) };
});
console.log(JSON.stringify(answers));
