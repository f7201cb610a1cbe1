// Models of furniture that was made by hand. Like pieces side by side join into one.

/** @import {Cut, Model} from "./fittings.js" */
/** @import {Paint, Shape} from "./shape.js" */
import { BONE, CLOTH, DARK, GOLD, STEEL, STONE, WATER, WOOD } from "./colours.js";
import { ends, flame, span } from "./fittings.js";
import { glowing } from "./shape.js";

const BOOKS = [0x8c4438, 0x4c6480, 0xa89868, 0x547050];

/** @type {(cut: Cut) => number} */
const timber = ({ isOld }) => (isOld ? WOOD : STEEL);

/**
 * A board from side to side, which reaches the like pieces next to it.
 * @type {(s: Shape, cut: Cut, y: number, z: number, high: number, deep: number, paint: Paint) => Shape}
 */
const board = (s, cut, y, z, high, deep, paint) => {
  const [x, wide] = span(cut.joins.left, cut.joins.right, 0.42);
  return s.box([x, y, z], [wide, high, deep], paint);
};

/** @type {Model} */
function table(s, cut) {
  const { left, right, back, front } = cut.joins;
  const [[x, wide], [z, deep]] = [span(left, right, 0.42), span(back, front, 0.32)];
  s.box([x, 0.34, z], [wide, 0.045, deep], timber(cut));
  for (const legZ of [...(back ? [] : [-0.25]), ...(front ? [] : [0.25])]) {
    ends(cut, (side) => s.box([side * 0.35, 0, legZ], [0.05, 0.34, 0.05], DARK));
  }
}

/** @type {(s: Shape, cut: Cut, filled: number) => void} */
function shelves(s, cut, filled) {
  const paint = timber(cut);
  ends(cut, (side) => s.box([side * 0.42, 0, -0.28], [0.04, 0.95, 0.3], paint));
  board(s, cut, 0, -0.42, 0.93, 0.02, DARK);
  for (const y of [0.05, 0.33, 0.61, 0.9]) board(s, cut, y, -0.28, 0.03, 0.28, paint);
  for (const [row, y] of [0.08, 0.36, 0.64].entries()) {
    for (let at = 0; at < filled; at++) {
      const [x, pick] = [((at + 0.5) / filled - 0.5) * 0.76, (at * 3 + row * 2 + (at >> 2)) % 4];
      s.box([x, y, -0.28], [Math.min(0.7 / filled, 0.13), 0.21 - pick * 0.025, 0.18], BOOKS[pick]);
    }
  }
}

/** The back of a rack, whose things stand against it. @type {(s: Shape, cut: Cut) => void} */
function rack(s, cut) {
  for (const y of [0.08, 0.5]) board(s, cut, y, -0.38, 0.05, 0.08, timber(cut));
  ends(cut, (side) => s.box([side * 0.42, 0, -0.38], [0.05, 0.6, 0.1], timber(cut)));
}

/** @type {Model} */
function bench(s, cut) {
  board(s, cut, 0.19, 0, 0.04, 0.28, timber(cut));
  ends(cut, (side) => s.box([side * 0.38, 0, 0], [0.04, 0.19, 0.24], DARK));
}

/** @type {Model} */
function slab(s, { isOld }) {
  const paint = isOld ? STONE : STEEL;
  s.box([0, 0, 0], [0.5, 0.06, 0.88], paint).box([0, 0, 0], [0.42, 0.3, 0.8], paint);
  s.box([0, 0.3, 0], [0.52, 0.06, 0.9], paint);
}

/** @type {Record<string, Model>} */
export const FIXTURES = {
  table,
  desk: (s, cut) => {
    table(s, cut);
    s.box([-0.08, 0.385, 0.05], [0.2, 0.005, 0.26], BONE).box(
      [0.22, 0.1, 0],
      [0.24, 0.24, 0.5],
      timber(cut),
    );
  },
  counter: (s, cut) =>
    board(board(s, cut, 0, 0, 0.42, 0.4, timber(cut)), cut, 0.42, 0, 0.04, 0.5, DARK),
  chair: (s, cut) => {
    s.box([0, 0.2, 0.08], [0.3, 0.04, 0.28], timber(cut)).box(
      [0, 0.24, -0.05],
      [0.3, 0.28, 0.03],
      timber(cut),
    );
    s.both((side) => s.box([side * 0.13, 0, 0.08], [0.03, 0.2, 0.26], DARK));
  },
  stool: (s, cut) =>
    s.lathe(
      [0, 0, 0],
      [0.12, 0, 0.04, 0.06, 0.04, 0.17, 0.15, 0.19, 0.15, 0.23, 0, 0.23],
      timber(cut),
      9,
    ),
  bench,
  pew: (s, cut) => {
    bench(s, cut);
    board(s, cut, 0.19, -0.15, 0.3, 0.035, timber(cut));
    ends(cut, (side) => s.box([side * 0.42, 0, -0.01], [0.04, 0.38, 0.33], timber(cut)));
  },
  throne: (s) => {
    s.box([0, 0, 0], [0.66, 0.08, 0.66], STONE).box([0, 0.08, 0], [0.42, 0.2, 0.42], CLOTH);
    s.box([0, 0.08, -0.24], [0.5, 0.78, 0.07], GOLD).box([0, 0.28, -0.2], [0.36, 0.5, 0.03], CLOTH);
    s.both((side) =>
      s
        .box([side * 0.24, 0.08, 0], [0.07, 0.32, 0.44], GOLD)
        .ball([side * 0.22, 0.9, -0.24], 0.05, GOLD),
    );
  },
  bed: (s, cut) => {
    s.box([0, 0.08, 0], [0.52, 0.12, 0.88], BONE).box(
      [0, 0.09, 0.12],
      [0.54, 0.13, 0.62],
      0x4c6480,
    );
    s.box([0, 0.2, -0.31], [0.34, 0.05, 0.16], 0xf0ece0).box(
      [0, 0, -0.45],
      [0.56, 0.4, 0.04],
      timber(cut),
    );
    s.box([0, 0, 0.45], [0.56, 0.27, 0.04], timber(cut));
  },
  bedroll: (s) =>
    s.box([0, 0, 0], [0.42, 0.04, 0.8], 0x8c7458).rod(
      [
        [-0.22, 0.07, -0.33],
        [0.22, 0.07, -0.33],
      ],
      0.07,
      BONE,
    ),
  shelf: (s, cut) => shelves(s, cut, 3),
  bookcase: (s, cut) => shelves(s, cut, 11),
  niches: (s, cut) => {
    shelves(s, cut, 0);
    for (const y of [0.15, 0.43, 0.71]) {
      for (const x of [-0.25, 0, 0.25]) s.ball([x, y, -0.24], 0.07, BONE);
    }
  },
  guns: (s, cut) => {
    rack(s, cut);
    for (const x of [-0.25, 0, 0.25]) {
      s.box([x, 0.1, -0.31], [0.04, 0.3, 0.08], DARK).box([x, 0.4, -0.33], [0.02, 0.3, 0.02], DARK);
    }
  },
  tools: (s, cut) => {
    rack(s, cut);
    for (const x of [-0.25, 0, 0.25]) {
      s.box([x, 0.2, -0.32], [0.025, 0.4, 0.025], WOOD);
      s.box([x, 0.56, -0.32], [0.15, 0.06, 0.05], DARK);
    }
  },
  weapons: (s, cut) => {
    rack(s, cut);
    for (const x of [-0.25, 0, 0.25]) {
      s.box([x, 0, -0.32], [0.02, 0.75, 0.02], WOOD).lathe(
        [x, 0.72, -0.32],
        [0, 0, 0.04, 0.05, 0, 0.2],
        0xc8ccd0,
        4,
      );
    }
  },
  armour: (s) => {
    s.lathe([0, 0, 0], [0.2, 0, 0.2, 0.04, 0.03, 0.05, 0.03, 0.35], WOOD, 8);
    s.lathe([0, 0.32, 0], [0.15, 0, 0.1, 0.12, 0.16, 0.32, 0.04, 0.38], STEEL, 8).ball(
      [0, 0.78, 0],
      0.08,
      STEEL,
      1.2,
    );
    s.both((side) => s.ball([side * 0.17, 0.63, 0], 0.07, STEEL)).box(
      [0, 0.78, 0.06],
      [0.1, 0.015, 0.04],
      0,
    );
  },
  cabinet: (s, cut) => {
    s.box([0, 0, -0.24], [0.76, 0.9, 0.42], timber(cut)).box(
      [0, 0.04, -0.03],
      [0.012, 0.82, 0.01],
      0,
    );
    s.both((side) => s.box([side * 0.05, 0.42, -0.02], [0.02, 0.1, 0.03], DARK));
  },
  chest: (s, { isOld }) => {
    const paint = isOld ? WOOD : 0x5c6e50;
    s.box([0, 0, 0], [0.56, 0.24, 0.38], paint).box([0, 0.25, 0], [0.58, 0.1, 0.4], paint);
    s.both((side) => s.box([side * 0.18, 0, 0], [0.05, 0.356, 0.41], DARK)).box(
      [0, 0.19, 0.2],
      [0.07, 0.09, 0.02],
      GOLD,
    );
  },
  trough: (s, cut) => {
    for (const z of [-0.2, 0.2]) board(s, cut, 0, z, 0.26, 0.04, timber(cut));
    ends(cut, (side) => s.box([side * 0.42, 0, 0], [0.04, 0.26, 0.44], timber(cut)));
    board(s, cut, 0, 0, 0.2, 0.38, WATER);
  },
  altar: (s, cut) => {
    board(board(s, cut, 0, 0, 0.36, 0.44, STONE), cut, 0.36, 0, 0.07, 0.58, STONE);
    s.box([0, 0.16, 0], [0.28, 0.275, 0.59], CLOTH);
    s.both((side) =>
      flame(
        s.box([side * 0.28, 0.43, -0.1], [0.035, 0.13, 0.035], BONE),
        [side * 0.28, 0.56, -0.1],
        null,
        0.45,
      ),
    );
  },
  lectern: (s, cut) => {
    s.lathe([0, 0, 0], [0.18, 0, 0.05, 0.07, 0.04, 0.48], timber(cut), 8).box(
      [0, 0.48, 0],
      [0.42, 0.03, 0.3],
      timber(cut),
    );
    s.both((side) => s.box([side * 0.085, 0.51, 0], [0.16, 0.03, 0.23], BONE));
  },
  slab,
  sarcophagus: (s, cut) => {
    slab(s, cut);
    s.box([0, 0.36, 0.08], [0.24, 0.06, 0.56], STONE).ball([0, 0.41, -0.28], 0.075, STONE);
  },
  coffin: (s) => {
    s.box([0, 0, 0], [0.28, 0.2, 0.88], WOOD).box([0, 0, -0.14], [0.4, 0.205, 0.36], WOOD);
    s.box([0, 0.2, -0.08], [0.03, 0.012, 0.42], DARK).box(
      [0, 0.2, -0.17],
      [0.2, 0.012, 0.03],
      DARK,
    );
  },
  cage: (s) => {
    for (const y of [0, 0.8]) s.box([0, y, 0], [0.76, 0.04, 0.76], DARK);
    for (const along of [-0.36, -0.18, 0, 0.18, 0.36]) {
      s.both((side) =>
        s
          .box([along, 0, side * 0.36], [0.02, 0.8, 0.02], STEEL)
          .box([side * 0.36, 0, along], [0.02, 0.8, 0.02], STEEL),
      );
    }
  },
  bars: (s, { headroom }) => {
    for (const x of [-0.4, -0.2, 0, 0.2, 0.4])
      s.box([x, 0, 0], [0.03, Math.min(headroom, 1.25), 0.03], DARK);
    for (const y of [0.15, 0.75]) s.box([0, y, 0], [1, 0.035, 0.04], DARK);
  },
  stocks: (s) => {
    s.both((side) => s.box([side * 0.36, 0, 0], [0.06, 0.62, 0.08], WOOD)).box(
      [0, 0.36, 0],
      [0.72, 0.22, 0.05],
      WOOD,
    );
    for (const x of [-0.2, 0, 0.2]) s.ball([x, 0.47, 0], x ? 0.04 : 0.06, 0);
  },
  anvil: (s) => {
    s.lathe([0, 0, 0], [0.2, 0, 0.18, 0.2, 0, 0.2], WOOD, 9).box(
      [0, 0.2, 0],
      [0.16, 0.1, 0.1],
      DARK,
    );
    s.box([0, 0.3, 0], [0.34, 0.08, 0.14], DARK).box([0.23, 0.34, 0], [0.14, 0.04, 0.06], DARK);
  },
  furnace: (s, { isOld, headroom }) => {
    const paint = isOld ? STONE : STEEL;
    s.box([0, 0, -0.1], [0.8, 0.62, 0.7], paint).box(
      [0, 0.62, -0.2],
      [0.34, Math.max(headroom - 0.62, 0), 0.34],
      paint,
    );
    s.box([0, 0.14, 0.25], [0.46, 0.34, 0.02], 0).box(
      [0, 0.16, 0.255],
      [0.38, 0.18, 0.02],
      glowing(0xff6420, 1.5),
    );
  },
  hearth: (s, { headroom }) => {
    s.both((side) => s.box([side * 0.38, 0, -0.3], [0.14, 0.56, 0.38], STONE)).box(
      [0, 0, -0.46],
      [0.64, 0.56, 0.04],
      0,
    );
    s.box([0, 0.56, -0.28], [0.96, 0.08, 0.44], STONE).box(
      [0, 0.64, -0.35],
      [0.7, Math.max(headroom - 0.64, 0), 0.28],
      STONE,
    );
    for (const x of [-0.12, 0, 0.12]) flame(s, [x, 0.02, -0.28], null, x ? 1.3 : 2);
  },
  console: (s, cut) => {
    board(s, cut, 0, -0.16, 0.38, 0.5, STEEL).box([0, 0.38, -0.3], [0.56, 0.36, 0.16], DARK);
    s.box([0, 0.45, -0.3], [0.46, 0.24, 0.17], glowing(0x2c8ca8, 0.6));
    for (const x of [-0.2, -0.1, 0, 0.2])
      s.box([x, 0.38, -0.05], [0.05, 0.015, 0.05], glowing(GOLD));
  },
  machine: (s, cut) => {
    s.box([0, 0, 0], [0.76, 0.34, 0.62], timber(cut)).rod(
      [
        [-0.3, 0.48, 0],
        [0.3, 0.48, 0],
      ],
      0.17,
      DARK,
    );
    s.both((side) => s.box([side * 0.32, 0.34, 0], [0.06, 0.36, 0.38], STEEL));
    s.box([0.2, 0.2, 0.31], [0.06, 0.06, 0.02], cut.isOld ? DARK : glowing(0xff8030));
  },
  servers: (s, cut) => {
    board(s, cut, 0, 0, 0.92, 0.56, DARK);
    for (const y of [0.2, 0.4, 0.6, 0.8]) {
      s.box([-0.08, y, 0], [0.5, 0.04, 0.58], STEEL);
      s.box([0.28, y, 0], [0.04, 0.04, 0.58], glowing(0x40d0b0));
    }
  },
  winch: (s, cut) => {
    s.both((side) => s.box([side * 0.32, 0, 0], [0.1, 0.5, 0.4], timber(cut)));
    s.rod(
      [
        [-0.28, 0.36, 0],
        [0.28, 0.36, 0],
      ],
      0.14,
      0xa89068,
    );
  },
  reactor: (s, { headroom }) => {
    s.lathe([0, 0, 0], [0.46, 0, 0.46, 0.25, 0.3, 0.34], STEEL);
    s.lathe([0, 0.34, 0], [0.28, 0, 0.28, 0.42], glowing(0x58b0f0, 0.8));
    s.lathe([0, 0.76, 0], [0.28, 0, 0.42, 0.06, 0.14, 0.24, 0.14, headroom - 0.76], STEEL);
  },
  outflow: (s) => {
    s.rod(
      [
        [0, 0.42, -0.5],
        [0, 0.4, -0.18],
      ],
      0.13,
      STEEL,
    );
    s.box([0, 0, -0.16], [0.1, 0.34, 0.04], WATER).lathe([0, 0.005, 0], [0.3, 0, 0, 0], WATER, 9);
  },
  straw: (s) => s.lathe([0, 0, 0], [0.4, 0, 0.26, 0.08, 0, 0.13], 0xb09860, 9),
  pipe: (s) =>
    s
      .rod(
        [
          [-0.5, 0.3, -0.3],
          [0.5, 0.3, -0.3],
        ],
        0.12,
        STEEL,
      )
      .box([0, 0, -0.3], [0.08, 0.44, 0.28], DARK),
  valve: (s) => {
    s.lathe([0, 0, 0], [0.1, 0, 0.1, 0.36, 0.02, 0.4, 0.02, 0.48], STEEL, 8).box(
      [0, 0.47, 0],
      [0.4, 0.02, 0.03],
      CLOTH,
    );
    s.lathe([0, 0.46, 0], [0.18, 0, 0.22, 0, 0.22, 0.04, 0.18, 0.04, 0.18, 0], CLOTH);
  },
  cart: (s) => {
    s.box([0, 0.12, 0], [0.5, 0.3, 0.74], WOOD)
      .ball([0, 0.42, -0.14], 0.17, STONE, 0.6)
      .ball([0, 0.42, 0.16], 0.15, STONE, 0.6);
    for (const z of [-0.22, 0.22])
      s.rod(
        [
          [-0.3, 0.1, z],
          [0.3, 0.1, z],
        ],
        0.1,
        DARK,
      );
  },
  boat: (s) => {
    s.box([0, 0, -0.08], [0.42, 0.04, 0.66], DARK)
      .box([0, 0, -0.42], [0.46, 0.2, 0.03], WOOD)
      .box([0, 0.12, 0], [0.44, 0.02, 0.12], WOOD);
    for (const y of [0.04, 0.11, 0.18]) {
      s.both((side) =>
        s.rod(
          [
            [side * 0.22, y, -0.42],
            [side * 0.25, y, 0.15],
            [0, y + 0.04, 0.48],
          ],
          0.04,
          WOOD,
        ),
      );
    }
  },
  ladder: (s, cut) => {
    s.both((side) => s.box([side * 0.16, 0, -0.4], [0.035, cut.headroom, 0.04], timber(cut)));
    for (let y = 0.15; y < cut.headroom; y += 0.17)
      s.box([0, y, -0.4], [0.32, 0.025, 0.025], timber(cut));
  },
  tent: (s) =>
    s
      .lathe([0, 0, 0], [0.48, 0, 0.03, 0.8, 0.07, 0.92], 0x9c8460, 7)
      .lathe([0, 0, 0.3], [0.18, 0, 0, 0.36], 0, 3),
  rug: (s, { joins }) => {
    for (const [half, high, colour] of [
      [0.44, 0.006, 0xa88848],
      [0.39, 0.01, CLOTH],
    ]) {
      const [[x, wide], [z, deep]] = [
        span(joins.left, joins.right, half),
        span(joins.back, joins.front, half),
      ];
      s.box([x, 0, z], [wide, high, deep], colour);
    }
  },
  bell: (s) => {
    s.both((side) => s.box([side * 0.34, 0, 0], [0.06, 0.9, 0.08], WOOD)).box(
      [0, 0.84, 0],
      [0.74, 0.07, 0.09],
      WOOD,
    );
    s.lathe([0, 0.42, 0], [0, 0.05, 0.24, 0, 0.16, 0.12, 0.12, 0.34, 0, 0.42], 0xb08c40);
  },
  arch: (s, { headroom }) => {
    const high = Math.min(1, headroom - 0.1);
    s.both((side) =>
      s
        .box([side * 0.44, 0, 0], [0.12, high, 0.3], STONE)
        .box([side * 0.34, high - 0.1, 0], [0.1, 0.1, 0.3], STONE),
    );
    s.box([0, high, 0], [1, headroom - high, 0.3], STONE);
  },
  steps: (s) => {
    for (const step of [0, 1, 2])
      s.box([0, 0, -step * 0.14], [0.88, 0.04 * (step + 1), 0.88 - step * 0.28], STONE);
  },
};
