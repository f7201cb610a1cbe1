import assert from "node:assert/strict";
import { test } from "node:test";

import { reword } from "../../../src/roomwright/web/static/ui/wording.js";

const CASES = {
  "It is too large. Use --pixels 40 or less, or write an SVG.":
    "It is too large. Set Pixels a square to 40 or less, or write an SVG.",
  "It does not fit. Try --width 90 --height 60, ask for fewer rooms, or leave the size out.":
    "It does not fit. Try “90 by 60” in the description, ask for fewer rooms, or leave the size out.",
  "The floors wander. Give them a fixed --width, or ask for fewer.": "The floors wander. Ask for fewer.",
  "It has no room 'a'. `roomwright list` shows the ids.": "It has no room 'a'.",
  "query.pixels: it runs from 1 to 512. /api/openapi.json describes each request.":
    "Pixels runs from 1 to 512.",
  "a.txt: 'x' has no meaning. Remove it, or pass --legend crawl.":
    "a.txt: 'x' has no meaning. Remove it, or choose the crawl Legend.",
  "It is a database. If it is a store of rooms, pass it as --store.": "It is a database.",
  "It is too wide. Use --split to spread it over several.": "It is too wide. Ask for fewer rooms.",
  "Words join 4 rooms to one at most. Use --plan.": "Words join 4 rooms to one at most. Use Plan.",
  "Left out, as ties to the rest of the sheet: entrance.":
    "The room is kept. What ties it to this sheet is not: entrance.",
  "The well-lit room at x 1, y -2 is 3-5 wide.": "The well-lit room at x 1, y -2 is 3-5 wide.",
};

for (const [said, shown] of Object.entries(CASES)) test(said, () => assert.equal(reword(said), shown));

test("a thing is named, not numbered", () => {
  const sheet = { things: [{ type: "monster", name: "ooze", x: 3, y: 4 }] };
  assert.equal(
    reword("sheets/a.json: things[0].cost is 5000000. Use less.", sheet),
    "“a”: the cost of the ooze at x 3, y 4 is 5000000. Use less.",
  );
});
