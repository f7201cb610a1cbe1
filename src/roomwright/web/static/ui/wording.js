// The generator and the readers speak to someone at a command line. This rewords them for someone
// who has only the page: a flag becomes the control that does its job, or its advice is left out.

/** @import { Sheet } from "../types.js" */

/** @type {[RegExp, string][]} */
const CONTROLS = [
  [/\bUse --pixels (\S+) or less/g, "Set Pixels a square to $1 or less"],
  [/\bLeave out --tile-pages.*/g, "Untick Spread a PDF over pages."],
  [/\bpass a legend file/g, "upload with it a legend file"],
  [/\b(?:pass|give|use|add) --legend (?:with )?a file/gi, "upload with it a legend file"],
  [/\b(?:pass|give|use|add) --legend (crawl|angband)/gi, "choose the $1 Legend"],
  [/\b(?:pass|give|use|add) --legend\b/gi, "choose a Legend"],
  [/--legend (crawl|angband)/g, "the $1 Legend"],
  [/--width (\d+) --height (\d+)/g, "“$1 by $2” in the description"],
  [/(?:-a|--algorithm) (grow|bsp|rooms|cave|halls|snap)\b/g, "the $1 Layout"],
  [/--plan\b/g, "Plan"],
  [/--exclude for one/g, "a weight of 0, on the Store shelf, for one"],
  [/with `roomwright remove \S+`/g, "on the Store shelf"],
  [/`add` and --prefabs read/g, "Uploading it with “One room, whole” reads"],
  [/\bUse --split to spread [^.]*/g, "Ask for fewer rooms"],
  [/\bUse the command line( for it)?/g, "Make it smaller, or use Roomwright on a computer"],
  [/--algorithm/g, "Layout"],
  [/\buse --theme (\w+)/gi, "choose the $1 as the Place"],
  [/\buse --floors (\d+)/gi, "set Floors to $1"],
  [/\bwith --seed/g, "under Seed"],
  [
    /Left out, as ties to the rest of the sheet: (.*)\./g,
    "The room is kept. What ties it to this sheet is not: $1.",
  ],
  [/\bthe plan(?: of .*?)?, line (\d+): /g, "Line $1 of the plan: "],
  [/(?:sheets|\.roomwright\/trash)\/([^\n/]+?)\.json:? /g, "“$1”: "],
];
const COMMAND_LINE = /(?:^|\s)--?[a-z][a-z-]*\b|`roomwright|ROOMWRIGHT_|\/api\//;

/**
 * @param {string} text
 * @param {Sheet} [sheet] the sheet that it is about, whose things it may name by their numbers
 */
export function reword(text, sheet) {
  const worded = CONTROLS.reduce((now, [flag, control]) => now.replace(flag, control), text)
    .replace(/\bthings\[(\d+)\]\.?(\w*)/g, (whole, index, field) => {
      const thing = sheet?.things?.[Number(index)];
      if (!thing) return whole;
      const called = `the ${thing.name ?? thing.type} at x ${thing.x}, y ${thing.y}`;
      return field ? `the ${field} of ${called}` : called;
    })
    .replace(/^(?:query|body)\.(\w+)\S*: it /, "$1 ");
  const [cause, ...cures] = worded.split(/(?<=[.?]) (?=[A-Z`/])/);
  const sentences = [cause.replace(/(^|\s)--?(?=[a-z])/g, "$1"), ...cures.map(withoutFlags)];
  return sentences
    .filter(Boolean)
    .map((sentence) => sentence.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()))
    .join(" ")
    .replace(/`([^`]*)`/g, "“$1”");
}

/** Of a cure's alternatives, those that need no command line. @param {string} cure */
function withoutFlags(cure) {
  if (!COMMAND_LINE.test(cure)) return cure;
  const ways = / or /.test(cure)
    ? cure.replace(/[.?]$/, "").split(/, (?!and |then )(?:or )?| or /)
    : [];
  const left = ways.filter((way) => !COMMAND_LINE.test(way) && way.includes(" "));
  return left.length ? `${left.join(", or ")}.` : "";
}
