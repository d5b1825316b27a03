// All that each notebook widget carries. It starts the library that the kernel's widgets share, once for a page.

/** @typedef {typeof import("./notebook.js")} Started */

/** @param {WidgetModel} library @returns {Promise<Started>} */
async function start(library) {
  const address = URL.createObjectURL(new Blob([library.get("script")], { type: "text/javascript" }));
  /** @type {Started} */
  const started = await import(address);
  URL.revokeObjectURL(address);
  started.install(library.get("styles"), library.get("plotly"));
  return started;
}

export default {
  /** @param {{model: WidgetModel, el: HTMLElement, signal: AbortSignal, host: {getModel(reference: string): Promise<WidgetModel>}}} view */
  async render({ model, el, signal, host }) {
    const [library, channel] = await Promise.all(
      ["_library", "_channel"].map((name) => host.getModel(model.get(name))),
    );
    const page = /** @type {Record<symbol, Promise<Started>>} */ (/** @type {unknown} */ (globalThis));
    const key = Symbol.for(`perceptron-lab ${library.get("digest")}`);
    page[key] ??= start(library);
    (await page[key]).mount(channel, el, signal);
  },
};
