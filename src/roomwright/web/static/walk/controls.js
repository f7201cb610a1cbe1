// Keys, the pad of buttons and swipes, all turned into the same few commands.

/**
 * @typedef {"forward" | "back" | "left" | "right" | "turnLeft" | "turnRight"} Move
 * @typedef {Move | "use" | "map" | "zoomIn" | "zoomOut" | "leave"} Command
 * @typedef {(command: Command, isRepeat?: boolean) => void} Obey
 */

/**
 * By position, so that the letters keep their shape on any keyboard layout.
 * @type {Record<string, Command | undefined>}
 */
const KEYS = {
  ArrowUp: "forward",
  ArrowDown: "back",
  ArrowLeft: "turnLeft",
  ArrowRight: "turnRight",
  KeyW: "forward",
  KeyS: "back",
  KeyA: "left",
  KeyD: "right",
  KeyQ: "turnLeft",
  KeyE: "turnRight",
  Space: "use",
  Enter: "use",
  Escape: "leave",
};
/** By what is printed on them. @type {Record<string, Command | undefined>} */
const SIGNS = { m: "map", M: "map", "+": "zoomIn", "=": "zoomIn", "-": "zoomOut" };
const LEAST_SWIPE = 28;
const HOLD_MILLISECONDS = 350;
const LONGEST_FRAME_MILLISECONDS = 20;

/**
 * @param {HTMLElement} root
 * @param {Obey} obey
 * @param {AbortSignal} signal
 */
export function listenToKeys(root, obey, signal) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    // The page beneath has shortcuts of its own.
    event.stopPropagation();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Tab") keepFocusIn(root, event);
    const command = SIGNS[event.key] ?? KEYS[event.code];
    if (!command || (command === "use" && event.target instanceof HTMLButtonElement)) return;
    event.preventDefault();
    if (!event.repeat || !["use", "map", "leave"].includes(command)) obey(command, event.repeat);
  };
  addEventListener("keydown", onKey, { capture: true, signal });
}

/**
 * @param {HTMLElement} root
 * @param {KeyboardEvent} event
 */
function keepFocusIn(root, event) {
  const stops = [...root.querySelectorAll("button")].filter(
    (button) => button.offsetParent && !button.closest("[inert]"),
  );
  /** @type {number} */
  const at = stops.indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
  stops.at(event.shiftKey ? Math.max(at, 0) - 1 : (at + 1) % stops.length)?.focus();
  event.preventDefault();
}

/**
 * A button that acts as it is pressed, and again and again while it is held.
 * @param {HTMLElement} button
 * @param {Move} move
 * @param {Obey} obey
 * @param {AbortSignal} signal
 */
export function listenToButton(button, move, obey, signal) {
  let frame = 0;
  const release = () => cancelAnimationFrame(frame);
  // A slow frame counts for little, or a tap whose release it delayed would pass for a hold.
  /** @type {(held: number, last: number) => void} */
  const hold = (held, last) => {
    frame = requestAnimationFrame((now) => {
      hold(held + Math.min(now - last, LONGEST_FRAME_MILLISECONDS), now);
      if (held > HOLD_MILLISECONDS) obey(move, true);
    });
  };
  button.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    release();
    hold(0, performance.now());
    obey(move);
  });
  button.addEventListener("pointerleave", release);
  // At the exit the button goes inert under the finger, and may never hear it lift.
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, release, { capture: true, signal });
  }
  // A keyboard or a screen reader clicks with no pointer.
  button.addEventListener("click", (event) => event.detail === 0 && obey(move));
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("blur", release, { signal });
  signal.addEventListener("abort", release);
}

/**
 * Up walks on and down steps back. Sideways drags the view round, and a tap uses what is ahead.
 * @param {HTMLElement} surface
 * @param {Obey} obey
 */
export function listenToSwipes(surface, obey) {
  /** @type {PointerEvent | null} */
  let start = null;
  surface.addEventListener("pointerdown", (event) => {
    start = event.isPrimary && event.button === 0 ? event : null;
    if (start) surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointerup", (event) => {
    if (start?.pointerId !== event.pointerId) return;
    const [dx, dy] = [event.clientX - start.clientX, event.clientY - start.clientY];
    start = null;
    if (Math.hypot(dx, dy) < LEAST_SWIPE) obey("use");
    else if (Math.abs(dx) > Math.abs(dy)) obey(dx < 0 ? "turnRight" : "turnLeft");
    else obey(dy < 0 ? "forward" : "back");
  });
}

/**
 * One finger drags, and two fingers or a wheel zoom.
 * @param {HTMLElement} surface
 * @param {(dx: number, dy: number, zoom: number, about: [number, number]) => void} pan in pixels
 */
export function listenToPanning(surface, pan) {
  /** @type {Map<number, [number, number]>} */
  const fingers = new Map();
  /** @type {(event: MouseEvent) => [number, number]} */
  const placeOf = ({ clientX, clientY }) => {
    const { left, top } = surface.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const grip = () => {
    const [[x0, y0], [x1, y1] = [x0, y0]] = fingers.values();
    return { x: (x0 + x1) / 2, y: (y0 + y1) / 2, spread: Math.hypot(x1 - x0, y1 - y0) || 1 };
  };
  surface.addEventListener("pointerdown", (event) => {
    surface.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, placeOf(event));
  });
  surface.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const before = grip();
    fingers.set(event.pointerId, placeOf(event));
    const { x, y, spread } = grip();
    pan(x - before.x, y - before.y, spread / before.spread, [x, y]);
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    surface.addEventListener(type, (event) => fingers.delete(event.pointerId));
  }
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      pan(
        0,
        0,
        Math.exp((-Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), 120)) / 400),
        placeOf(event),
      );
    },
    { passive: false },
  );
}
