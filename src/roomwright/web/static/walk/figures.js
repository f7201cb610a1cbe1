// A sheet gives a monster, an item or a prop only a name, so the words in it pick the model.

/** @import {Thing} from "./types.js" */
import { furnitureOf, lookOf } from "../looks.js";
import { hexOf } from "./colours.js";

/**
 * The name of the model for a monster, an item, a prop or a type of the user's own.
 * @param {Thing} thing
 */
export function figureOf(thing) {
  if (thing.type === "monster") return lookOf("monster", thing.name) ?? "brute";
  if (thing.type === "item") return lookOf("item", thing.name) ?? "casket";
  return (
    furnitureOf(thing) ?? (thing.solid ? "crate" : thing.type === "prop" ? "rubble" : "marker")
  );
}

/**
 * The colour that a light's name suggests, if it suggests one.
 * @param {Thing} light
 */
export function lampColour(light) {
  const glow = lookOf("glow", light.name);
  return glow === null ? null : hexOf(glow);
}
