// Models of monsters, items and props. A sheet gives only a name, so its words pick the model.

/** @import {Model} from "./fittings.js" */
/** @import {Thing} from "./types.js" */
import { glowing } from "./shape.js";

const [WOOD, DARK, STEEL, STONE] = [0x8a6238, 0x363a40, 0x8a949c, 0xa09a8e];
const [BONE, GOLD] = [0xddd2b8, 0xf0bc40];
const EYE = glowing(0xff4828, 2);

/** @type {Record<string, Model>} */
export const FIGURES = {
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
  chest: (s, { isOld }) => {
    s.box([0, 0, 0], [0.36, 0.15, 0.24], isOld ? WOOD : 0x5c6e50);
    s.box([0, 0.157, 0], [0.37, 0.06, 0.25], isOld ? WOOD : 0x5c6e50);
    s.both((side) => s.box([side * 0.12, 0, 0], [0.03, 0.222, 0.26], DARK));
    s.box([0, 0.12, 0], [0.05, 0.06, 0.27], glowing(GOLD, 0.6));
  },
  vat: (s) => {
    s.lathe([0, 0, 0], [0.38, 0, 0.38, 0.14, 0.32, 0.2], STEEL);
    s.lathe([0, 0.2, 0], [0.31, 0, 0.31, 0.55], glowing(0x38b880, 0.3));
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
};

/**
 * By type of thing: a model, and the words that ask for it. The first that matches is used.
 * @type {Map<string, [string, RegExp][]>}
 */
const WORDS = new Map(
  Object.entries({
    monster: [
      ["ooze", /ooze|slime|blob|jelly|mou?ld|sludge|leech|spore|fung|worm|grub/],
      ["drone", /drone|turret|sentry|probe|\beye|\bbats?\b|swarm|wisp/],
      ["crawler", /spider|crawler|beetle|roach|scarab|mite|crab|centipede|tick/],
      ["beast", /\brats?\b|hound|dog|wolf|beast|jackal/],
      ["skeleton", /skelet|bone|skull/],
      ["wraith", /wraith|ghost|shade|spect|lich|cultist|priest|banshee|necro|acolyte|vampire/],
      ["brute", /^/],
    ],
    item: [
      ["medkit", /med|aid|bandage/],
      ["flask", /potion|flask|vial|serum|oil|water|stim|sample|elixir|draught|cell|battery/],
      ["coins", /coin|gold|treasure|gem|ring|silver|jewel|crown/],
      ["chest", /^/],
    ],
    prop: [
      ["vat", /\bvat|tank|\bpod|reactor|boiler|incubator/],
      ["barrel", /barrel|drum|cask|keg|canister|\bbin\b/],
      ["urn", /urn|vase|jar|\bpot\b|font|basin|well|fountain|cauldron/],
      ["tomb", /coffin|sarcoph|tomb|altar|slab|bier|\bbed|bunk|\bcot\b|grave/],
      ["table", /table|desk|bench|counter|trolley|gurney|lectern/],
      ["seat", /chair|stool|throne|pew|seat/],
      ["shelf", /shel[fv]|rack|locker|cabinet|bookcase/],
      ["console", /console|terminal|computer|server|machine|panel|generator|pump|monitor/],
      ["statue", /statue|idol|effigy|angel|gargoyle/],
      ["pillar", /pillar|column|pipe/],
      ["plant", /plant|tree|bush|fern|root/],
      ["bones", /bone|skull|remains/],
      ["chest", /chest|coffer|toolbox|reliquary/],
      ["crate", /crate|box|pallet/],
    ],
  }),
);

/**
 * The name of the model for a monster, an item, a prop or a type of the user's own.
 * @param {Thing} thing
 */
export function figureOf(thing) {
  const words = `${thing.name ?? ""} ${thing.type}`.toLowerCase();
  const choices = WORDS.get(thing.type) ?? WORDS.get("prop") ?? [];
  const named = choices.find(([, pattern]) => pattern.test(words))?.[0];
  return named ?? (thing.solid ? "crate" : thing.type === "prop" ? "rubble" : "marker");
}
