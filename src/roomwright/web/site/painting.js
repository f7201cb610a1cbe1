// What the browser does in place of libraries that it cannot run: painting an SVG, and setting pages.

import { h } from "../static/ui/dom.js";

/** @param {string} svg @returns {Promise<Uint8Array>} its PNG */
export async function paint(svg) {
  const [image, canvas] = [new Image(), h("canvas")];
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  try {
    await image.decode();
    Object.assign(canvas, { width: image.naturalWidth, height: image.naturalHeight });
    const context = canvas.getContext("2d", { willReadFrequently: true });
    context?.drawImage(image, 0, 0);
    // Too large a canvas may stay transparent with no error, and every map has an opaque ground.
    const isPainted = context?.getImageData(0, 0, 1, 1).data[3];
    /** @type {Blob | null} */
    const png = isPainted ? await new Promise((done) => canvas.toBlob(done)) : null;
    if (png) return new Uint8Array(await png.arrayBuffer());
    throw new RangeError();
  } catch {
    throw new Error(
      "This device cannot paint so large a picture. Set Pixels a square lower, or take the SVG.",
    );
  } finally {
    URL.revokeObjectURL(image.src);
    // An iPhone is slow to give a canvas's memory back unless it is emptied.
    canvas.width = 0;
  }
}

/** Open the browser's printing on a web page, where it can be saved as a PDF. @param {File} page */
export async function print(page) {
  document.querySelector(".printed")?.remove();
  const sandbox = "allow-same-origin allow-modals";
  const frame = h("iframe", { class: "printed", sandbox, srcdoc: await page.text(), inert: true });
  await new Promise((loaded) => {
    frame.onload = loaded;
    document.body.append(frame);
  });
  frame.contentWindow?.print();
}
