// What the walk says. These strings hold users' names and notes: show them only as text.

/** @import {Place, Thing} from "./types.js" */
/** @import {Event, Walker} from "./walker.js" */
import { isLabel } from "./page.js";

/** @param {Thing} thing */
export function nameOf(thing) {
  if (thing.name) return thing.name;
  const label = [thing.opens, thing.lock].find(isLabel);
  return label === undefined ? thing.type : `${label} ${thing.type}`;
}

/**
 * @param {Event} event
 * @param {Walker} walker
 */
export function sentence(event, walker) {
  switch (event.kind) {
    case "wall":
      return "The way is blocked.";
    case "pit":
      return "A pit. There is no way across.";
    case "high":
      return "Too high to climb.";
    case "low":
      return "Too far to drop.";
    case "solid":
      return `The ${nameOf(event.thing)} is in the way.`;
    case "locked":
      return `Locked. Find what opens “${event.thing.lock}”.`;
    case "opened":
      if (event.thing.type === "cover") return "The wall gives way. A secret door!";
      return isLabel(event.thing.lock) ? `You unlock the ${nameOf(event.thing)}.` : "";
    case "gained":
      return gained(event.thing);
    case "rode":
      return walker.pages.length > 1
        ? `The lift stops on sheet ${event.to.page + 1}.`
        : "The lift stops.";
    case "note":
      return `“${event.note.text}”`;
    case "exit":
      return "You have reached the exit.";
  }
}

/** @param {Thing} thing */
function gained(thing) {
  if (thing.type === "key") return `You take the ${nameOf(thing)}.`;
  const verb = thing.type === "switch" ? "throw" : "reach";
  const effect = isLabel(thing.opens) ? `It opens “${thing.opens}”.` : "Nothing happens.";
  return `You ${verb} the ${nameOf(thing)}. ${effect}`;
}

/**
 * The names of what is underfoot and straight ahead. A cover keeps its secret.
 * @param {Walker} walker
 */
export function caption(walker) {
  /** @param {Place} place */
  const names = (place) => {
    if (walker.shutDoor(place)?.type === "cover") return "";
    return walker.page
      .thingsAt(place.x, place.y)
      .filter((thing) => thing.type === "switch" || !walker.used.has(thing))
      .slice(0, 4)
      .map((thing) => nameOf(thing) + (walker.isLocked(thing) ? " (locked)" : ""))
      .join(", ");
  };
  const ahead = walker.ahead();
  const tile = walker.page.legend.get(walker.page.tile(ahead.x, ahead.y))?.name;
  const [here, there] = [names(walker.place), names(ahead) || tile];
  return [here && `Here: ${here}`, there && `Ahead: ${there}`].filter(Boolean).join(" · ");
}

/**
 * @param {Walker} walker
 * @param {Place} stop
 * @param {Place[]} stops
 */
export function rideLabel(walker, stop, stops) {
  const isAlone = stops.every((other) => other === stop || other.page !== stop.page);
  if (stop.page === walker.place.page) {
    return stops.length === 1 ? "Ride the lift" : `Ride to ${stop.x}, ${stop.y}`;
  }
  return `Ride to sheet ${stop.page + 1}${isAlone ? "" : ` at ${stop.x}, ${stop.y}`}`;
}

/** @param {Walker} walker */
export function summary(walker) {
  const covers = walker.pages.flatMap((page) => page.things.filter((t) => t.type === "cover"));
  const found = covers.filter((cover) => walker.used.has(cover)).length;
  const steps = `${walker.steps} ${walker.steps === 1 ? "step" : "steps"}.`;
  return covers.length ? `${steps} Secret doors found: ${found} of ${covers.length}.` : steps;
}
