// The eye trails the walker: moves take effect at once and the camera glides through them in turn.

/** @typedef {{page: number, x: number, z: number, eye: number, yaw: number}} Pose */
/** @typedef {"step" | "door" | "turn" | "bump" | "ride"} Gait */
/** @typedef {{from: Pose, to: Pose, gait: Gait, done: number}} Glide */

const MILLISECONDS = { step: 230, door: 560, turn: 210, bump: 190, ride: 700 };
const MOST_BEHIND = 6;

/** @param {number} t */
function ease(t) {
  const within = Math.min(Math.max(t, 0), 1);
  return within * within * (3 - 2 * within);
}

export class Camera {
  /** @type {Glide[]} */
  #glides = [];
  /** How dark the picture is, from 0 to 1, as a lift travels. */
  dark = 0;

  /** @param {Pose} pose */
  constructor(pose) {
    this.pose = pose;
    this.rest = pose;
  }

  get isMoving() {
    return this.#glides.length > 0;
  }

  /** @param {Pose} pose */
  jump(pose) {
    this.#glides = [];
    this.pose = pose;
    this.rest = pose;
    this.dark = 0;
  }

  /**
   * @param {Pose} to for a bump, the square that could not be entered
   * @param {Gait} gait
   */
  glide(to, gait) {
    if (this.#glides.length >= MOST_BEHIND) this.jump(this.rest);
    const from = this.rest;
    const whole = 2 * Math.PI;
    const yaw = to.yaw - whole * Math.round((to.yaw - from.yaw) / whole);
    this.#glides.push({ from, to: { ...to, yaw }, gait, done: 0 });
    if (gait !== "bump") this.rest = { ...to, yaw };
  }

  /** @param {number} milliseconds */
  advance(milliseconds) {
    const glide = this.#glides[0];
    if (!glide) return;
    // It hurries when it has fallen behind, so that quick taps never feel queued.
    glide.done += (milliseconds * this.#glides.length) / MILLISECONDS[glide.gait];
    const t = Math.min(glide.done, 1);
    const { from, to, gait } = glide;
    const arc = t < 1 ? Math.sin(t * Math.PI) : 0;
    this.dark = gait === "ride" ? Math.min(arc * 1.3, 1) : 0;
    if (gait === "ride") {
      this.pose = t < 0.5 ? from : to;
    } else {
      const share = gait === "bump" ? arc * 0.12 : ease(gait === "door" ? (t - 0.45) / 0.55 : t);
      /** @param {"x" | "z" | "eye" | "yaw"} name */
      const mix = (name) => from[name] + (to[name] - from[name]) * share;
      const eye = mix("eye") + (gait === "step" ? arc * 0.015 : 0);
      this.pose = { page: to.page, x: mix("x"), z: mix("z"), eye, yaw: mix("yaw") };
    }
    if (t === 1) this.#glides.shift();
  }
}
