// Runs compile_for_pyodide.py on a folder: node tools/compile_for_pyodide.mjs FOLDER

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

// With a fixed hash seed, equal sources give equal files, and so no needless update.
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
python.mountNodeFS("/build", process.argv[2]);
python.runPython(readFileSync(new URL("compile_for_pyodide.py", import.meta.url), "utf8"));
