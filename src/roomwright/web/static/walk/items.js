// Models of things to pick up.

/** @import {Model} from "./fittings.js" */
import { BONE, DARK, GOLD, STEEL, WOOD } from "./colours.js";
import { glowing } from "./shape.js";

/** @type {Record<string, Model>} */
export const ITEMS = {
  flask: (s, { tint }) => {
    s.ball([0, 0.09, 0], 0.09, glowing(tint ?? GOLD, 0.5));
    s.lathe([0, 0.16, 0], [0.028, 0, 0.028, 0.08, 0.04, 0.09, 0, 0.1], BONE, 8);
  },
  medkit: (s) => {
    s.box([0, 0, 0], [0.3, 0.2, 0.12], 0xeef0f0).box([0, 0.2, 0], [0.12, 0.025, 0.02], DARK);
    s.box([0, 0.04, 0], [0.04, 0.12, 0.125], glowing(0x30c060, 0.4));
    s.box([0, 0.08, 0], [0.12, 0.04, 0.125], glowing(0x30c060, 0.4));
  },
  coins: (s) => {
    s.lathe([0, 0, 0], [0.2, 0, 0.1, 0.07, 0, 0.11], glowing(GOLD, 0.2), 9);
    s.both((side) =>
      s.lathe([side * 0.19, 0, 0.1], [0.035, 0, 0.035, 0.06, 0, 0.06], glowing(GOLD, 0.2)),
    );
  },
  casket: (s, { isOld }) => {
    s.box([0, 0, 0], [0.36, 0.15, 0.24], isOld ? WOOD : 0x5c6e50);
    s.box([0, 0.157, 0], [0.37, 0.06, 0.25], isOld ? WOOD : 0x5c6e50);
    s.both((side) => s.box([side * 0.12, 0, 0], [0.03, 0.222, 0.26], DARK));
    s.box([0, 0.12, 0], [0.05, 0.06, 0.27], glowing(GOLD, 0.6));
  },
  blade: (s) => {
    s.lathe([0, 0.02, 0], [0, 0, 0.03, 0.06, 0.035, 0.36], glowing(STEEL, 0.3), 4);
    s.box([0, 0.38, 0], [0.17, 0.022, 0.03], GOLD).box([0, 0.4, 0], [0.026, 0.1, 0.026], WOOD);
  },
  gun: (s) => {
    s.box([0, 0.12, 0], [0.28, 0.06, 0.04], STEEL).box([0.2, 0.145, 0], [0.2, 0.022, 0.022], STEEL);
    s.box([-0.09, 0.03, 0], [0.05, 0.1, 0.035], DARK);
    s.box([0.03, 0.14, 0], [0.12, 0.015, 0.045], glowing(GOLD));
  },
  book: (s, { tint }) => {
    for (const y of [0, 0.06]) s.box([0, y, 0], [0.2, 0.012, 0.26], tint ?? WOOD);
    s.box([0, 0.01, 0], [0.185, 0.05, 0.245], glowing(BONE, 0.2));
  },
};
