// The web worker that holds Python. It answers one request at a time, in order.

const WASM = "application/wasm";
let service;

/** Inflate packs and report progress, also for the files that Pyodide fetches for itself. */
function watchDownloads(total) {
  const plainFetch = fetch;
  let received = 0;
  let reported = 0;
  const count = async (reader) => {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      received += chunk.value.length;
      if (received - reported < total / 50) continue;
      reported = received;
      postMessage({ progress: Math.min(received / total, 1) });
    }
  };
  // Pyodide waits forever for a file that fails to arrive or compile, so any failure is reported here.
  const fail = (error) => postMessage({ failed: error.message });
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (...parts) => {
    const instance = instantiateStreaming(...parts);
    instance.catch(() => fail(new Error("its WebAssembly was damaged or refused")));
    return instance;
  };
  globalThis.fetch = async (...request) => {
    try {
      const response = await plainFetch(...request);
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      count(response.clone().body.getReader()).catch(fail);
      // A browser refuses WebAssembly under any other type, and some hosts do not know this one.
      // A correct response is left alone, so that the browser can reuse the code it compiled.
      if (response.url.endsWith(".wasm") && response.headers.get("Content-Type") !== WASM)
        return new Response(response.body, { headers: { "Content-Type": WASM } });
      if (!response.url.endsWith(".pack")) return response;
      return new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
    } catch (error) {
      fail(error);
      throw error;
    }
  };
  return () => Object.assign(globalThis, { fetch: plainFetch });
}

async function start({ folder, archives, bytes }) {
  const stopWatching = watchDownloads(bytes);
  const loading = import(`${folder}/pyodide.mjs`).then(({ loadPyodide }) =>
    loadPyodide({ indexURL: `${folder}/`, stdLibURL: `${folder}/stdlib.pack` }),
  );
  const downloads = archives.map(async (url) => (await fetch(url)).arrayBuffer());
  const [pyodide, ...contents] = await Promise.all([loading, ...downloads]);
  stopWatching();
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const content of contents) pyodide.unpackArchive(content, "zip", { extractDir });
  service = pyodide.pyimport("backprop_book.live.service");
  service.start();
}

addEventListener("message", async ({ data: { id, kind, request } }) => {
  try {
    if (kind === "start") {
      await start(request);
      postMessage({ ready: true });
    } else if (kind === "upload") {
      service.upload(request.figure, request.name, request.bytes);
    } else {
      const write = (output) => output && postMessage({ id, output });
      const result = service.handle(kind, JSON.stringify(request), write);
      postMessage({ id, result });
    }
  } catch (error) {
    postMessage({ id, failed: error.message.trim().split("\n").at(-1) });
  }
});
