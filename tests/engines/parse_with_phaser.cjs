// Prints what Phaser's own parser makes of each JSON map named on the command line.
const { readFileSync } = require("node:fs");

// Phaser asks what browser it is in as it loads. Its parser never uses the answer.
const source = "../../node_modules/phaser/src";
require.cache[require.resolve(`${source}/device`)] = { loaded: true, exports: {} };
const parse = require(`${source}/tilemaps/parsers/tiled/ParseJSONTiled.js`);

function survey(path) {
  const complaints = [];
  console.warn = (text) => complaints.push(text);
  try {
    const map = parse("map", JSON.parse(readFileSync(path, "utf8")), true);
    const collides = (tile) => {
      const tileset = tile && map.tilesets[map.tiles[tile.index][2]];
      return Boolean(tileset?.getTileCollisionGroup(tile.index));
    };
    const layers = map.layers.map((layer) => ({
      name: layer.name,
      x: layer.x,
      tiles: layer.data.flat().map((tile) => tile?.index ?? 0),
      blocked: layer.data.flat().map((tile) => Boolean(tile?.properties.blocked)),
      collides: layer.data.flat().map(collides),
    }));
    const pictures = map.tilesets.map((tileset) => tileset.name);
    return { complaints, layers, pictures, objects: map.objects };
  } catch (error) {
    return { complaints: [...complaints, String(error)] };
  }
}

console.log(JSON.stringify(process.argv.slice(2).map(survey)));
