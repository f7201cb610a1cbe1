import { LAYER } from "./looks.js";
import { REACH, SPAN } from "./vicinity.js";

export const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec3 aColour;
layout(location = 3) in vec2 aFinish;
uniform vec4 uPlace; // where the model stands, and its yaw
uniform vec4 uEye;   // likewise
uniform vec3 uLens;  // zoom across and up, and how far the horizon is raised
out vec3 vWorld;
flat out vec3 vNormal;
flat out vec3 vColour;
flat out vec2 vFinish;

vec3 turned(vec3 p, float yaw) {
  return vec3(p.x * cos(yaw) + p.z * sin(yaw), p.y, p.z * cos(yaw) - p.x * sin(yaw));
}

void main() {
  vWorld = turned(aPosition, uPlace.w) + uPlace.xyz;
  vNormal = turned(aNormal, uPlace.w);
  vColour = aColour;
  vFinish = aFinish;
  vec3 seen = turned(vWorld - uEye.xyz, uEye.w);
  float depth = -seen.z;
  gl_Position = vec4(seen.x * uLens.x, seen.y * uLens.y + uLens.z * depth, depth - 0.08, depth);
}`;

export const FRAGMENT_SHADER = `#version 300 es
precision highp float;
precision mediump sampler2DArray;
uniform sampler2DArray uColours;
uniform sampler2DArray uReliefs;
uniform highp sampler2D uBases;
uniform sampler2D uLights;
uniform vec4 uPlace;
uniform vec4 uEye;
uniform vec2 uOrigin;
uniform vec3 uAmbient;
uniform vec3 uLantern;
uniform vec3 uFog;
uniform float uSlide;
uniform float uTime;
uniform float uExposure;
in vec3 vWorld;
flat in vec3 vNormal;
flat in vec3 vColour;
flat in vec2 vFinish;
out vec4 outColour;

const float STOREY = 1.25;

float chance(vec2 square, float salt) {
  uvec2 whole = uvec2(ivec2(square + uOrigin) + 64);
  uint bits = whole.x * 374761393u + whole.y * 668265263u + uint(salt) * 2246822519u;
  bits = (bits ^ (bits >> 13)) * 1274126177u;
  return float((bits ^ (bits >> 16)) & 65535u) / 65536.0;
}

void main() {
  vec3 n = vNormal;
  bool isLevel = abs(n.y) > 0.7;
  vec3 across = isLevel ? vec3(1, 0, 0) : abs(n.x) > abs(n.z) ? vec3(0, 0, 1) : vec3(1, 0, 0);
  vec3 up = isLevel ? vec3(0, 0, 1) : vec3(0, 1, 0);
  vec2 square = floor(vWorld.xz + n.xz * 0.02);
  vec2 ground = texelFetch(uBases, clamp(ivec2(square), 0, ${SPAN - 1}), 0).rg;
  float base = ground.r;
  float above = vWorld.y - base;

  int layer = int(vFinish.x + 0.5);
  // In a cave, all that a look builds of walls, floor and ceiling is bare rock and earth.
  if (ground.g > 0.5 && layer < ${LAYER.door}) {
    layer = layer == ${LAYER.floor} ? ${LAYER.earth} : ${LAYER.rock};
  }
  bool isWall = layer == ${LAYER.wall} || layer == ${LAYER.upper};
  float height = isWall ? above - uSlide : vWorld.y - uPlace.y;
  vec2 uv = vec2(dot(vWorld, across), isLevel ? vWorld.z : height / STOREY);
  if (layer == ${LAYER.wall}) {
    float pick = chance(square, round(4.0 + n.x + 2.0 * n.z));
    layer += pick < 0.6 ? 0 : pick < 0.76 ? 1 : pick < 0.92 ? 2 : 3;
    if (height > STOREY || height < 0.0) layer = ${LAYER.upper};
  } else if (layer == ${LAYER.floor}) {
    layer += int(chance(square, 0.0) * 2.0);
  } else if (layer == ${LAYER.water}) {
    uv = uv * 0.5 + 0.02 * sin(uv.yx * 3.14159 + uTime) + uTime * 0.012;
  }
  if (layer == ${LAYER.rock}) uv *= 0.5;
  vec4 colour = texture(uColours, vec3(uv, layer));
  vec3 relief = texture(uReliefs, vec3(uv, layer)).xyz;
  vec3 albedo = colour.rgb * vColour;
  albedo *= albedo;
  vec3 bumped = normalize(n + across * (relief.x * 2.0 - 1.0) + up * (relief.y * 2.0 - 1.0));

  vec4 lamps = texture(uLights, (vWorld.xz + n.xz * 0.26) / ${SPAN}.0);
  float open = lamps.a * (isLevel ? 1.0 : 0.6 + 0.4 * smoothstep(0.0, 0.3, above));
  vec3 toEye = uEye.xyz - vWorld;
  float far = length(toEye);
  // The lantern is held a little to one side, so that relief casts some shade.
  vec3 toLantern = normalize(toEye + vec3(cos(uEye.w), 0.6, sin(uEye.w)) * 0.22);
  vec3 lantern = uLantern / (1.25 + 0.17 * far * far);
  float facing = max(dot(bumped, toLantern), 0.0) * 0.8 + 0.2;
  float sky = 0.85 + 0.35 * dot(bumped, vec3(0.5, 0.6, 0.2));
  // Models have no relief to speak of, so they take their form from the way they face.
  if (layer == ${LAYER.grain}) {
    facing *= facing;
    sky *= 0.35 + facing;
    lamps.rgb += 0.035; // enough to make them out across an unlit hall
  }
  vec3 steady = (uAmbient * 1.7 * open + lamps.rgb * 4.4) * sky;
  vec3 light = steady + lantern * facing * (0.45 + 0.55 * open);
  float shine = pow(max(dot(bumped, normalize(toLantern + toEye / far)), 0.0), 36.0) * relief.z;
  vec3 lit = albedo * (light + (colour.a + vFinish.y) * 2.5) + lantern * shine * 0.1;
  if (layer == ${LAYER.water}) {
    float glance = 1.0 - max(dot(bumped, toEye / far), 0.0);
    lit += (steady + lantern * 0.4) * pow(glance, 5.0) * 0.3;
  }
  float shallow = smoothstep(-1.5, 0.0, above);
  lit *= shallow * shallow * shallow * (above < -0.08 ? 0.45 : 1.0);

  float haze = max(1.0 - exp(-0.07 * far), smoothstep(${REACH}.0 * 0.6, ${REACH}.0, far));
  lit = mix(lit, uFog * shallow, haze) * uExposure;
  outColour = vec4(pow(1.0 - exp(-lit * 1.7), vec3(0.6)), 1.0);
}`;
