// Runs packing.py in Pyodide, with three of the computer's folders in its sight.
import { loadPyodide } from "pyodide";

const [source, wheels, target] = process.argv.slice(2);
// A fixed seed orders sets alike in every build, so an unchanged file is not fetched again.
// Without columns for tracebacks, bytecode is a good deal smaller.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
for (const [name, folder] of Object.entries({ source, wheels, target })) {
  pyodide.mountNodeFS(`/${name}`, folder);
}
try {
  pyodide.runPython(
    "import sys; sys.dont_write_bytecode = True; sys.path += ['/source', '/wheels']",
  );
  pyodide.pyimport("pocket.building.packing").pack();
} catch (error) {
  // Node would print the whole of Pyodide's one line of source.
  console.error(error.message);
  process.exitCode = 1;
}
