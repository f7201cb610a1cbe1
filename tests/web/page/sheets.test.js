// The page's edits, with no browser. test_page_logic.py runs these.

import assert from "node:assert/strict";
import { test } from "node:test";

const from = (path) => import(`../../../src/roomwright/web/static/${path}.js`);
const { adopt, covered, lift, reorient, stamp } = await from("sheet/clips");
const { erase, floodFrom, freeLink, paint, paintBox } = await from("sheet/edits");
const { labelSpot } = await from("sheet/labels");
const { boxImages, images } = await from("sheet/mirrors");
const { areaRound, pieceOf, wholeRoom } = await from("sheet/rooms");
const { firstVersion, holds, shapeOf, squaresOf } = await from("sheet/squares");
const { tidy } = await from("sheet/tidying");

const FACINGS = ["north", "east", "south", "west"];
const version = (squares, fields) => firstVersion({ squares, ...fields });
const rows = ({ sheet }) => sheet.squares.map((row) => row.trimEnd());
const thing = (type, x, y, fields) => ({ type, x, y, ...fields });
const box = (x, y, width, height) => ({ x, y, width, height });
const types = (things) => things.map(({ type }) => type);
const ink = (char) => ({ layer: "squares", char });

/** Lift the room on a square, among the rooms on some others. */
function liftRoom(sheet, at, ...others) {
  const shapes = others.map((other) => shapeOf(areaRound(sheet, other, 2)));
  const isInAnother = (square) => shapes.some((shape) => holds(shape, square));
  return lift(sheet, wholeRoom(sheet, areaRound(sheet, at, 2), isInAnother, FACINGS));
}

test("an L is lifted without the room in its crook", () => {
  const sheet = version([".. ..", ".. ..", "..   ", ".....", "....."], {
    things: [thing("prop", 4, 0), thing("item", 4, 4)],
  });
  const { clip, under } = liftRoom(sheet, { x: 0, y: 0 }, { x: 3, y: 0 });
  assert.deepEqual(rows(under), ["   ..", "   ..", "", "", ""]);
  assert.deepEqual([types(clip.things), types(under.sheet.things)], [["item"], ["prop"]]);
});

test("a walled room goes with its walls, its door, its gap and its switch, and turns whole", () => {
  const things = [thing("door", 4, 1), thing("switch", 2, 0, { facing: "south" })];
  const sheet = version(["#####", "#......", "#...#", "##.##"], { things });
  const { clip, under } = liftRoom(sheet, { x: 1, y: 1 });
  assert.deepEqual([rows(under), under.sheet.things], [["", "     ..", "", ""], []]);
  const turned = stamp(version([]), reorient(clip, "turn", FACINGS), { x: 0, y: 0 }, 99);
  assert.deepEqual(rows(turned), ["####", "#..#", "...#", "#..#", "##.#"]);
  assert.deepEqual(turned.sheet.things, [
    thing("door", 2, 4),
    thing("switch", 3, 2, { facing: "west" }),
  ]);
});

test("a shared wall and its door stay with the neighbour too, and each keeps its own switch", () => {
  const things = [
    thing("door", 3, 1),
    thing("switch", 3, 2, { facing: "west" }),
    thing("light", 3, 3, { facing: "east" }),
  ];
  const sheet = version(["#######", "#.....#", "#..#..#", "#..#..#", "#######"], { things });
  const { clip, corner, under } = liftRoom(sheet, { x: 1, y: 1 }, { x: 4, y: 1 });
  assert.deepEqual(rows(under), ["   ####", "   ...#", "   #..#", "   #..#", "   ####"]);
  assert.deepEqual(types(clip.things), ["door", "switch"]);
  assert.deepEqual(types(under.sheet.things), ["door", "light"]);
  assert.deepEqual(covered(under, clip, corner), []);
  const back = stamp(under, clip, corner, 99);
  assert.deepEqual([rows(back), types(back.sheet.things).sort()], [rows(sheet), types(things).sort()]);
  assert.equal(covered(under, clip, { x: 1, y: 0 }).length, 6);
});

test("what is pasted is the paster's own, and its lifts join no other pair", () => {
  const pair = [0, 1].map((x) => thing("lift", x, 0, { link: "lift 1", by: "generator" }));
  const sheet = version([".."], { things: pair });
  const { clip } = lift(sheet, pieceOf(sheet, squaresOf(box(0, 0, 2, 1))));
  assert.deepEqual(adopt(clip, pair).things, [0, 1].map((x) => thing("lift", x, 0, { link: "lift 2" })));
  assert.equal(adopt({ ...clip, things: [pair[0]] }, [pair[1]]).things[0].link, "lift 1");
  assert.equal(freeLink([thing("lift", 0, 0, { link: "lift 2" })]), "lift 1");
});

test("a box is painted in its place on rows that stop short", () => {
  const painted = paintBox(version(["......", ".", ""]), box(3, 1, 2, 2), ink("~"), 99);
  assert.deepEqual(rows(painted), ["......", ".  ~~", "   ~~"]);
});

test("a fill takes a blank and the usual level for the same", () => {
  const sheet = version(["...."], { heights: ["0 1"], ceilings: [" 24"] });
  for (const layer of ["heights", "ceilings"]) {
    assert.equal(floodFrom(sheet, layer, { x: 0, y: 0 }).length, 2);
  }
});

test("a wall takes away what it would bury, and leaves what can hang on it", () => {
  const things = ["door", "monster", "switch"].map((type, x) => thing(type, x, 0));
  const before = version(["...#"], { things: [...things, thing("prop", 3, 0)] });
  const { version: after, buried } = tidy(before, paintBox(before, box(0, 0, 4, 1), ink("#"), 99));
  assert.deepEqual([types(buried), types(after.sheet.things)], [["door", "monster"], ["switch", "prop"]]);
  assert.deepEqual(types(tidy(before, paintBox(before, box(0, 0, 3, 1), ink("_"), 99)).buried), ["door"]);
});

test("a sheet shrinks when a stray square is erased, and nothing moves on the canvas", () => {
  const sheet = version(["..", ".."], { heights: ["12"], notes: [{ x: 1, y: 1, text: "a" }] });
  for (const stray of [{ x: -300, y: -200 }, { x: 300, y: 200 }]) {
    const wide = paint(sheet, [stray], ink("."), 999);
    const { sheet: after, left, top } = tidy(wide, erase(wide, [stray])).version;
    assert.deepEqual([after.squares, after.heights, after.notes], [["..", ".."], ["12"], sheet.sheet.notes]);
    assert.deepEqual([left, top], [0, 0]);
  }
});

test("a floor forgets a room that is erased, and follows one that is moved", () => {
  const rooms = [0, 3].map((x, id) => ({ id, ...box(x, 0, 2, 2), doors: [{ x: 2, y: 0, to: [1 - id] }] }));
  const floor = version([".....", ".. .."], { generator: {}, rooms, links: [{ a: 0, b: 1 }] });
  const { sheet } = tidy(floor, erase(floor, squaresOf(rooms[0]))).version;
  assert.deepEqual([sheet.rooms.map(({ id }) => id), sheet.rooms[0].doors[0].to, sheet.links], [[1], [], []]);
  const { clip, under } = lift(floor, pieceOf(floor, squaresOf(rooms[0])));
  const moved = tidy(floor, stamp(under, clip, { x: 0, y: 3 }, 99)).version.sheet;
  assert.deepEqual(moved.rooms.map(({ x, y }) => [x, y]), [[0, 3], [3, 0]]);
});

test("an L's label stands on its own top edge, and never on other floor", () => {
  const shape = { ...box(0, 1, 8, 3), mask: ["##      ", "##      ", "########"] };
  const apart = version(["", "..  ....", "..", "........"]);
  assert.deepEqual(labelSpot(apart, shape, 2, 1), { x: 0, y: 0 });
  const under = version(["........", "..", "..", "........"]);
  assert.equal(labelSpot(under, shape, 2, 1).y, 1);
});

test("a mirror repeats a thing with its facing, but not one that stands on its line", () => {
  const pew = thing("prop", 0, 0, { facing: "east" });
  assert.deepEqual(images({ x: 2.5, y: null }, pew), [pew, thing("prop", 4, 0, { facing: "west" })]);
  assert.equal(images({ x: 2, y: 2 }, pew).length, 4);
  assert.equal(images({ x: 0.5, y: 2 }, pew).length, 2);
  assert.deepEqual(boxImages({ x: null, y: 0 }, box(1, -3, 2, 2)), [box(1, -3, 2, 2), box(1, 1, 2, 2)]);
});
