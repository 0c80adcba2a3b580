// Python, off the page's thread. The first message names its files; each later one is a block to run.
const BRIDGE = `
import json
from coursekit.outputs.runner.session import Cell, Session

session = Session(tell)

def run(job):
    job = json.loads(job)
    return json.dumps(session.run([Cell(*cell) for cell in job["cells"]], job["documented"]))

run
`;

const tell = (type, value) => postMessage({ type, value });

async function download(url, onBytes) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, next) {
      onBytes(chunk.length);
      next.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

async function downloadAll(sizes, root) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let received = 0;
  const count = (bytes) => tell("downloading", (received += bytes) / total);
  const files = Object.entries(sizes).map(async ([path, size]) => {
    const content = await download(root + path, count);
    // A Wi-Fi login page also comes with status 200.
    if (content.byteLength !== size) throw new Error(`${path}: ${content.byteLength} bytes, not ${size}`);
    return [root + path, content];
  });
  return new Map(await Promise.all(files));
}

async function start({ root, pyodide: folder, archives, sizes }) {
  const indexURL = root + folder;
  const needed = [downloadAll(sizes, root), import(`${indexURL}pyodide.mjs`), import(`${indexURL}pyodide.asm.mjs`)];
  const [files, { loadPyodide }] = await Promise.all(needed).catch((cause) => {
    throw Object.assign(cause, { reason: "download" });
  });
  tell("starting");
  // Pyodide reports no progress and hangs on a failed download, so it is served from what is already here.
  self.fetch = async (url) => new Response(files.get(String(url)), { headers: { "Content-Type": "application/wasm" } });
  const pyodide = await loadPyodide({ indexURL, stdin: () => null });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const path of archives) pyodide.unpackArchive(files.get(root + path), "zip", { extractDir });
  files.clear();
  return pyodide.runPython(BRIDGE, { globals: pyodide.toPy({ tell }) });
}

let ready;
onmessage = async ({ data }) => {
  if (!ready) return void (ready = start(data));
  try {
    tell("done", JSON.parse((await ready)(JSON.stringify(data))));
  } catch (error) {
    tell("broken", { reason: error.reason ?? "crash", detail: String(error) });
  }
};
