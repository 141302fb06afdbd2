// Runs scene.py in WebAssembly: node in_pyodide.mjs FOLDER_WITH_NODE_MODULES FOLDER_WITH_ABUT
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

const [installed, sources] = process.argv.slice(2);
const { loadPyodide } = createRequire(resolve(installed, "index.js"))("pyodide");
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/sources", resolve(sources));
pyodide.mountNodeFS("/scene", fileURLToPath(new URL(".", import.meta.url)));
pyodide.runPython(`
import runpy, sys

sys.dont_write_bytecode = True
sys.path.insert(0, "/sources")
print(sys.platform)
runpy.run_path("/scene/scene.py", run_name="__main__")
`);
