// A sheet gives a monster, an item or a prop only a name, so the words in it pick the model.

/** @import {Thing} from "./types.js" */

/**
 * By type of thing: a model, and the words that ask for it. The first that matches is used.
 * @type {Map<string, [string, RegExp][]>}
 */
const WORDS = new Map(
  Object.entries({
    monster: [
      ["ooze", /ooze|slime|blob|jelly|mou?ld|sludge|spore|fung/],
      ["serpent", /snake|serpent|\beel|worm|leech|grub|vine|borer/],
      ["drone", /drone|turret|sentry|probe|\beye|surgeon/],
      ["flier", /\bbats?\b|swarm|wisp|\bmoth\b|crow\b|raven|\bimp\b/],
      ["crawler", /spider|crawl|brood|beetle|roach|scarab|mite|crab|centipede|tick/],
      ["beast", /\brats?\b|hound|dog|wolf|beast|jackal/],
      ["skeleton", /skelet|bone|skull/],
      [
        "wraith",
        /wraith|ghost|shade|spect|lich|cultist|priest|banshee|necro|vampire|monk|mourner|abbot|queen/,
      ],
      ["brute", /^/],
    ],
    item: [
      ["medkit", /medk|medi|\baid\b|bandage/],
      ["blade", /sword|dagger|knife|blade|axe|spear/],
      ["gun", /gun|rifle|pistol|blaster/],
      ["book", /book|scroll|map|plan|psalm|\blog\b|tome/],
      ["flask", /potion|flask|vial|serum|oil|water|stim|sample|elixir|draught|toxin|battery/],
      ["coins", /coin|gold|treasure|gem|\bring|jewel|crown|scrip/],
      ["chest", /^/],
    ],
    prop: [
      ["vat", /\bvat|tank|\bpod|reactor|boiler|incubator/],
      ["barrel", /barrel|drum|cask|keg|canister|bucket|\bbin\b/],
      ["urn", /urn|vase|jar|\bpot\b|font|basin|well|fountain|cauldron/],
      ["tomb", /coffin|sarcoph|tomb|altar|slab|bier|\bbed|bunk|\bcot\b|grave/],
      ["table", /table|desk|bench|counter|trolley|gurney|lectern/],
      ["seat", /chair|\bstool|throne|pew|seat|kneeler/],
      ["console", /console|terminal|computer|server|machine|pump|turbine|centrifuge|lathe/],
      ["shelf", /shel[fv]|rack|locker|cabinet|bookcase/],
      ["coil", /coil|hose|rope|cable|wheel/],
      ["stain", /stain|puddle|drain|spill/],
      ["litter", /paper|leaves|straw|glass|flowers|cases/],
      ["hanging", /chain|hook|restraint|web/],
      ["banner", /banner|flag|tapestry/],
      ["statue", /statue|idol|effigy|angel|gargoyle/],
      ["pillar", /pillar|column|pipe/],
      ["plant", /plant|tree|bush|fern|root|creeper|toadstool/],
      ["bones", /bone|skull|remains/],
      ["chest", /chest|coffer|toolbox|reliquary|offering|bag/],
      ["crate", /crate|box|pallet/],
    ],
  }),
);

/**
 * The name of the model for a monster, an item, a prop or a type of the user's own.
 * @param {Thing} thing
 */
export function figureOf(thing) {
  const words = `${thing.name ?? ""} ${thing.type}`.toLowerCase();
  const choices = WORDS.get(thing.type) ?? WORDS.get("prop") ?? [];
  const named = choices.find(([, pattern]) => pattern.test(words))?.[0];
  return named ?? (thing.solid ? "crate" : thing.type === "prop" ? "rubble" : "marker");
}

/** @type {[number, RegExp][]} */
const LAMPS = [
  [0xff5040, /\bred\b|emergency|warning|alarm|ember/],
  [0x70ff90, /green|mou?ld|worm|tank|exit|corpse/],
  [0x70a8ff, /blue|screen|moon/],
  [0xe080ff, /violet|purple|grow/],
  [0xffd090, /bulb|desk|work/],
];

/**
 * The colour that a light's name suggests, if it suggests one.
 * @param {Thing} light
 */
export function lampColour(light) {
  return LAMPS.find(([, words]) => words.test(light.name?.toLowerCase() ?? ""))?.[0] ?? null;
}
