// All the WebGL. A renderer lives as long as its context; after a loss, a new one is made.

/** @import {Pose} from "./camera.js" */
/** @import {Look} from "./looks.js" */
/** @import {Actor} from "./staging.js" */
/** @import {Vicinity} from "./vicinity.js" */
import { ALONE, FITTINGS } from "./fittings.js";
import { FIXTURES } from "./fixtures.js";
import { FURNITURE } from "./furniture.js";
import { ITEMS } from "./items.js";
import { paint, TEXTURE_SIZE } from "./looks.js";
import { MONSTERS } from "./monsters.js";
import { FRAGMENT_SHADER, VERTEX_SHADER } from "./shaders.js";
import { Shape, VERTEX } from "./shape.js";
import { LIGHTS_A_SQUARE, REACH, SPAN } from "./vicinity.js";

/** @typedef {{array: WebGLVertexArrayObject, buffer: WebGLBuffer, count: number}} Batch */
/** @typedef {{actor: Actor, slide: number, rise: number, spin: number}} Cue */

export const MODELS = { ...FITTINGS, ...FIXTURES, ...FURNITURE, ...ITEMS, ...MONSTERS };
const SAMPLERS = ["uColours", "uReliefs", "uBases", "uLights"];
const STRIDE = VERTEX.reduce((sum, width) => sum + width);
/** The eye stands behind the middle of its square, so that the square's own walls show. */
const STAND_BACK = 0.36;

export class Renderer {
  /** @type {Map<string, Batch>} */
  #models = new Map();
  /** @type {Map<string, WebGLUniformLocation | null>} */
  #uniforms = new Map();
  #origin = [0, 0];

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Look} look
   */
  constructor(gl, look) {
    this.gl = gl;
    this.look = look;
    this.program = link(gl);
    gl.useProgram(this.program);
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.CULL_FACE);
    const [red, green, blue] = look.fog.map((part) => (part * 1.7) ** 0.6);
    gl.clearColor(red, green, blue, 1);
    gl.uniform3fv(this.#at("uAmbient"), look.ambient);
    gl.uniform3fv(this.#at("uFog"), look.fog);
    for (const [unit, name] of SAMPLERS.entries()) {
      const target = unit < 2 ? gl.TEXTURE_2D_ARRAY : gl.TEXTURE_2D;
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(target, gl.createTexture());
      gl.uniform1i(this.#at(name), unit);
      const filter = name === "uBases" ? gl.NEAREST : gl.LINEAR;
      gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, filter);
      gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, unit < 2 ? gl.LINEAR_MIPMAP_LINEAR : filter);
    }
    this.#loadTextures();
    this.walls = this.#newBatch();
  }

  #loadTextures() {
    const { gl } = this;
    const { layers, colour, relief } = paint(this.look);
    const [target, size] = [gl.TEXTURE_2D_ARRAY, TEXTURE_SIZE];
    const sharper = gl.getExtension("EXT_texture_filter_anisotropic");
    for (const [unit, bytes] of [colour, relief].entries()) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.texImage3D(target, 0, gl.RGBA8, size, size, layers, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
      gl.generateMipmap(target);
      if (sharper && unit === 0) gl.texParameterf(target, sharper.TEXTURE_MAX_ANISOTROPY_EXT, 4);
    }
  }

  /** @param {Vicinity} vicinity */
  setVicinity(vicinity) {
    const { gl } = this;
    this.#origin = [vicinity.left, vicinity.top];
    gl.uniform2fv(this.#at("uOrigin"), this.#origin);
    this.#fill(this.walls, vicinity.shape);
    gl.activeTexture(gl.TEXTURE0 + SAMPLERS.indexOf("uBases"));
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RG32F, SPAN, SPAN, 0, gl.RG, gl.FLOAT, vicinity.bases);
  }

  /** @param {Uint8ClampedArray} texels */
  setLights(texels) {
    const { gl } = this;
    const side = SPAN * LIGHTS_A_SQUARE;
    gl.activeTexture(gl.TEXTURE0 + SAMPLERS.indexOf("uLights"));
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, side, side, 0, gl.RGBA, gl.UNSIGNED_BYTE, texels);
  }

  /**
   * @param {Pose} pose
   * @param {Cue[]} cues
   * @param {number} seconds
   * @param {number} exposure
   */
  draw(pose, cues, seconds, exposure) {
    const { gl, look } = this;
    const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
    const [left, top] = this.#origin;
    const [aheadX, aheadZ] = [Math.sin(pose.yaw), -Math.cos(pose.yaw)];
    const [x, z] = [pose.x - aheadX * STAND_BACK, pose.z - aheadZ * STAND_BACK];
    // Wide enough for both walls of a corridor upright, and no fish-eye on its side.
    const zoom = Math.min(Math.max(1.3 * (height / width), 0.8), 1.55);
    const waver = Math.sin(seconds * 9) * Math.sin(seconds * 3.7 + 1) * look.flicker;
    gl.viewport(0, 0, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.uniform4f(this.#at("uEye"), x - left, pose.eye, z - top, pose.yaw);
    gl.uniform3f(this.#at("uLens"), zoom, (zoom * width) / height, 0.1);
    gl.uniform3fv(
      this.#at("uLantern"),
      look.lantern.map((part) => part * (1 + waver)),
    );
    gl.uniform1f(this.#at("uTime"), seconds % 3600);
    gl.uniform1f(this.#at("uExposure"), exposure);
    this.#drawBatch(this.walls, [0, 0, 0, 0], 0);
    for (const { actor, slide, rise, spin } of cues) {
      const depth = (actor.x - x) * aheadX + (actor.z - z) * aheadZ;
      const aside = Math.abs((actor.z - z) * aheadX - (actor.x - x) * aheadZ);
      if (depth < -1 || depth > REACH || aside > depth / zoom + 1.5) continue;
      const place = [actor.x - left, actor.y + slide + rise, actor.z - top, actor.yaw + spin];
      this.#drawBatch(this.#model(actor), place, slide);
    }
  }

  /** @param {Actor} actor */
  #model({ model, headroom, tint, joins = ALONE }) {
    const key = `${model} ${headroom} ${tint} ${Object.values(joins)}`;
    let batch = this.#models.get(key);
    if (!batch) {
      const shape = new Shape();
      const cut = { headroom, tint, joins, isOld: this.look.isOld };
      MODELS[model](shape, cut);
      batch = this.#fill(this.#newBatch(), shape);
      this.#models.set(key, batch);
    }
    return batch;
  }

  /**
   * @param {Batch} batch
   * @param {number[]} place
   * @param {number} slide
   */
  #drawBatch(batch, place, slide) {
    const { gl } = this;
    gl.uniform4fv(this.#at("uPlace"), place);
    gl.uniform1f(this.#at("uSlide"), slide);
    gl.bindVertexArray(batch.array);
    gl.drawArrays(gl.TRIANGLES, 0, batch.count);
  }

  /** @returns {Batch} */
  #newBatch() {
    const { gl } = this;
    const batch = { array: gl.createVertexArray(), buffer: gl.createBuffer(), count: 0 };
    gl.bindVertexArray(batch.array);
    gl.bindBuffer(gl.ARRAY_BUFFER, batch.buffer);
    let offset = 0;
    for (const [location, width] of VERTEX.entries()) {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, width, gl.FLOAT, false, STRIDE * 4, offset * 4);
      offset += width;
    }
    return batch;
  }

  /**
   * @param {Batch} batch
   * @param {Shape} shape
   */
  #fill(batch, shape) {
    const { gl } = this;
    gl.bindBuffer(gl.ARRAY_BUFFER, batch.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(shape.vertices), gl.STATIC_DRAW);
    batch.count = shape.vertices.length / STRIDE;
    return batch;
  }

  /** @param {string} name */
  #at(name) {
    if (!this.#uniforms.has(name)) {
      this.#uniforms.set(name, this.gl.getUniformLocation(this.program, name));
    }
    return this.#uniforms.get(name) ?? null;
  }
}

/** @param {WebGL2RenderingContext} gl */
function link(gl) {
  const program = gl.createProgram();
  const sources = new Map([
    [Number(gl.VERTEX_SHADER), VERTEX_SHADER],
    [Number(gl.FRAGMENT_SHADER), FRAGMENT_SHADER],
  ]);
  let log = "";
  for (const [type, source] of sources) {
    const shader = gl.createShader(type);
    if (!shader) continue;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    log += gl.getShaderInfoLog(shader) ?? "";
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
    throw new Error(`The shaders did not build: ${log}${gl.getProgramInfoLog(program)}`);
  }
  return program;
}
