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
const DOWNLOAD_SHARE = 0.7; // of the bar. Starting Python, and then numpy and the session, each take half of the rest

/** A browser may remember an error too, as from the moment in which a build was being published.
 * @param {string} url */
async function fetchAsset(url) {
  let response = await fetch(url);
  if (!response.ok) response = await fetch(url, { cache: "reload" });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response;
}

/** The packs come compressed, since many hosts would not compress them.
 * @param {string} url @param {(bytes: number) => void} count */
async function download(url, count) {
  const { body } = await fetchAsset(url);
  const counting = new TransformStream({
    transform(chunk, next) {
      count(chunk.length);
      next.enqueue(chunk);
    },
  });
  return new Response(body?.pipeThrough(counting).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** @param {Site.Build} build @param {(share: number) => void} onProgress */
export async function loadPython({ assets, packed, pyodide }, onProgress) {
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) throw new Failure("browser");
  let arrived = 0;
  const count = (/** @type {number} */ bytes) => {
    arrived += bytes;
    onProgress((DOWNLOAD_SHARE * arrived) / packed);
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
  onProgress((1 + DOWNLOAD_SHARE) / 2);
  for (const pack of packages) python.unpackArchive(pack, "zip", { extractDir: PACKAGES });
  python.pyimport("sys").path.append(PACKAGES);
  python.pyimport("pla_lab.hosts.site.browser").prepare();
  return python;
}

/** An offline page holds plotly.js, which Python otherwise has no use for.
 * @param {any} python @param {Site.Assets} assets */
export async function supplyPlotly(python, assets) {
  const response = await fetchAsset(assets.plotly);
  python.FS.mkdirTree(`${PACKAGES}/plotly/package_data`);
  python.FS.writeFile(`${PACKAGES}/plotly/package_data/plotly.min.js`, await response.text());
}
