/** What the builder writes at the top of `sw.js`. */
declare const SITE: {
  version: string;
  /** Each with its digest. A page has none: some hosts rewrite pages, so it shows its version. */
  files: Record<string, string>;
  /** Pyodide's files, whose addresses hold their version. */
  python: string[];
};

/** What the builder writes at the top of `worker.js`. */
declare const PYODIDE: { folder: string; suffix: string };
