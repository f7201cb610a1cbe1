/** @import {Triple} from "./types.js" */
import { coloursFor } from "../looks.js";

export const BONE = 0xddd2b8;
export const CLOTH = 0x8c2c30;
export const DARK = 0x363a40;
export const GOLD = 0xf0bc40;
export const STEEL = 0x8a949c;
export const STONE = 0xa09a8e;
export const WATER = 0x3c7890;
export const WOOD = 0x80603c;

/**
 * @param {number} hex
 * @returns {Triple}
 */
export function rgb(hex) {
  return [(hex >> 16) / 255, ((hex >> 8) & 255) / 255, (hex & 255) / 255];
}

/** A colour of the shared table as a number. @param {string} colour */
export const hexOf = (colour) => Number.parseInt(colour.slice(1), 16);

/** The colour that a name mentions, or else one that is always the same for it. @param {string} name */
export const colourOf = (name) => hexOf(coloursFor([name]).get(name) ?? "#808080");
