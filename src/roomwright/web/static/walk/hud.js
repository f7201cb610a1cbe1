// The elements round the picture. Everything goes in as text, never as markup.

/** @import {Move} from "./controls.js" */
/** @import {Label} from "./types.js" */

/** @typedef {[label: string, act: () => void]} Choice */

/** @type {[Move, string, string][]} */
const PAD = [
  ["turnLeft", "Turn left", "M18 20v-6a5 5 0 0 0-5-5H5m5-5L5 9l5 5"],
  ["forward", "Forward", "M12 20V4m-7 7 7-7 7 7"],
  ["turnRight", "Turn right", "M6 20v-6a5 5 0 0 1 5-5h8m-5-5 5 5-5 5"],
  ["left", "Step left", "M19 12H5m6-6-6 6 6 6"],
  ["back", "Step back", "M12 5v14m-6-6 6 6 6-6"],
  ["right", "Step right", "M5 12h14m-6-6 6 6-6 6"],
];
const MOST_KEYS_SHOWN = 8;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} name its class, after `walk-`
 * @param {(Node | string)[]} children
 */
function element(tag, name, ...children) {
  const made = document.createElement(tag);
  made.className = `walk-${name}`;
  made.append(...children);
  return made;
}

/** @type {(name: string, label: string, content: Node) => HTMLButtonElement} */
function labelled(name, label, content) {
  const button = element("button", name, content);
  button.type = "button";
  button.title = label;
  button.setAttribute("aria-label", label);
  return button;
}

/** @param {string} outline */
function icon(outline) {
  const space = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(space, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.appendChild(document.createElementNS(space, "path")).setAttribute("d", outline);
  return svg;
}

/** @param {Choice} choice */
function choiceButton([label, act]) {
  const button = element("button", "choice", label);
  button.type = "button";
  button.addEventListener("click", act);
  return button;
}

export class Hud {
  picture = element("canvas", "picture");
  smallMap = element("canvas", "small-map");
  largeMap = element("canvas", "large-map");
  leave = labelled("leave", "Leave the walk", icon("M6 6l12 12M18 6 6 18"));
  mapButton = labelled("map-button", "Map", this.smallMap);
  place = element("strong", "place");
  bearing = element("span", "bearing");
  keys = element("ul", "keys");
  caption = element("p", "caption");
  trouble = element("p", "trouble");
  message = element("p", "message");
  actions = element("div", "actions");
  pad = new Map(PAD.map(([move, label, line]) => [move, labelled("move", label, icon(line))]));
  mapChoices = element("div", "choices");
  mapPanel = element("div", "map-panel", this.largeMap, this.mapChoices);
  ending = element("div", "ending");

  constructor() {
    const heading = element("div", "heading", this.place, this.bearing, this.keys);
    const bar = element("div", "bar", this.leave, heading, this.mapButton);
    const prompts = element("div", "prompts", this.caption, this.actions);
    this.stage = element("div", "stage", this.picture, this.mapPanel, bar, this.trouble, prompts);
    const hint = element(
      "p",
      "hint",
      "Arrows, or W A S D with Q E to turn · Space opens · M for the map",
    );
    this.desk = element(
      "div",
      "desk",
      this.message,
      element("div", "pad", ...this.pad.values()),
      hint,
    );
    this.root = element("section", "root", this.stage, this.desk, this.ending);
    this.root.className = "walk";
    this.root.tabIndex = -1;
    this.root.setAttribute("role", "dialog");
    this.root.setAttribute("aria-modal", "true");
    this.root.setAttribute("aria-label", "Walk");
    this.message.setAttribute("role", "status");
    this.trouble.setAttribute("role", "alert");
    this.keys.setAttribute("aria-label", "Locks you can open");
    this.mapPanel.hidden = true;
    this.ending.hidden = true;
  }

  /** @param {Label[]} held @param {(lock: Label) => string} colourOf */
  showKeys(held, colourOf) {
    const chips = held.slice(-MOST_KEYS_SHOWN).map((label) => {
      const chip = element("li", "key", String(label));
      chip.style.setProperty("--colour", colourOf(label));
      return chip;
    });
    const more = held.length - chips.length;
    this.keys.replaceChildren(...chips, ...(more ? [element("li", "key", `+${more}`)] : []));
  }

  /** Make room for the message. @returns whether it is too long to be seen whole */
  fitMessage() {
    const { message, root } = this;
    root.style.setProperty("--said", `${message.textContent ? message.offsetHeight + 6 : 0}px`);
    return message.scrollHeight > message.clientHeight + 1;
  }

  /**
   * @param {HTMLElement} holder
   * @param {Choice[]} choices
   */
  offer(holder, choices) {
    if (holder.contains(document.activeElement)) this.root.focus();
    holder.replaceChildren(...choices.map(choiceButton));
  }

  /**
   * @param {string} title
   * @param {string} text
   * @param {Choice[]} choices
   */
  showEnding(title, text, choices) {
    const buttons = choices.map(choiceButton);
    const parts = [...(title ? [element("h2", "title", title)] : []), element("p", "text", text)];
    this.ending.replaceChildren(
      element("div", "card", ...parts, element("div", "choices", ...buttons)),
    );
    this.#setEnded(true);
    buttons[0].focus();
  }

  hideEnding() {
    this.#setEnded(false);
    this.root.focus();
  }

  /** @param {boolean} isEnded */
  #setEnded(isEnded) {
    this.ending.hidden = !isEnded;
    this.stage.inert = isEnded;
    this.desk.inert = isEnded;
  }
}
