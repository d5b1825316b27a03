// node in_pyodide.js PYODIDE WORK SCRIPT: runs a Python script in that Pyodide, with the folder WORK at /work.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [pyodide, work, script] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodide}/pyodide.mjs`).href);
// With a fixed seed for hashes, the same source compiles to the same bytes.
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" } });
python.mountNodeFS("/work", work);
try {
  python.runPython(readFileSync(script, "utf-8"));
} catch (error) {
  console.error(error.message); // Node would print a megabyte of Pyodide's source with it
  process.exitCode = 1;
}
