// The first-person picture: it follows a walker, and draws only when something has changed.

/** @import {Mesh, Place, Thing} from "./types.js" */
/** @import {Gait, Pose} from "./camera.js" */
/** @import {Actor} from "./staging.js" */
/** @import {Walker} from "./walker.js" */
import { Camera } from "./camera.js";
import { lookFor } from "./looks.js";
import { Renderer } from "./renderer.js";
import { stage } from "./staging.js";
import { Vicinity } from "./vicinity.js";

/** @typedef {"on" | "lost" | "none"} Picture */

const EYE_HEIGHT = 0.66;
const DOOR_MILLISECONDS = 380;
const IDLE_MILLISECONDS = 45;
const SLOW_MILLISECONDS = 70;
const MOST_PIXELS = 1_600_000;
const LEAST_SHARPNESS = 0.4;

export class View {
  /** @type {Renderer | null} */
  #renderer = null;
  /** @type {Vicinity | null} */
  #vicinity = null;
  /** @type {Actor[] | null} */
  #actors = null;
  /**
   * How far each door has opened, from 0 to 1.
   * @type {Map<Thing, number>}
   */
  #opened = new Map();
  #stillness = matchMedia("(prefers-reduced-motion: reduce)");
  #frame = 0;
  #lastTick = 0;
  #lastDrawn = 0;
  #isStale = true;
  #slowFrames = 0;
  #sharpness = 1;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Mesh[]} meshes
   * @param {Walker} walker
   * @param {{signal: AbortSignal, onPicture: (picture: Picture) => void, onRest: () => void}} hooks
   */
  constructor(canvas, meshes, walker, hooks) {
    this.canvas = canvas;
    this.meshes = meshes;
    this.walker = walker;
    this.hooks = hooks;
    this.camera = new Camera(this.#poseAt(walker.place));
    this.gl = canvas.getContext("webgl2", { alpha: false, powerPreference: "low-power" });
    const { signal } = hooks;
    const onLost = (/** @type {Event} */ event) => {
      // Without this the browser never gives the context back.
      event.preventDefault();
      this.#renderer = null;
      this.camera.jump(this.camera.rest);
      hooks.onPicture("lost");
      hooks.onRest();
    };
    canvas.addEventListener("webglcontextlost", onLost, { signal });
    canvas.addEventListener("webglcontextrestored", () => this.#start(), { signal });
    signal.addEventListener("abort", () => {
      cancelAnimationFrame(this.#frame);
      this.#renderer = null;
      // Browsers allow few contexts at once, and free them late.
      this.gl?.getExtension("WEBGL_lose_context")?.loseContext();
    });
    this.#start();
  }

  #start() {
    try {
      this.#renderer = this.gl && new Renderer(this.gl, lookFor(this.walker.page.sheet));
    } catch (error) {
      console.error(error);
    }
    this.#vicinity = null;
    this.hooks.onPicture(this.#renderer ? "on" : "none");
    this.redraw();
  }

  get #isStill() {
    return this.#stillness.matches || !this.#renderer;
  }

  /** @param {Walker} walker */
  restart(walker) {
    this.walker = walker;
    this.#opened.clear();
    this.#vicinity = null;
    this.camera.jump(this.#poseAt(walker.place));
    this.redraw();
  }

  /**
   * Go after the walker.
   * @param {Gait} gait
   * @param {Place} [toward] for a bump, the square that could not be entered
   */
  follow(gait, toward) {
    const pose = this.#poseAt(this.walker.place);
    if (this.#isStill) this.camera.jump(pose);
    else if (toward) this.camera.glide({ ...pose, x: toward.x + 0.5, z: toward.y + 0.5 }, gait);
    else this.camera.glide(pose, gait);
    this.redraw();
  }

  /**
   * A door has opened, or a key or a switch has been used.
   * @param {boolean} isWallGone a secret door has, and the rock that hid it must go too
   */
  restage(isWallGone) {
    if (isWallGone) this.#vicinity = null;
    this.#actors = null;
    this.redraw();
  }

  redraw() {
    this.#isStale = true;
    if (this.#frame || !this.#renderer) return;
    this.#lastTick = performance.now();
    this.#frame = requestAnimationFrame((now) => this.#tick(now));
  }

  /**
   * @param {Place} place
   * @returns {Pose}
   */
  #poseAt({ page, x, y }) {
    const { floor, headroom } = this.walker.pages[page].heightsAt(x, y, this.meshes[page].units);
    const eye = floor + Math.min(EYE_HEIGHT, headroom * 0.7);
    return { page, x: x + 0.5, z: y + 0.5, eye, yaw: (this.walker.facing * Math.PI) / 2 };
  }

  /** @param {number} now */
  #tick(now) {
    this.#frame = 0;
    if (!this.#renderer) return;
    const elapsed = Math.max(now - this.#lastTick, 0);
    const wasMoving = this.camera.isMoving;
    this.camera.advance(elapsed);
    const isBusy = this.#slideDoors(elapsed) || wasMoving;
    if (this.#lastDrawn === this.#lastTick) this.#keepPace(elapsed);
    this.#lastTick = now;
    // Water and flames move by themselves only where frames are cheap.
    const isLively = !this.#isStill && this.#sharpness === 1;
    if (this.#isStale || isBusy || (isLively && now - this.#lastDrawn > IDLE_MILLISECONDS)) {
      this.#draw(this.#renderer, this.#isStill ? 0 : now / 1000, isBusy ? this.#sharpness : 1);
      this.#lastDrawn = now;
      this.#isStale = isBusy;
    }
    if (isBusy || isLively) this.#frame = requestAnimationFrame((next) => this.#tick(next));
    if (wasMoving && !this.camera.isMoving) this.hooks.onRest();
  }

  /**
   * On a slow device, trade pixels for smoothness while moving.
   * @param {number} elapsed
   */
  #keepPace(elapsed) {
    this.#slowFrames = elapsed > SLOW_MILLISECONDS ? this.#slowFrames + 1 : 0;
    if (this.#slowFrames >= 3) {
      this.#slowFrames = 0;
      this.#sharpness = Math.max(this.#sharpness * 0.7, LEAST_SHARPNESS);
    }
  }

  /** @param {number} elapsed */
  #slideDoors(elapsed) {
    let isSliding = false;
    for (const thing of this.walker.used) {
      const share = this.#opened.get(thing) ?? 0;
      if (share === 1) continue;
      this.#opened.set(thing, this.#isStill ? 1 : Math.min(share + elapsed / DOOR_MILLISECONDS, 1));
      isSliding = !this.#isStill;
    }
    return isSliding;
  }

  /**
   * @param {Renderer} renderer
   * @param {number} seconds
   * @param {number} sharpness
   */
  #draw(renderer, seconds, sharpness) {
    const { canvas, camera } = this;
    const { pose } = camera;
    const [width, height] = [canvas.clientWidth || 1, canvas.clientHeight || 1];
    const scale =
      Math.min(devicePixelRatio, 2, Math.sqrt(MOST_PIXELS / width / height)) * sharpness;
    const size = [Math.ceil(width * scale), Math.ceil(height * scale)];
    if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;

    const cues = this.#actorsNear(renderer, pose).flatMap((actor) => {
      const share = actor.opensWith ? (this.#opened.get(actor.opensWith) ?? 0) : 0;
      const isUnderfoot = Math.hypot(actor.x - pose.x, actor.z - pose.z) < 0.35;
      if (share === 1 || (actor.yields && isUnderfoot)) return [];
      const rise = actor.motion ? (Math.sin(seconds * 2 + actor.x + actor.z * 2) + 1) * 0.008 : 0;
      const toCamera = Math.atan2(pose.x - actor.x, pose.z - actor.z) - actor.yaw;
      const turning = actor.motion === "spin" ? toCamera + 0.4 + seconds * 1.4 : 0;
      const spin = actor.watches ? toCamera : turning;
      return [{ actor, slide: share * (actor.travel ?? 0), rise, spin }];
    });
    renderer.draw(pose, cues, seconds, (1 - camera.dark) ** 2);
  }

  /**
   * @param {Renderer} renderer
   * @param {Pose} pose
   */
  #actorsNear(renderer, pose) {
    const { walker } = this;
    const [page, mesh] = [walker.pages[pose.page], this.meshes[pose.page]];
    /** @type {(x: number, y: number) => string | undefined} */
    const shutDoorAt = (x, y) => walker.shutDoor({ page: pose.page, x, y })?.type;
    if (this.#vicinity?.page !== page || !this.#vicinity.serves(pose.x, pose.z)) {
      this.#vicinity = new Vicinity(page, mesh, renderer.look, pose.x, pose.z, shutDoorAt);
      renderer.setVicinity(this.#vicinity);
      this.#actors = null;
    }
    if (!this.#actors) {
      const { actors, lights } = stage(this.#vicinity, mesh, walker, renderer.look);
      renderer.setLights(this.#vicinity.lightMap(lights, shutDoorAt));
      this.#actors = actors;
    }
    return this.#actors;
  }
}
