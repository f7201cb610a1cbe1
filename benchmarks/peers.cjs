// Times the npm peers for speed.py. It reads a JSON request a line and answers with a line, so
// that Node stays warm between rounds and its start-up is never counted.
const readline = require("node:readline");
const ROT = require("rot-js");
const bundle = require("@mikewesthad/dungeon");
const Dungeon = bundle.default ?? bundle;

// Each grows one level and returns its number of rooms.
const PEERS = {
  digger(seed) {
    ROT.RNG.setSeed(seed);
    const digger = new ROT.Map.Digger(80, 50, { dugPercentage: 0.3 });
    digger.create();
    return digger.getRooms().length;
  },
  dungeon(seed) {
    const side = { min: 5, max: 11 };
    const rooms = { width: side, height: side, maxRooms: 5000 };
    return new Dungeon({ width: 1000, height: 1000, randomSeed: `${seed}`, rooms }).rooms.length;
  },
};

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const { peer, seeds } = JSON.parse(line);
  const start = performance.now();
  const rooms = seeds.reduce((sum, seed) => sum + PEERS[peer](seed), 0);
  console.log(JSON.stringify({ seconds: (performance.now() - start) / 1000, rooms }));
});
