// Models of props.

/** @import {Model} from "./fittings.js" */
import { BONE, DARK, GOLD, STEEL, STONE, WOOD } from "./colours.js";
import { glowing } from "./shape.js";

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
  table: (s, { isOld }) => {
    s.box([0, 0.34, 0], [0.8, 0.045, 0.5], isOld ? WOOD : STEEL);
    for (const z of [-0.2, 0.2])
      s.both((side) => s.box([side * 0.34, 0, z], [0.045, 0.34, 0.045], DARK));
  },
  seat: (s, { isOld }) => {
    const paint = isOld ? WOOD : STEEL;
    s.box([0, 0.2, 0], [0.36, 0.04, 0.28], paint).box([0, 0.24, -0.13], [0.36, 0.28, 0.03], paint);
    s.both((side) => s.box([side * 0.16, 0, 0], [0.03, 0.2, 0.26], DARK));
  },
  shelf: (s, { isOld }) => {
    const paint = isOld ? WOOD : STEEL;
    s.both((side) => s.box([side * 0.4, 0, 0], [0.04, 0.95, 0.34], paint));
    for (const [row, y] of [0.05, 0.33, 0.61].entries()) {
      s.box([0, y, 0], [0.8, 0.03, 0.32], paint);
      for (const [at, colour] of [0x8c4438, 0x4c6480, 0xa89868, 0x547050].entries()) {
        s.box([((at + row) % 5) * 0.14 - 0.28, y + 0.03, 0], [0.11, 0.2 - at * 0.025, 0.2], colour);
      }
    }
    s.box([0, 0.9, 0], [0.8, 0.03, 0.32], paint);
  },
  console: (s) => {
    s.box([0, 0, 0], [0.6, 0.38, 0.4], STEEL).box([0, 0.38, -0.1], [0.56, 0.36, 0.16], DARK);
    s.box([0, 0.45, -0.1], [0.46, 0.24, 0.17], glowing(0x2c8ca8, 0.6));
    for (const x of [-0.2, -0.1, 0, 0.2]) s.box([x, 0.38, 0.1], [0.05, 0.015, 0.05], glowing(GOLD));
  },
  tomb: (s, { isOld }) => {
    const paint = isOld ? STONE : STEEL;
    s.box([0, 0, 0], [0.5, 0.06, 0.9], paint).box([0, 0, 0], [0.42, 0.3, 0.82], paint);
    s.box([0, 0.3, 0], [0.5, 0.06, 0.9], paint).box([0, 0.36, 0], [0.3, 0.03, 0.7], paint);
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
  hanging: (s, { headroom }) => {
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
    s.box([0, 0.36, 0.02], [0.36, 0.56, 0.01], 0x8c2c30).ball([0, 0.68, 0], 0.06, GOLD);
  },
};
