// Models of monsters.

/** @import {Triple} from "./types.js" */
/** @import {Model} from "./fittings.js" */
import { BONE, DARK, STEEL } from "./colours.js";
import { glowing } from "./shape.js";

const EYE = glowing(0xff4828, 2);

/** @type {Record<string, Model>} */
export const MONSTERS = {
  small: (s, cut) => {
    MONSTERS.brute(s, cut);
    s.scale(0.68);
  },
  ooze: (s) => {
    const slime = glowing(0x62b83a, 0.1);
    s.lathe([0, 0, 0], [0.36, 0, 0.33, 0.06, 0.25, 0.14, 0.2, 0.3, 0.11, 0.39, 0, 0.41], slime);
    s.ball([0.26, 0.04, 0.16], 0.1, slime, 0.8).ball([-0.28, 0.03, 0.1], 0.08, slime);
    s.both((side) => s.ball([side * 0.07, 0.28, 0.185], 0.03, glowing(0xfff070, 2)));
  },
  drone: (s) => {
    s.ball([0, 0.55, 0], 0.16, STEEL, 0.8).ball([0, 0.55, 0.13], 0.055, EYE);
    s.both((side) => {
      s.box([side * 0.2, 0.57, 0], [0.16, 0.025, 0.04], DARK);
      s.lathe([side * 0.29, 0.56, 0], [0, 0, 0.1, 0, 0.11, 0.05, 0, 0.05], DARK);
      s.box([side * 0.08, 0.39, 0.06], [0.025, 0.06, 0.18], DARK);
    });
  },
  flier: (s) => {
    const hide = 0x6a5458;
    s.ball([0, 0.6, 0], 0.06, hide, 1.5).ball([0, 0.7, 0.03], 0.045, hide);
    s.both((side) => {
      s.ball([side * 0.02, 0.71, 0.068], 0.01, EYE);
      /** @type {Triple[]} */
      const wing = [
        [0, 0.55, 0],
        [side * 0.36, 0.58, 0.08],
        [side * 0.22, 0.8, 0.04],
        [0, 0.67, 0],
      ];
      s.quad(wing, hide).quad(wing.toReversed(), hide);
    });
  },
  crawler: (s) => {
    const hide = 0x5c4840;
    s.ball([0, 0.2, -0.1], 0.17, hide, 0.8).ball([0, 0.18, 0.12], 0.1, hide);
    s.both((side) => {
      s.ball([side * 0.04, 0.21, 0.205], 0.018, EYE);
      for (const z of [-0.25, -0.05, 0.12, 0.3]) {
        s.rod(
          [
            [side * 0.05, 0.18, z / 4],
            [side * 0.24, 0.33, z * 0.7],
            [side * 0.38, 0, z],
          ],
          0.014,
          hide,
        );
      }
    });
  },
  beast: (s) => {
    const fur = 0x75655a;
    s.ball([0, 0.22, -0.14], 0.14, fur).ball([0, 0.24, 0.02], 0.14, fur);
    s.ball([0, 0.28, 0.18], 0.09, fur).ball([0, 0.25, 0.27], 0.045, DARK);
    s.rod(
      [
        [0, 0.22, -0.26],
        [0.1, 0.3, -0.38],
        [0.22, 0.26, -0.42],
      ],
      0.012,
      fur,
    );
    s.both((side) => {
      s.ball([side * 0.04, 0.31, 0.25], 0.015, EYE).lathe(
        [side * 0.06, 0.33, 0.16],
        [0.035, 0, 0, 0.09],
        fur,
        5,
      );
      for (const z of [-0.16, 0.08]) s.box([side * 0.09, 0, z], [0.045, 0.18, 0.05], fur);
    });
  },
  skeleton: (s) => {
    s.ball([0, 0.77, 0], 0.07, BONE).box([0, 0.68, 0.025], [0.07, 0.05, 0.06], BONE);
    s.box([0, 0.38, -0.02], [0.025, 0.32, 0.025], BONE).ball([0, 0.38, 0], 0.075, BONE, 0.5);
    for (const rib of [0, 1, 2, 3])
      s.ball([0, 0.5 + rib * 0.045, 0], 0.07 + rib * 0.012, BONE, 0.14);
    s.both((side) => {
      s.ball([side * 0.027, 0.77, 0.058], 0.016, EYE);
      s.rod(
        [
          [side * 0.05, 0.38, 0],
          [side * 0.08, 0.2, 0.04],
          [side * 0.08, 0, 0],
        ],
        0.016,
        BONE,
      );
      s.rod(
        [
          [side * 0.1, 0.64, 0],
          [side * 0.17, 0.5, 0],
          [side * 0.17, 0.43, 0.13],
        ],
        0.013,
        BONE,
      );
    });
    s.rod(
      [
        [0.17, 0.38, 0.12],
        [0.21, 0.78, 0.2],
      ],
      0.012,
      STEEL,
    );
  },
  wraith: (s) => {
    const robe = glowing(0x66688c, 0.08);
    s.lathe([0, 0.06, 0], [0.22, 0, 0.14, 0.3, 0.17, 0.54, 0.07, 0.62], robe, 9);
    s.ball([0, 0.75, 0], 0.1, robe, 1.25).ball([0, 0.74, 0.045], 0.07, 0);
    s.both((side) => {
      s.ball([side * 0.028, 0.75, 0.108], 0.013, glowing(0x90f0ff, 2));
      s.rod(
        [
          [side * 0.13, 0.6, 0],
          [side * 0.23, 0.46, 0.06],
          [side * 0.2, 0.46, 0.2],
        ],
        0.035,
        robe,
      );
    });
  },
  brute: (s, { isOld }) => {
    const hide = isOld ? 0x75805c : 0x66717e;
    s.lathe([0, 0.34, 0], [0, 0, 0.11, 0.02, 0.11, 0.12, 0.17, 0.3, 0.06, 0.37], hide, 8);
    s.ball([0, 0.76, 0.03], 0.075, hide, 1.1).lathe([0, 0.36, 0], [0.12, 0, 0.12, 0.05], DARK, 8);
    s.both((side) => {
      s.ball([side * 0.03, 0.77, 0.095], 0.014, EYE).ball([side * 0.17, 0.64, 0], 0.065, DARK);
      s.rod(
        [
          [side * 0.06, 0.38, 0],
          [side * 0.1, 0.2, 0.04],
          [side * 0.1, 0, 0],
        ],
        0.048,
        hide,
      );
      s.rod(
        [
          [side * 0.18, 0.63, 0],
          [side * 0.24, 0.47, 0.02],
          [side * 0.2, 0.38, 0.14],
        ],
        0.038,
        hide,
      );
      s.ball([side * 0.2, 0.37, 0.15], 0.045, DARK).box(
        [side * 0.1, 0, 0.03],
        [0.1, 0.05, 0.16],
        DARK,
      );
    });
  },
  serpent: (s) => {
    const hide = 0x6c8468;
    for (let ring = 0; ring < 14; ring++) {
      const [coil, lift] = [0.26 - ring * 0.018, Math.max(ring - 7, 0) * 0.065];
      s.ball(
        [Math.sin(ring * 0.6) * coil, 0.06 + lift, Math.cos(ring * 0.6) * coil],
        0.045 + ring * 0.003,
        hide,
      );
    }
    s.ball([0, 0.52, 0.05], 0.085, hide, 0.75);
    s.both((side) => s.ball([side * 0.04, 0.54, 0.12], 0.016, EYE));
  },
};
