// The whole workspace, out and in as one zip.

import * as api from "../api.js";
import { dialog } from "../ui/dialogs.js";
import { button, counted, fill, h, saveFile } from "../ui/dom.js";
import { reword } from "../ui/wording.js";

/** @import { App } from "../app.js" */

const TOO_LARGE =
  "It can be unpacked on a computer, but is too large to bring in on this page. " +
  "For one that is not, empty the trash or delete some floors.";

/** @param {App} app */
export async function openWorkspace(app) {
  const picker = h("input", { type: "file", accept: ".zip,application/zip", hidden: true });
  const outcome = h("div", { class: "rows", role: "status" });
  /** @param {() => Promise<string[]>} work gives what was done, then any warnings */
  const report = async (work) => {
    fill(outcome, h("p", { class: "hint" }, "Working…"));
    const [done, ...warnings] = await work().catch((error) => ["", error.message]);
    const lines = warnings.map((warning) => h("p", { class: "warning" }, reword(warning)));
    fill(outcome, h("p", {}, done), ...lines);
  };
  const download = async () => {
    await app.outbox.flush();
    const { file, isTooLarge } = await api.packWorkspace();
    saveFile(file);
    const unsent = app.outbox.pending;
    return [
      `Downloaded ${file.name}`,
      ...(isTooLarge ? [TOO_LARGE] : []),
      ...unsent.map(({ title }) => `It lacks the last edits to “${title}”, which are not saved.`),
    ];
  };
  const bringIn = async () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    const most = app.settings.limits.bytes;
    if (file.size > most) {
      throw new Error(`${file.name} is over ${most / 2 ** 20} MB. Zip fewer sheets at a time.`);
    }
    await app.outbox.flush();
    const { sheets, rooms, themes, notices } = await api.unpackWorkspace(file);
    app.settings.themes = (await api.settings()).themes;
    await app.shelves.refresh();
    const added = [counted(sheets, "sheet"), counted(rooms, "room"), counted(themes, "theme")];
    return [`Added ${added[0]}, ${added[1]} and ${added[2]}.`, ...notices];
  };
  picker.addEventListener("change", () => picker.files?.length && report(bringIn));
  const where = await api.carrier.whereKept?.();
  dialog(
    "Workspace",
    where && h("p", {}, where),
    h(
      "p",
      {},
      "One zip holds every sheet, the store, the trash and your themes. Bring it in on another " +
        "device, or unpack it on a computer. Bringing one in replaces nothing.",
    ),
    outcome,
    picker,
    h(
      "footer",
      {},
      button("Bring one in", () => picker.click(), { icon: "upload", look: "plain" }),
      button("Download", () => report(download), { icon: "download", look: "primary" }),
    ),
  );
}
