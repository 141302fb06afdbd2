// Python in WebAssembly, which sees the current folder, and imports from the folder of packages:
// node in_pyodide.mjs FOLDER_WITH_NODE_MODULES FOLDER_OF_PACKAGES -c SCRIPT [ARGUMENTS]
import { createRequire } from "node:module";
import { resolve } from "node:path";

const [installed, packages, flag, script, ...rest] = process.argv.slice(2);
const { loadPyodide } = createRequire(resolve(installed, "index.js"))("pyodide");
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/packages", resolve(packages));
pyodide.mountNodeFS("/here", resolve("."));
pyodide.globals.set("script", script);
pyodide.globals.set("arguments", pyodide.toPy([flag, ...rest]));
process.exitCode = pyodide.runPython(`
import os, sys

sys.dont_write_bytecode = True
sys.argv = arguments
sys.path[:0] = ["/here", "/packages"]
os.chdir("/here")
status = 0
try:
    exec(script, {"__name__": "__main__"})
except SystemExit as ending:
    status = int(ending.code or 0)
status
`);
