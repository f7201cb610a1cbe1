// Models of props that stand alone: vessels, stonework, fires, and what grows or lies about.

/** @import {Model} from "./fittings.js" */
/** @import {Paint, Shape} from "./shape.js" */
import { BONE, CLOTH, DARK, GOLD, STEEL, STONE, WATER, WOOD } from "./colours.js";
import { flame } from "./fittings.js";
import { LAYER } from "./looks.js";
import { glowing } from "./shape.js";

const ROCK = { colour: 0xffffff, layer: LAYER.rock };
/** Where the three of a clump stand, and how large each is. */
const CLUMP = [
  [-0.06, -0.05, 1],
  [0.22, 0.16, 0.6],
  [-0.2, 0.25, 0.4],
];

/** @type {(s: Shape, radius: number, high: number, paint: number, liquid: Paint) => Shape} */
const vessel = (s, radius, high, paint, liquid) =>
  s
    .lathe(
      [0, 0, 0],
      [radius * 0.85, 0, radius, high, radius - 0.06, high, radius - 0.07, high - 0.06],
      paint,
    )
    .lathe([0, high - 0.05, 0], [radius - 0.06, 0, 0, 0], liquid);

/** @type {Record<string, Model>} */
export const FURNITURE = {
  vat: (s) => {
    s.lathe([0, 0, 0], [0.38, 0, 0.38, 0.14, 0.32, 0.2], STEEL);
    s.lathe([0, 0.2, 0], [0.31, 0, 0.31, 0.55], glowing(0x2c9868, 0.12));
    s.lathe([0, 0.75, 0], [0.31, 0, 0.37, 0.02, 0.37, 0.1, 0.1, 0.2, 0, 0.2], STEEL);
    for (const z of [-0.23, 0.23])
      s.both((side) => s.box([side * 0.23, 0.15, z], [0.04, 0.62, 0.04], DARK));
  },
  barrel: (s, { isOld }) => {
    s.lathe(
      [0, 0, 0],
      [0.2, 0, 0.245, 0.17, 0.245, 0.38, 0.2, 0.55, 0, 0.54],
      isOld ? WOOD : 0x3c6890,
    );
    for (const y of [0.15, 0.37]) s.lathe([0, y, 0], [0.25, 0, 0.25, 0.035], DARK);
  },
  urn: (s) =>
    s.lathe(
      [0, 0, 0],
      [0.12, 0, 0.09, 0.05, 0.2, 0.25, 0.18, 0.37, 0.08, 0.45, 0.12, 0.52, 0, 0.48],
      0xa8744c,
    ),
  crate: (s, { isOld }) => {
    const [side, edge] = isOld ? [WOOD, 0x5e4226] : [0x8c7c50, DARK];
    s.box([0, 0, 0], [0.56, 0.54, 0.56], side);
    for (const y of [0, 0.5]) s.box([0, y, 0], [0.6, 0.06, 0.6], edge);
    for (const z of [-0.265, 0.265])
      s.both((x) => s.box([x * 0.265, 0, z], [0.065, 0.55, 0.065], edge));
  },
  sack: (s) => {
    for (const [x, z, size] of CLUMP.slice(0, 2)) {
      s.ball([x, 0.17 * size, z], 0.2 * size, 0xa89068).ball(
        [x, 0.39 * size, z],
        0.05 * size,
        0xa89068,
      );
    }
  },
  cauldron: (s) => vessel(s, 0.3, 0.36, DARK, glowing(0x62b83a, 0.25)),
  basin: (s, { isOld }) => vessel(s, 0.26, 0.42, isOld ? STONE : STEEL, WATER),
  well: (s) => {
    vessel(s, 0.4, 0.32, STONE, 0x0c1820)
      .box([0, 0.78, 0], [0.8, 0.05, 0.05], WOOD)
      .box([0, 0.3, 0], [0.012, 0.48, 0.012], BONE);
    s.both((side) => s.box([side * 0.37, 0.3, 0], [0.05, 0.56, 0.05], WOOD));
  },
  fountain: (s) =>
    vessel(s, 0.46, 0.22, STONE, glowing(WATER, 0.1))
      .lathe([0, 0, 0], [0.08, 0, 0.05, 0.42, 0.2, 0.5, 0, 0.5], STONE)
      .lathe([0, 0.5, 0], [0.02, 0, 0.06, 0.16, 0, 0.2], glowing(0x9cd0e4, 0.3)),
  grave: (s) =>
    s.box([0, 0, -0.36], [0.42, 0.5, 0.08], STONE).box([0, 0, 0.08], [0.4, 0.06, 0.72], 0x54442e),
  globe: (s) =>
    s
      .lathe([0, 0, 0], [0.2, 0, 0.04, 0.06, 0.04, 0.32], WOOD, 8)
      .ball([0, 0.5, 0], 0.2, WATER)
      .lathe([0, 0.49, 0], [0.2, 0, 0.25, 0, 0.25, 0.02, 0.2, 0.02], GOLD),
  campfire: (s) => {
    for (let at = 0; at < 8; at++)
      s.ball([Math.sin(at * 0.785) * 0.27, 0.02, Math.cos(at * 0.785) * 0.27], 0.07, STONE);
    for (const [x, z, size] of CLUMP) flame(s, [x / 2, 0, z / 2], null, 2.2 * size);
  },
  brazier: (s, { tint }) =>
    flame(
      s.lathe([0, 0, 0], [0.16, 0, 0.04, 0.06, 0.04, 0.34, 0.22, 0.48, 0, 0.44], DARK, 9),
      [0, 0.44, 0],
      tint,
      1.7,
    ),
  candle: (s, { tint }) => {
    s.lathe([0, 0, 0], [0.12, 0, 0.02, 0.05, 0.015, 0.48], DARK, 7).box(
      [0, 0.47, 0],
      [0.28, 0.015, 0.03],
      DARK,
    );
    for (const x of [-0.12, 0, 0.12])
      flame(s.box([x, 0.48, 0], [0.028, 0.1, 0.028], glowing(BONE, 0.3)), [x, 0.58, 0], tint, 0.4);
  },
  stalagmite: (s, { headroom }) => {
    for (const [x, z, size] of CLUMP) {
      s.lathe([x, 0, z], [0.24 * size, 0, 0.12 * size, 0.25 * size, 0, 0.75 * size], ROCK, 6);
      s.lathe([x, headroom, z], [0, -0.35 * size, 0.12 * size, 0], ROCK, 6);
    }
  },
  boulder: (s) => s.lathe([0, 0, 0], [0.3, 0, 0.4, 0.2, 0.28, 0.46, 0, 0.55], ROCK, 6),
  mushroom: (s) => {
    for (const [x, z, size] of CLUMP) {
      s.lathe([x, 0, z], [0.06 * size, 0, 0.04 * size, 0.36 * size], BONE, 7);
      s.lathe(
        [x, 0.33 * size, z],
        [0, 0, 0.22 * size, 0, 0.15 * size, 0.1 * size, 0, 0.14 * size],
        glowing(0x9068b8, 0.12),
        9,
      );
    }
  },
  crystal: (s) => {
    for (const [x, z, size] of CLUMP)
      s.lathe(
        [x, 0, z],
        [0.07 * size, 0, 0.11 * size, 0.45 * size, 0, 0.65 * size],
        glowing(0x78c0e8, 0.3),
        5,
      );
  },
  tree: (s) =>
    s
      .lathe([0, 0, 0], [0.12, 0, 0.06, 0.15, 0.05, 0.6], WOOD, 7)
      .ball([0, 0.78, 0], 0.34, 0x488840, 0.85),
  nest: (s) => {
    s.lathe([0, 0, 0], [0.36, 0, 0.32, 0.12, 0.22, 0.1, 0, 0.03], 0xa08850, 9);
    for (const [x, z] of CLUMP) s.ball([x / 2, 0.1, z / 2], 0.06, BONE, 1.3);
  },
  web: (s) => {
    /** @type {(spoke: number, reach: number) => import("./types.js").Triple} */
    const at = (spoke, reach) => [
      Math.sin(spoke * 0.898) * reach,
      0.55 + Math.cos(spoke * 0.898) * reach,
      -0.3,
    ];
    for (let spoke = 0; spoke < 7; spoke++) {
      s.rod([at(0, 0), at(spoke, 0.55)], 0.004, BONE);
      for (const reach of [0.13, 0.26, 0.4])
        s.rod([at(spoke, reach), at(spoke + 1, reach)], 0.003, BONE);
    }
  },
  drain: (s) => s.lathe([0, 0.006, 0], [0.28, 0, 0, 0], { colour: STEEL, layer: LAYER.grate }),
  circle: (s) => {
    for (const radius of [0.45, 0.33])
      s.lathe([0, 0.006, 0], [radius, 0, radius - 0.025, 0], glowing(0xb065f5, 0.6), 20);
  },
  statue: (s) => {
    s.box([0, 0, 0], [0.46, 0.2, 0.46], STONE).ball([0, 0.9, 0], 0.075, STONE, 1.2);
    s.lathe([0, 0.2, 0], [0.18, 0, 0.11, 0.35, 0.16, 0.56, 0.04, 0.63], STONE, 8);
    s.both((side) =>
      s.rod(
        [
          [side * 0.14, 0.75, 0],
          [side * 0.16, 0.6, 0.07],
          [0, 0.64, 0.16],
        ],
        0.035,
        STONE,
      ),
    );
  },
  pillar: (s, { headroom: h, isOld }) =>
    s.lathe(
      [0, 0, 0],
      [0.3, 0, 0.3, 0.08, 0.21, 0.14, 0.19, h - 0.14, 0.3, h - 0.06, 0.3, h],
      isOld ? STONE : STEEL,
    ),
  timber: (s, { headroom }) =>
    s
      .box([0, 0, 0], [0.2, headroom, 0.2], WOOD)
      .box([0, headroom - 0.12, 0], [0.9, 0.12, 0.22], WOOD),
  plant: (s) => {
    s.lathe([0, 0, 0], [0.12, 0, 0.17, 0.2, 0, 0.19], 0x80583c).ball(
      [0, 0.46, 0],
      0.15,
      0x488840,
      1.6,
    );
    s.both((side) => s.ball([side * 0.13, 0.34, side * 0.05], 0.11, 0x3a7438));
  },
  bones: (s) => {
    s.ball([0.1, 0.055, 0.08], 0.06, BONE).rod(
      [
        [-0.25, 0.02, 0.1],
        [0, 0.03, -0.1],
        [0.25, 0.02, -0.14],
      ],
      0.015,
      BONE,
    );
    s.both((side) => s.ball([0.1 + side * 0.023, 0.06, 0.127], 0.015, 0));
    s.rod(
      [
        [-0.2, 0.02, -0.12],
        [-0.05, 0.05, 0.2],
      ],
      0.014,
      BONE,
    );
  },
  rubble: (s, { isOld }) => {
    for (const [x, z, r] of [
      [0, 0, 0.15],
      [0.2, 0.12, 0.08],
      [-0.18, 0.15, 0.1],
      [-0.1, -0.2, 0.07],
    ]) {
      s.lathe([x, 0, z], [r, 0, r * 0.8, r * 0.7, 0, r], isOld ? STONE : STEEL, 5);
    }
  },
  coil: (s, { isOld }) => {
    for (const y of [0, 0.04, 0.08]) {
      const profile = [0.17, 0, 0.19, 0.02, 0.17, 0.04, 0.13, 0.04, 0.12, 0];
      s.lathe([y / 3, y, 0], profile, isOld ? WOOD : 0xb86030);
    }
  },
  stain: (s) => {
    s.lathe([0, 0.004, 0], [0.26, 0, 0, 0], 0x24221e, 11);
    s.lathe([0.22, 0.006, 0.16], [0.12, 0, 0, 0], 0x24221e, 9);
  },
  litter: (s, { isOld }) => {
    for (let scrap = 1; scrap < 9; scrap++) {
      const [x, z] = [Math.sin(scrap * 2.4) * scrap * 0.04, Math.cos(scrap * 2.4) * scrap * 0.04];
      s.lathe([x, scrap * 0.002, z], [0.07, 0, 0, 0.012], isOld ? 0xb09860 : BONE, 3 + (scrap % 2));
    }
  },
  chains: (s, { headroom }) => {
    for (const [x, end] of [
      [-0.2, 0.55],
      [0.02, 0.8],
      [0.22, 0.65],
    ]) {
      const y = Math.min(end, headroom / 2);
      s.box([x, y, x / 2], [0.016, headroom - y, 0.016], STEEL).ball([x, y, x / 2], 0.03, DARK);
    }
  },
  banner: (s) => {
    s.box([0, 0, 0], [0.025, 0.98, 0.025], WOOD).box([0, 0.92, 0], [0.42, 0.02, 0.03], WOOD);
    s.box([0, 0.36, 0.02], [0.36, 0.56, 0.01], CLOTH).ball([0, 0.68, 0], 0.06, GOLD);
  },
};
