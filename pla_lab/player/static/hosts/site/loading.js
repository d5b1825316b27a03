// Fetches Python and starts it, in the worker.

/** An error that the page has words for. */
export class Failure extends Error {
  /** @param {Site.Failure} why @param {unknown} [cause] */
  constructor(why, cause) {
    super(why, { cause });
    this.why = why;
  }
}

const PACKS = ["wasm", "stdlib", "numpy", "lab"];
const PACKAGES = "/packages";

/** The packs come compressed, since many hosts would not compress them.
 * @param {string} url @param {(bytes: number) => void} count */
async function download(url, count) {
  const { ok, body, status } = await fetch(url);
  if (!ok || !body) throw new Error(`${url}: ${status}`);
  const counting = new TransformStream({
    transform(chunk, next) {
      count(chunk.length);
      next.enqueue(chunk);
    },
  });
  return new Response(body.pipeThrough(counting).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** @param {Site.Build} build @param {(share: number) => void} onProgress */
export async function loadPython({ assets, packed, pyodide }, onProgress) {
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) throw new Failure("browser");
  let arrived = 0;
  const count = (/** @type {number} */ bytes) => {
    arrived += bytes;
    onProgress(arrived < packed ? arrived / packed : 0); // there is no telling how long the start will take
  };
  const [{ loadPyodide }, runtime, wasm, stdlib, ...packages] = await Promise.all([
    import(assets.pyodide),
    import(assets.runtime),
    ...PACKS.map((name) => download(assets[name], count)),
  ]).catch((error) => {
    throw new Failure(error instanceof SyntaxError ? "browser" : "download", error);
  });
  if (!WebAssembly.validate(wasm)) throw new Failure("browser"); // Pyodide would wait for ever

  const urls = [wasm, stdlib].map((bytes) => URL.createObjectURL(new Blob([bytes], { type: "application/wasm" })));
  const python = await loadPyodide({
    indexURL: `${urls[0]}#`, // Pyodide appends its binary's name, which then changes nothing
    stdLibURL: urls[1],
    createPyodideModule: runtime.default,
    lockFileContents: { info: pyodide, packages: {} }, // so it knows of nothing to fetch
  });
  urls.forEach(URL.revokeObjectURL);
  for (const pack of packages) python.unpackArchive(pack, "zip", { extractDir: PACKAGES });
  python.pyimport("sys").path.append(PACKAGES);
  python.pyimport("pla_lab.hosts.site.browser").prepare();
  return python;
}

/** An offline page holds plotly.js, which Python otherwise has no use for.
 * @param {any} python @param {Site.Assets} assets */
export async function supplyPlotly(python, assets) {
  const response = await fetch(assets.plotly);
  if (!response.ok) throw new Error(`${assets.plotly}: ${response.status}`);
  python.FS.mkdirTree(`${PACKAGES}/plotly/package_data`);
  python.FS.writeFile(`${PACKAGES}/plotly/package_data/plotly.min.js`, await response.text());
}
