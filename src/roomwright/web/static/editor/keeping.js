// Which rooms are to be kept, on all the sheets of the floor or dungeon that is open.

/** @import { Draft } from "../outbox.js" */
/** @import { Label } from "../types.js" */

export class Keeping {
  /** @type {Map<string, Set<Label>>} */ #marks = new Map();
  #file = "";

  /** The marks on the open sheet. */
  get here() {
    return this.#marks.get(this.#file) ?? new Set();
  }

  get count() {
    return [...this.#marks.values()].reduce((sum, rooms) => sum + rooms.size, 0);
  }

  /** The marks, as a request to grow gives them. */
  get wish() {
    const others = [...this.#marks].filter(([file, rooms]) => file !== this.#file && rooms.size);
    const keep_too = others.map(([file, rooms]) => ({ file, rooms: [...rooms] }));
    return { keep: [...this.here], keep_too };
  }

  /** Turn to a sheet. The marks on the other sheets of its dungeon stay. @param {Draft} draft */
  open(draft) {
    for (const file of this.#marks.keys())
      if (!draft.files.includes(file)) this.#marks.delete(file);
    this.#file = draft.file;
    this.learn(draft);
  }

  /** Rooms that were kept stay kept, so that regrowing round them again is one tap. @param {Draft} draft */
  learn({ file, sheet: { rooms = [], generator } }) {
    const before = [generator?.keep, generator?.carried].flat().map(String);
    const kept = rooms.filter(({ id, source }) => source !== "rules" && before.includes(`${id}`));
    if (!this.#marks.has(file)) this.#marks.set(file, new Set(kept.map((room) => room.id)));
  }

  /** Let go of the marks of rooms that have been erased. @param {Draft} draft */
  prune({ sheet: { rooms = [] } }) {
    for (const id of this.here) if (!rooms.some((room) => room.id === id)) this.here.delete(id);
  }

  /** @param {Label} id */
  toggle(id) {
    if (!this.here.delete(id)) this.here.add(id);
  }

  clear() {
    for (const rooms of this.#marks.values()) rooms.clear();
  }
}
