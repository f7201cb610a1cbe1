// What miners and goblins build: rubble walls and timber props. The caves round them are bare rock
// in every look.

/** @import {Look, Painter} from "./looks.js" */
import { rgb } from "./colours.js";
import { earth, masonry, overgrown, planks, rock } from "./masonry.js";
import { cell } from "./noise.js";

const STONES = [0x8c8478, 0x80796e, 0x968a78, 0x77736c].map(rgb);

const wall = masonry(STONES, 3, 6, 0, 0.07);
const timber = planks(1, rgb(0x6c4c2c));

/** @type {Painter} */
function propped(u, v) {
  const wood = v > 0.88 ? timber(v, u) : cell(u, 1) > 0.43 ? timber(u, v) : null;
  return wood ? { ...wood, height: wood.height + 6 } : wall(u, v);
}

/** @type {Look} */
export const cave = {
  isOld: true,
  painters: {
    wall: [wall, overgrown(wall, rgb(0x5c8068)), propped, propped],
    upper: wall,
    floor: [earth, earth],
    ceiling: rock,
    step: rock,
    door: planks(5),
  },
  ambient: [0.07, 0.105, 0.125],
  lantern: [1.8, 1.4, 0.95],
  lamp: 0xffb868,
  fog: [0.003, 0.006, 0.007],
  water: 0x1c5868,
  flicker: 0.08,
};
