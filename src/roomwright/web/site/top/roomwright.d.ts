/** Each option means what the flag of that name means to `roomwright grow`. */
export interface Options {
  /** The floor wanted, such as "a large crypt, one secret room". Other options beat words. */
  words?: string;
  /** Which rooms join which: "start --> hub --> exit; hub --> shop". */
  plan?: string;
  /** The same seed and options give the same floor, here and in Python. */
  seed?: string | number;
  rooms?: number;
  loops?: number;
  locks?: number;
  /** The layout. */
  algorithm?: string;
  corridorWidth?: 1 | 2 | 3;
  /** The exact size of the grid, walls included. */
  width?: number;
  height?: number;
  /** The square that it must have, as `[x, y]`. */
  entrance?: [number, number];
  exit?: [number, number];
  /** The name of a built-in theme. */
  theme?: string;
  /** From 1. Deeper floors hold more and worse. */
  depth?: number;
  title?: string;
  /** Leave out locks, heights and stocking. */
  bare?: boolean;
  /** Rooms to lay once each, by name: rows of text, or of 0 undrawn, 1 floor and 2 wall. */
  prefabs?: Record<string, string[] | number[][]>;
  /** Lay only this many of the prefabs, chosen by the seed. */
  pick?: number;
  /** Draw from the prefabs at random for every room that has no role. */
  repeat?: boolean;
  /** Let prefabs be turned and mirrored. */
  turn?: boolean;
  /** The parsed content of a sheet file: a drawing to grow round, or with `keep` a floor. */
  sheet?: object;
  /** The ids of the rooms of `sheet` to keep while the rest is regrown. */
  keep?: (number | string)[];
}

export interface Square {
  x: number;
  y: number;
}

export type Facing = "north" | "east" | "south" | "west";

export interface Thing extends Square {
  /** Such as "door", "key", "monster", "item", "trap" or "prop". */
  type: string;
  name?: string;
  facing?: Facing;
  /** The name of a door's lock. */
  lock?: string;
  /** The lock that a key or a switch opens. */
  opens?: string;
  [field: string]: unknown;
}

export interface Room extends Square {
  id: number | string;
  width: number;
  height: number;
  kind?: string;
  role?: string;
  /** Each way in, and the ids of the rooms that it leads to. */
  doors?: (Square & { facing: Facing; to: (number | string)[] })[];
  /** Whether the walk from the entrance to the exit passes through it. */
  main?: boolean;
  /** Its name in the plan. */
  node?: string;
  [field: string]: unknown;
}

/** A sheet file's content, with `walkable`, `entrance` and `exits` worked out. */
export interface Floor {
  name?: string;
  story?: string;
  width: number;
  height: number;
  /** A row of text for each y: "." floor, "#" wall, "~" water, " " rock. */
  squares: string[];
  /** By `[y][x]`. Doors count as open. */
  walkable: boolean[][];
  entrance: Square;
  exits: Square[];
  things: Thing[];
  rooms: Room[];
  /** How it was grown. `unmet` has a sentence for each wish that could not be met. */
  generator: { seed: string; unmet: string[]; [field: string]: unknown };
  [field: string]: unknown;
}

/** Bad options, or a floor that cannot be grown. The message gives the cause and the cure. */
export class RoomwrightError extends Error {}

/** Grow one floor, proved finishable. The first call also starts Python, on the calling thread. */
export function grow(options?: Options): Promise<Floor>;
