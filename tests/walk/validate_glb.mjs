// Prints what Khronos's validator finds in each file named, as a JSON list.
import { readFileSync } from "node:fs";
import validator from "gltf-validator";

const found = [];
for (const path of process.argv.slice(2)) {
  const report = await validator.validateBytes(new Uint8Array(readFileSync(path)));
  found.push(report.issues.messages);
}
console.log(JSON.stringify(found));
