// Links that regrow a floor: making one, and following one.

import * as api from "../api.js";
import { dialog, tell } from "../ui/dialogs.js";
import { button, field, fill, h } from "../ui/dom.js";

/** @import { App } from "../app.js" */
/** @import { Draft } from "../outbox.js" */

const START = "#/floor/";
// A messenger may have encoded the slashes, or cut the link off just after its first word.
const AS_RECEIVED = /^#(\/|%(25)*2F)floor(\/|%(25)*2F|$)/i;

/** Whether the address is a link to a floor. */
export const isLink = () => AS_RECEIVED.test(location.hash);

/** @param {App} app @param {Draft} draft */
export async function openShare(app, draft) {
  await app.outbox.deliver(draft);
  const { link, difference } = await api.linkTo(draft.file);
  // Without the query, in which a server's address carries its secret.
  const url = location.origin + location.pathname + START + link;
  const text = h("textarea", { readonly: true, rows: 4, onfocus: () => text.select() }, url);
  const outcome = h("p", { class: "hint", role: "status" });
  const copy = async () => {
    text.select();
    try {
      await navigator.clipboard.writeText(url);
      fill(outcome, "Copied.");
    } catch {
      fill(outcome, "This browser lets only you copy it. It is selected.");
    }
  };
  const send = () => navigator.share({ title: draft.wholeTitle, url }).catch(() => {});
  dialog(
    "Share",
    difference
      ? h(
          "p",
          { class: "warning" },
          `This link grows a different floor. ${difference} `,
          "To share this very floor, download its sheet.",
        )
      : h("p", {}, "Whoever opens this link grows this very floor, secrets and all."),
    !api.carrier.whereKept &&
      h("p", { class: "hint" }, "It works only for those who can open this server."),
    field("Link", text),
    outcome,
    h(
      "footer",
      {},
      "share" in navigator && button("Send", send, { icon: "upload", look: "plain" }),
      button("Copy", copy, { icon: "copy", look: "primary" }),
    ),
  );
}

/** Grow the floor of the link in the address, and show it. @param {App} app */
export async function followLink(app) {
  const { hash } = location;
  // The shelf, so that there is something to see while it grows.
  app.editor.hide();
  const following = api.followLink(hash.replace(AS_RECEIVED, ""));
  app.shelves.show("sheets");
  try {
    const { pages, difference } = await following;
    if (location.hash !== hash) return;
    await app.open(pages[0].file, { replace: true });
    if (difference) tell("This is not the floor that was shared", difference);
  } catch (error) {
    // The address stays, so that reloading tries again.
    tell("The link cannot be followed", /** @type {Error} */ (error).message);
  }
}
