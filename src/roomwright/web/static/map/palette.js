// The map's colours: ink on paper by day, chalk on slate by night. Amber is for stored rooms alone.

const LIGHT = {
  rock: "#e9e1cf",
  dot: "#c9bea5",
  halo: "#d8cdb4",
  wall: "#b3a68c",
  ink: "#2e2a25",
  grid: "#2e2a2519",
  shade: "#2e2a2514",
  floor: "#fffdf6",
  stored: "#fbd683",
  pinned: "#dfe0fa",
  custom: "#dbe6c8",
  water: "#9fd0e0",
  wave: "#5b9fb8",
  pit: "#4a4340",
  rise: "#8a5a1c",
  wood: "#c69355",
  accent: "#14695f",
  storedInk: "#8a5600",
  pinnedInk: "#4c50b8",
  warning: "#b5432c",
  onColour: "#fffdf6",
};

/** @type {Palette} */
const DARK = {
  rock: "#11171d",
  dot: "#2b3743",
  halo: "#1a232c",
  wall: "#303c4a",
  ink: "#c9d4dc",
  grid: "#ffffff14",
  shade: "#00000030",
  floor: "#425262",
  stored: "#96701f",
  pinned: "#494d86",
  custom: "#47604a",
  water: "#27698a",
  wave: "#6ab4d4",
  pit: "#05070a",
  rise: "#e6f0fa",
  wood: "#b98a50",
  accent: "#5fd0bd",
  storedInk: "#f5c45f",
  pinnedInk: "#b4b8ff",
  warning: "#ff9478",
  onColour: "#10161c",
};

/** @typedef {typeof LIGHT} Palette */

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

export const isDark = () =>
  (document.documentElement.dataset.scheme ?? (prefersDark.matches ? "dark" : "light")) === "dark";

export const FONT = '-apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif';

export const palette = () => (isDark() ? DARK : LIGHT);

const announce = () => dispatchEvent(new Event("schemechange"));
prefersDark.addEventListener("change", announce);

/** @param {"light" | "dark" | null} scheme null follows the device */
export function useScheme(scheme) {
  if (scheme) document.documentElement.dataset.scheme = scheme;
  else delete document.documentElement.dataset.scheme;
  announce();
}

const THING_COLOURS = new Map([
  ["entrance", "#23855a"],
  ["exit", "#2b6fc2"],
  ["lift", "#2b6fc2"],
  ["monster", "#b83c3c"],
  ["trap", "#93449e"],
  ["item", "#17858f"],
  ["light", "#b58a12"],
  ["prop", "#7d7466"],
]);

/**
 * A thing that has or opens a lock takes that lock's colour.
 * @param {{type: string, lock?: string | number, opens?: string | number}} thing
 * @param {Map<string | number, string>} [locks] from `lockColours`
 */
export function thingColour({ type, lock, opens }, locks) {
  const label = lock ?? opens;
  return (label == null ? null : locks?.get(label)) ?? THING_COLOURS.get(type) ?? "#64707d";
}

/** The colour that shows on this one. @param {string} colour as `#rrggbb` */
export function inkOn(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  return red * 0.3 + green * 0.59 + blue * 0.11 > 160 ? LIGHT.ink : "#fff";
}
