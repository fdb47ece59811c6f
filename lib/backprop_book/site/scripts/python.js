// The page's handle on its Python worker. It fires "state" as that moves between
// "off", "starting", "ready" and "failed", and as the download advances.

import { button, element } from "../../view/dom.js";
import { appUrl, edition, siteUrl } from "./edition.js";
import { preference, setPreference } from "./preferences.js";

const FETCHED = "backprop-book.python";

class Python extends EventTarget {
  state = "off";
  #progress = 0;
  #failure = "";
  #worker;
  #jobs = new Map();
  #uploads = new Map();
  #count = 0;

  start() {
    if (this.state === "starting" || this.state === "ready") return;
    this.#progress = 0;
    this.#enter("starting");
    this.#worker = new Worker(appUrl("worker.js"), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = () => this.#receive({ failed: "its files could not be fetched" });
    // Only a page that takes the reader's file pays for the spreadsheet libraries.
    const archives = [
      "numpy.pack",
      ...(document.querySelector(".bb-upload") ? ["tables.pack"] : []),
    ];
    const large = [...archives, "stdlib.pack", "pyodide.asm.wasm"];
    const request = {
      folder: siteUrl(edition.python),
      archives: [
        ...archives.map((name) => siteUrl(`${edition.python}/${name}`)),
        appUrl("library.pack"),
      ],
      bytes: large.reduce((sum, name) => sum + edition.sizes[name], 0),
    };
    this.#worker.postMessage({ kind: "start", request });
  }

  /** Start now if an earlier visit left Python in the cache, where it competes with nothing. */
  startIfFetched() {
    if (preference(FETCHED) === edition.python) this.start();
  }

  /** Promises the result. `risky` marks a request that runs the reader's code and can be stopped. */
  call(kind, request, { risky = false, onOutput } = {}) {
    return new Promise((resolve) => {
      this.#count += 1;
      const message = { id: this.#count, kind, request };
      this.#jobs.set(message.id, { message, resolve, risky, onOutput });
      if (this.state === "ready") this.#worker.postMessage(message);
      else if (this.state === "off") this.start();
    });
  }

  get runningReadersCode() {
    return [...this.#jobs.values()].some((job) => job.risky);
  }

  upload(figure, name, bytes) {
    const message = { kind: "upload", request: { figure, name, bytes } };
    this.#uploads.set(figure, message);
    if (this.state === "ready") this.#worker.postMessage(message);
  }

  /** End the reader's code. Without special HTTP headers, only a new worker can do that. */
  stop() {
    for (const [id, job] of this.#jobs) if (job.risky) this.#finish(id, { stopped: true });
    if (this.state !== "ready") return;
    this.#discardWorker();
    this.state = "off";
    this.start();
  }

  /** Words and elements that say why Python is not answering yet. */
  excuse() {
    if (this.state === "failed") {
      const words = `Python could not start (${this.#failure}). Check the connection; if that is fine, reload the page.`;
      return [words, button("Retry", () => this.start())];
    }
    const bar = element("progress", { value: this.#progress * 0.9, ariaLabel: "Starting Python" });
    return ["Starting Python…", bar];
  }

  #discardWorker() {
    this.#worker.onmessage = null;
    this.#worker.terminate();
  }

  #enter(state) {
    this.state = state;
    this.dispatchEvent(new Event("state"));
  }

  #finish(id, result) {
    this.#jobs.get(id)?.resolve(result);
    this.#jobs.delete(id);
  }

  #receive({ id, result, output, progress, ready, failed }) {
    if (result) this.#finish(id, JSON.parse(result));
    else if (output) this.#jobs.get(id)?.onOutput(output);
    else if (progress) {
      this.#progress = progress;
      this.#enter(this.state);
    } else if (ready) {
      for (const message of this.#uploads.values()) this.#worker.postMessage(message);
      for (const { message } of this.#jobs.values()) this.#worker.postMessage(message);
      this.#enter("ready");
      setPreference(FETCHED, edition.python);
    } else {
      this.#discardWorker();
      this.#failure = failed;
      const advice = /stack|recursion/.test(failed)
        ? " Look for code that calls itself without end."
        : "";
      this.#finish(id, { error: `Python crashed (${failed}) and is starting again.${advice}` });
      this.#enter(id ? "off" : "failed");
      if (id) this.start();
    }
  }
}

export const python = new Python();
