// Installing the service worker, and moving to a new version when the user says so.

import { toast } from "../static/ui/dialogs.js";

/** @import { App } from "../static/app.js" */

const NOT_KEPT = "Roomwright could not be kept for use without a connection. Reload to try again.";

/** Without a secure address there is no service worker, and the page needs its host. @param {App} app */
export async function keepOffline(app) {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  let isKept = Boolean(workers.controller);
  let isAskedFor = false;
  const reload = async () => {
    await app.outbox.flush();
    // Whatever is still unsent is on the device, or else the page asks before it goes.
    location.reload();
  };
  workers.addEventListener("controllerchange", () => {
    if (isAskedFor) reload();
    else if (isKept) toast("Roomwright has been updated.", { label: "Reload", action: reload });
    else toast("Roomwright now works here without a connection.");
    isKept = true;
  });
  const registration = await workers.register(new URL("../offline.js", import.meta.url));
  // If the offer is passed over, the new version starts once every tab has been closed.
  const offer = () => {
    const { waiting } = registration;
    if (!waiting || !isKept) return;
    const action = () => {
      isAskedFor = true;
      waiting.postMessage("take over");
    };
    toast("A new version is ready.", { label: "Use it", action });
  };
  const watch = () => {
    const { installing } = registration;
    installing?.addEventListener("statechange", () => {
      offer();
      if (installing.state === "redundant" && !isKept) toast(NOT_KEPT);
    });
  };
  registration.addEventListener("updatefound", watch);
  watch();
  offer();
}
