// What the site's page, its worker and its build share.

declare namespace Site {
  /** Addresses, each with a hash of its content in it. */
  type Assets = Record<string, string>;
  type Failure = "download" | "browser" | "crash";
  type Numbered = Wire.Request & { number: number };

  /** What `tools/site` writes into the page. */
  interface Build {
    id: string;
    assets: Assets;
    /** The bytes that Python's packs come to. */
    packed: number;
    /** The head of Pyodide's list of packages. */
    pyodide: object;
    /** By language. */
    words: Record<string, Record<string, string>>;
  }

  /** Where a visit begins. */
  interface Start {
    language: string;
    /** The site's own address. */
    site: string;
    kept?: string;
    /** What was asked for after that. */
    unanswered: Wire.Request[];
    step?: number;
    link?: string;
  }

  type ToWorker =
    | { type: "start"; build: Build; start: Start; answered: Numbered[] }
    /** The work goes on for as long as the address `permit` can be read. */
    | { type: "work"; requests: Numbered[]; permit: string };

  type FromWorker =
    | { type: "loading"; share: number }
    | { type: "working"; share: number }
    | { type: "ready" }
    | { type: "interrupted" }
    | { type: "answer"; answer: Uint8Array; kept: string }
    | { type: "failed"; why: Failure };
}
