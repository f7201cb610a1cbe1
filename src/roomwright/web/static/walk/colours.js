/** @import {Label, Triple} from "./types.js" */

export const BONE = 0xddd2b8;
export const DARK = 0x363a40;
export const GOLD = 0xf0bc40;
export const STEEL = 0x8a949c;
export const STONE = 0xa09a8e;
export const WOOD = 0x80603c;

const NAMED = new Map(
  Object.entries({
    red: 0xf0483c,
    blue: 0x4688ff,
    green: 0x3fd066,
    yellow: 0xffd83a,
    orange: 0xff9030,
    purple: 0xb065f5,
    violet: 0x9a6cff,
    pink: 0xff80c0,
    cyan: 0x40e0e8,
    amber: 0xffb020,
    white: 0xf2f2f2,
    bone: 0xeee2c4,
    silver: 0xc4d0de,
    grey: 0x9aa0a8,
    iron: 0x8896a8,
    black: 0x62627a,
    jet: 0x62627a,
    gold: 0xffc23c,
    brass: 0xdcb450,
    bronze: 0xcd8540,
    copper: 0xe8804c,
    jade: 0x40c898,
  }),
);
const SPARE = [0xff80c0, 0x40e0e8, 0xff9030, 0xb065f5, 0xa8e040, 0x40c898];

/**
 * @param {number} hex
 * @returns {Triple}
 */
export function rgb(hex) {
  return [(hex >> 16) / 255, ((hex >> 8) & 255) / 255, (hex & 255) / 255];
}

/** @param {number} hex */
export function css(hex) {
  return `#${hex.toString(16).padStart(6, "0")}`;
}

/**
 * The colour that a lock or a name mentions, or else one that is always the same for it.
 * @param {Label} label
 */
export function colourOf(label) {
  const text = String(label).toLowerCase();
  const named = text.split(/[^a-z]+/).find((word) => NAMED.has(word));
  let hash = 0;
  for (const char of text) hash = (hash * 31 + char.charCodeAt(0)) % 65521;
  return NAMED.get(named ?? "") ?? SPARE[hash % SPARE.length];
}
