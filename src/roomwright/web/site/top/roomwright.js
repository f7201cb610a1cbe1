// Roomwright's generator for a web game, in a browser or in Node. The build puts this at the top of
// the site, with its types.

import { startPython } from "./site/python.js";

export class RoomwrightError extends Error {
  name = "RoomwrightError";
}

let starting;

export async function grow(options = {}) {
  starting ??= startPython().then((python) => python.pyimport("roomwright.browser.games").grow);
  const growInPython = await starting.catch((error) => {
    // The next call may find the connection back.
    starting = undefined;
    throw error;
  });
  const { floor, error } = JSON.parse(growInPython(JSON.stringify(options)));
  if (error) throw new RoomwrightError(error);
  return floor;
}
