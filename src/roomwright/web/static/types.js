// The shapes of the sheet file and of the server's answers. This module holds no code.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {"squares" | "heights" | "ceilings"} Layer
 * @typedef {string | number} Label
 * @typedef {Point & {text: string}} Note
 * @typedef {Point & {type: string, name?: string, facing?: string, solid?: boolean,
 *   cost?: number, lock?: Label, opens?: Label, link?: Label, by?: string, chance?: number,
 *   one_of?: string[]}} Thing
 * @typedef {Box & {mask?: string[] | null}} Shape A box, less the squares that are spaces in `mask`.
 * @typedef {Shape & {id: Label, kind: string | null, role: string | null, source: string,
 *   template?: string, doors?: (Point & {to?: Label[]})[]}} Room
 * @typedef {{understood?: string[], ignored?: string[], unmet?: string[]}} Meaning
 * @typedef {Meaning & {seed?: Label, words?: string, algorithm?: string, theme?: string,
 *   sheet?: string, keep?: Label[], carried?: Label[], floor?: number, notices?: string[],
 *   budgets?: Record<string, {budget: number, spent: number}>}} Generator
 * @typedef {{theme?: string, algorithm?: string, floors?: number}} Choices
 * @typedef {Record<string, {name?: string, open?: boolean, transparent?: boolean}>} Legend
 */

/**
 * @typedef {object} Sheet
 * @property {string[]} squares
 * @property {string} [format]
 * @property {number} [version]
 * @property {string} [id]
 * @property {string} [name]
 * @property {string} [description]
 * @property {Label} [seed]
 * @property {string[]} [heights]
 * @property {string[]} [ceilings]
 * @property {Legend} [legend]
 * @property {Thing[]} [things]
 * @property {Note[]} [notes]
 * @property {Generator} [generator]
 * @property {Room[]} [rooms]
 * @property {{a: Label, b: Label}[]} [links]
 * @property {[number, number][]} [sealed]
 * @property {string[]} [pinned]
 * @property {string} [plan]
 * @property {string} [story]
 * @property {string} [draftNote]
 * @property {Choices} [choices]
 * @property {unknown} [skin]
 */

/**
 * One state of a sheet, never changed once made. `left` and `top` say where its first square
 * lies on the canvas, so that drawing past that corner moves nothing under the finger.
 * @typedef {{sheet: Sheet, left: number, top: number}} Version
 */

/**
 * @typedef {{name: string, kinds: string[], locks: string[], names: Record<string, string[]>,
 *   solid: string[]}} Theme
 * @typedef {{name: string, title: string, options: string[], binds: boolean}} Format
 * @typedef {object} Settings
 * @property {string} workspace
 * @property {string} example
 * @property {Sheet} blank
 * @property {Record<string, string>} tiles
 * @property {string[]} things
 * @property {string[]} facings
 * @property {Record<string, [number, number]>} sizes
 * @property {string[]} algorithms
 * @property {Theme[]} themes
 * @property {string[]} kinds
 * @property {string[]} own_kinds
 * @property {Format[]} formats
 * @property {string[]} papers
 * @property {string[]} legends
 * @property {{side: number, level: number, tall: number, words: number, bytes: number,
 *   floors: number, cost: number, pixels: number, depth: number}} limits
 * @property {string[]} roles
 * @property {string[]} problems
 */

/**
 * @typedef {Shape & {kind: string | null, note: Point | null, inside: Point, kept: boolean,
 *   reached: boolean, remarks: string[], notices: string[]}} FoundRoom
 * @typedef {{text: string, at: Point | null}} Problem
 * @typedef {{theme: string, rooms: FoundRoom[], problems: Problem[], unreached: [number, number][],
 *   words: Meaning, drafted?: boolean}} Findings
 * @typedef {{file: string, revision: string, sheet: Sheet, pages: string[], floors: string[][],
 *   source: string | null}} Opened
 * @typedef {{file: string, revision: string, id: string | null, name: string | null,
 *   notices?: string[]}} Saved
 * @typedef {{file: string, name: string | null, floor: boolean, planned?: boolean, width: number, height: number,
 *   description: string | null, preview: Sheet | null, title: string, floors: string[][],
 *   problem: string | null}} Listed
 * @typedef {{maps: {name: string, sheets: Saved[], rooms: string[], notices: string[]}[],
 *   problems: string[]}} Uploaded
 * @typedef {{weight: number, turn: boolean | null, role: string | null, chance: number | null,
 *   depths: [number, number] | null, once: string, dead_end: boolean}} RoomRules
 * @typedef {RoomRules & {id: string, kind: string | null, width: number, height: number,
 *   starter: boolean, file: string | null,
 *   drawing: Sheet}} StoredRoom
 * @typedef {{total: number, kinds: {kind: string | null, count: number}[],
 *   rooms: StoredRoom[]}} StorePage
 * @typedef {{total: number, deleted: Listed[]}} TrashPage
 * @typedef {{file: string, seed?: string, theme?: string, keep?: Label[],
 *   keep_too?: {file: string, rooms: Label[]}[]}} Wish
 * @typedef {{seed: string, rooms: number, preview: Sheet, remarks: string[]}} Glimpse
 * @typedef {{name: string, label: string}} ChartRoom
 * @typedef {{a: string, b: string, lock?: string | null, secret?: boolean, shortcut?: boolean,
 *   lift?: boolean, junction?: string | null}} ChartLink
 * @typedef {{rooms: ChartRoom[], links: ChartLink[]}} Chart
 * @typedef {{kept: number, problems: string[]}} Harvested
 */

export {};
