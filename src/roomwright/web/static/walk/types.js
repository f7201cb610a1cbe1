// The JSON that the walk is given: sheet files, and the mesh of each from draw/mesh.py.

/** @typedef {string | number} Label */
/** @typedef {[number, number, number]} Triple */
/** @typedef {{page: number, x: number, y: number}} Place */

/**
 * @typedef {object} Thing
 * @property {string} type
 * @property {number} x
 * @property {number} y
 * @property {string} [name]
 * @property {string} [facing]
 * @property {boolean} [solid]
 * @property {Label} [lock]
 * @property {Label} [opens]
 * @property {Label} [link]
 * @property {boolean} [shortcut]
 */

/** @typedef {{x: number, y: number, text: string}} Note */

/**
 * @typedef {object} Room
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {string | null} [kind]
 * @property {string} [name]
 * @property {string} [source]
 * @property {string[]} [mask]
 */

/**
 * @typedef {object} Sheet
 * @property {string[]} squares
 * @property {string} [name]
 * @property {string[]} [heights]
 * @property {string[]} [ceilings]
 * @property {Record<string, {name?: string, open?: boolean, transparent?: boolean}>} [legend]
 * @property {Thing[]} [things]
 * @property {Note[]} [notes]
 * @property {Room[]} [rooms]
 * @property {Record<string, unknown>} [generator]
 */

/** @typedef {{floor: number, top: number, facing: string}} Stand */
/** @typedef {{kind: string, tile: string | null, faces: Record<string, number[]>}} Surface */

/**
 * @typedef {object} Mesh
 * @property {{square: number, level: number, headroom: number, leastHeadroom: number,
 *   pit: number}} units
 * @property {Record<string, {normal: Triple, corners: number[]}>} sides
 * @property {Surface[]} surfaces
 * @property {Stand[]} things
 * @property {Stand[]} notes
 * @property {string[]} rough a row of text a row of squares, with 1 where the walls are bare rock
 */

export {};
