// Models of what the rules of walking know about: doors, keys, switches, lifts and the like.

/** @import {Triple} from "./types.js" */
/** @import {Shape} from "./shape.js" */
import { STONE, WOOD } from "./colours.js";
import { LAYER } from "./looks.js";
import { glowing } from "./shape.js";

/**
 * @typedef {object} Cut what a model is made to fit
 * @property {number} headroom
 * @property {number | null} tint the colour of its lock or of its name
 * @property {boolean} isOld stone and oak rather than steel
 * @property {Joins} joins the sides on which a like piece stands, as seen from its front
 */
/** @typedef {{left: boolean, right: boolean, back: boolean, front: boolean}} Joins */
/** @typedef {(shape: Shape, cut: Cut) => void} Model */

/** @type {Joins} */
export const ALONE = { left: false, right: false, back: false, front: false };
export const DOOR_HEIGHT = 1.05;
export const GLOWS = { entrance: 0x6aa8ff, exit: 0x52ff9a, lift: 0x58e4f0 };
const IRON = 0x4c5158;
const FLAME = [0, 0, 0.04, 0.03, 0.045, 0.06, 0.02, 0.12, 0, 0.18];

/** @type {(shape: Shape, colour: number) => Shape} */
const pad = (s, colour) =>
  s
    .lathe([0, 0, 0], [0.44, 0, 0.42, 0.025, 0, 0.025], IRON, 20)
    .lathe([0, 0.028, 0], [0.37, 0, 0.345, 0], glowing(colour, 0.7), 20);

/** @type {(shape: Shape, foot: Triple, tint: number | null, size?: number) => Shape} */
export const flame = (s, foot, tint, size = 1) =>
  s.lathe(
    foot,
    FLAME.map((length) => length * size),
    glowing(tint ?? 0xffa040, 2.2),
    7,
  );

/**
 * The middle and the length of something that reaches `half` each way, or to the edge of its square
 * where it joins a like piece.
 * @type {(before: boolean, after: boolean, half: number) => [number, number]}
 */
export const span = (before, after, half) => {
  const [from, to] = [before ? -0.5 : -half, after ? 0.5 : half];
  return [(from + to) / 2, to - from];
};

/** Build something at each end that joins nothing. @type {(cut: Cut, build: (side: number) => unknown) => void} */
export const ends = ({ joins }, build) => {
  if (!joins.left) build(-1);
  if (!joins.right) build(1);
};

/** @type {Record<string, Model>} */
export const FITTINGS = {
  frame: (s, cut) => {
    const { headroom, tint, isOld } = cut;
    const high = Math.min(DOOR_HEIGHT, headroom - 0.06);
    const paint = isOld ? STONE : IRON;
    ends(cut, (side) => s.box([side * 0.455, 0, 0], [0.09, high, 0.3], paint));
    s.box([0, high, 0], [1, Math.min(0.1, headroom - high), 0.3], paint);
    const above = headroom - high - 0.1;
    if (above > 0) {
      s.box([0, high + 0.1, 0], [1, above, 0.2], { colour: 0xffffff, layer: LAYER.upper });
    }
    if (tint !== null) {
      ends(cut, (side) => s.box([side * 0.455, 0.15, 0], [0.025, high - 0.3, 0.31], glowing(tint)));
    }
  },
  leaf: (s, { headroom, joins }) => {
    const [x, wide] = span(joins.left, joins.right, 0.42);
    s.box([x, 0, 0], [wide - 0.01, Math.min(DOOR_HEIGHT, headroom), 0.07], {
      colour: 0xffffff,
      layer: LAYER.door,
    });
  },
  portcullis: (s, { headroom }) => {
    const high = Math.min(DOOR_HEIGHT, headroom);
    for (let x = -0.4375; x < 0.5; x += 0.125) s.box([x, 0, 0], [0.03, high, 0.03], IRON);
    for (let y = 0.15; y < high; y += 0.25) s.box([0, y, 0], [1, 0.03, 0.04], IRON);
  },
  rail: (s, { isOld }) => {
    const paint = isOld ? WOOD : IRON;
    for (const y of [0.2, 0.38]) s.box([0, y, -0.46], [1, 0.035, 0.035], paint);
    s.box([0, -0.1, -0.47], [1, 0.13, 0.08], paint).both((side) =>
      s.box([side * 0.25, 0, -0.46], [0.05, 0.45, 0.05], paint),
    );
  },
  pane: (s, { headroom }) => {
    for (const z of [-0.47, 0.47])
      s.both((side) => s.box([side * 0.47, 0, z], [0.05, headroom, 0.05], glowing(0x9cd0e4, 0.2)));
    for (const y of [0, headroom - 0.05]) s.box([0, y, 0], [1, 0.05, 1], 0x9cd0e4);
  },
  padlock: (s, { headroom, tint }) => {
    const y = Math.min(0.5, headroom * 0.45);
    s.box([0, y, 0], [0.2, 0.18, 0.11], glowing(tint ?? IRON, 0.2));
    s.box([0, y + 0.035, 0], [0.02, 0.07, 0.12], 0).box([0, y + 0.095, 0], [0.05, 0.045, 0.12], 0);
  },
  cover: (s, { headroom }) =>
    s.box([0, 0, 0], [1, headroom, 1], { colour: 0xffffff, layer: LAYER.wall }),
  lockedIn: (s, { headroom, tint }) => {
    const [paint, high] = [glowing(tint ?? IRON, 0.6), Math.min(headroom, DOOR_HEIGHT)];
    for (const along of [-0.45, -0.15, 0.15, 0.45]) {
      s.both((side) => s.box([along, 0, side * 0.45], [0.02, high, 0.02], paint));
      s.both((side) => s.box([side * 0.45, 0, along], [0.02, high, 0.02], paint));
    }
  },
  key: (s, { tint, isOld }) => {
    const paint = glowing(tint ?? 0xffc23c, 0.6);
    if (!isOld) {
      s.box([0, 0.36, 0], [0.24, 0.155, 0.012], paint);
      s.box([0, 0.465, 0], [0.242, 0.025, 0.016], 0x15181c);
      s.box([-0.06, 0.385, 0], [0.05, 0.04, 0.016], glowing(0xfff0c0, 0.6));
      return;
    }
    /** @type {Triple[]} */
    const bow = Array.from({ length: 11 }, (_, at) => [
      0.055 * Math.sin(at * 0.2 * Math.PI),
      0.55 + 0.055 * Math.cos(at * 0.2 * Math.PI),
      0,
    ]);
    s.rod(bow, 0.014, paint).box([0, 0.28, 0], [0.024, 0.22, 0.024], paint);
    for (const y of [0.29, 0.34]) s.box([0.035, y, 0], [0.07, 0.028, 0.02], paint);
  },
  switchOff: (s, { tint }) => lever(s, 1, glowing(tint ?? 0xf0483c, 0.8)),
  switchOn: (s, { tint }) => lever(s, -1, tint ?? 0xf0483c),
  post: (s) => s.box([0, 0, -0.53], [0.1, 0.7, 0.06], IRON),
  entrance: (s) => pad(s, GLOWS.entrance),
  exit: (s, { headroom, isOld }) => {
    const high = Math.min(1.08, headroom - 0.1);
    const [paint, glow] = [isOld ? STONE : IRON, glowing(GLOWS.exit)];
    pad(s, GLOWS.exit).box([0, high, 0], [0.86, 0.08, 0.86], paint);
    for (const z of [-0.38, 0.38]) {
      s.both((side) => s.box([side * 0.38, 0, z], [0.07, high, 0.07], paint));
      s.both((side) => s.box([side * 0.38, high * 0.3, z], [0.08, high * 0.4, 0.08], glow));
    }
    s.lathe([0, high * 0.4, 0], [0, 0, 0.16, 0.17, 0.06, 0.17, 0.06, 0.34], glow, 4);
  },
  lift: (s, { headroom }) => {
    pad(s, GLOWS.lift);
    s.lathe([0, headroom, 0], [0, -0.04, 0.42, -0.04, 0.44, 0], IRON, 20);
    s.lathe([0, headroom - 0.043, 0], [0.33, 0, 0.37, 0], glowing(GLOWS.lift), 20);
    for (const z of [-0.44, 0.44]) {
      s.both((side) =>
        s.box([side * 0.44, 0, z], [0.025, headroom, 0.025], glowing(GLOWS.lift, 0.3)),
      );
    }
  },
  trap: (s) => {
    s.box([0, 0, 0], [0.66, 0.015, 0.66], { colour: 0xa85848, layer: LAYER.grate });
    for (const x of [-0.2, 0, 0.2]) {
      for (const z of [-0.2, 0, 0.2]) s.lathe([x, 0, z], [0.025, 0, 0, 0.12], 0xc8ccd0, 5);
    }
  },
  sconce: (s, { headroom, tint, isOld }) => {
    const y = Math.min(0.75, headroom - 0.3);
    if (isOld) {
      s.box([0, y - 0.1, -0.45], [0.04, 0.04, 0.1], IRON);
      s.lathe([0, y - 0.2, -0.41], [0.012, 0, 0.02, 0.18, 0.045, 0.22], 0x4a3420, 7);
      flame(s, [0, y, -0.41], tint);
    } else {
      s.box([0, y + 0.1, -0.48], [0.4, 0.1, 0.05], IRON);
      s.box([0, y + 0.12, -0.45], [0.35, 0.06, 0.04], glowing(tint ?? 0xe4f4ff, 2));
    }
  },
  lamp: (s, { headroom, tint, isOld }) => {
    const y = Math.min(headroom - 0.2, 1.3);
    s.box([0, y + 0.1, 0], [0.012, headroom - y - 0.1, 0.012], IRON);
    if (isOld)
      flame(s.lathe([0, y - 0.07, 0], [0, 0, 0.09, 0.03, 0.13, 0.09], IRON), [0, y, 0], tint);
    else s.lathe([0, y + 0.05, 0], [0, 0, 0.17, 0, 0.03, 0.1], IRON);
    if (!isOld) s.ball([0, y + 0.045, 0], 0.1, glowing(tint ?? 0xe4f4ff, 2), 0.4);
  },
  note: (s, { isOld }) => {
    const paper = glowing(isOld ? 0xe8d8a8 : 0xf2eedc, 0.25);
    s.box([0.12, 0.02, 0.05], [0.2, 0.004, 0.27], paper);
    for (const z of [-0.03, 0.02, 0.07, 0.12])
      s.box([0.12, 0.02, z], [0.14, 0.006, 0.012], 0x403830);
  },
  marker: (s, { tint }) =>
    s.lathe([0, 0.15, 0], [0, 0, 0.13, 0.2, 0, 0.4], glowing(tint ?? STONE, 0.25), 4),
};

/**
 * A lever on the wall behind its square.
 * @param {Shape} s
 * @param {number} way 1 for up, -1 for down
 * @param {import("./shape.js").Paint} knob
 */
function lever(s, way, knob) {
  /** @type {Triple} */
  const end = [0, 0.56 + way * 0.11, -0.34];
  s.box([0, 0.42, -0.48], [0.18, 0.28, 0.04], IRON).box([0, 0.46, -0.47], [0.03, 0.2, 0.03], 0);
  s.rod([[0, 0.56, -0.47], end], 0.012, 0xc8ccd0).ball(end, 0.036, knob);
}
