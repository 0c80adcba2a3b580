// Python, off the page's thread. The first message names its files; each later one is a job.
const BRIDGE = `
import pickle
from coursekit.outputs.runner.live import LivePage

LivePage(pickle.loads(bundle.to_bytes()), tell).answer
`;

const tell = (type, value) => postMessage({ type, value });
const because = (reason) => (cause) => Promise.reject(Object.assign(new Error(cause), { reason }));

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

/** Pyodide only logs a WebAssembly that will not start, and then waits for ever. */
function failureToInstantiate() {
  return new Promise((_, reject) => {
    const instantiate = WebAssembly.instantiateStreaming.bind(WebAssembly);
    WebAssembly.instantiateStreaming = async (...input) => {
      try {
        return await instantiate(...input);
      } catch (error) {
        reject(error);
        throw error;
      }
    };
  });
}

async function start({ root, pyodide: folder, archives, sizes, bundle }) {
  if (!self.WebAssembly) return because("unsupported")("no WebAssembly");
  const indexURL = root + folder;
  const data = downloadAll({ ...sizes, [bundle.path]: bundle.size }, root);
  const needed = [data, import(`${indexURL}pyodide.mjs`), import(`${indexURL}pyodide.asm.mjs`)];
  const [files, { loadPyodide }] = await Promise.all(needed).catch(because("download"));
  tell("starting");
  // Pyodide reports no progress and hangs on a failed download, so it is served from what is already here.
  self.fetch = async (url) => new Response(files.get(String(url)), { headers: { "Content-Type": "application/wasm" } });
  const starting = [failureToInstantiate(), loadPyodide({ indexURL, stdin: () => null })];
  const pyodide = await Promise.race(starting).catch(because("unsupported"));
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const path of archives) pyodide.unpackArchive(files.get(root + path), "zip", { extractDir });
  const globals = pyodide.toPy({ tell });
  globals.set("bundle", files.get(root + bundle.path));
  files.clear();
  const answer = pyodide.runPython(BRIDGE, { globals });
  tell("ready");
  return answer;
}

/** A page's recomputation gives way to the next job, which a reader is waiting for. */
async function work(job, turn) {
  const answers = (await ready)(JSON.stringify(job));
  let result = { superseded: turn < jobs };
  if (job.page) {
    for (let step; !result.superseded && !(step = answers.next()).done; result.superseded = turn < jobs) {
      tell("changes", JSON.parse(step.value));
      await nextMessage();
    }
  } else result = JSON.parse(answers.next().value);
  answers.return();
  answers.destroy();
  tell("done", result);
}

/** Lets waiting messages in. A timer would be slowed down in a background tab. */
function nextMessage() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

let ready;
let queue = Promise.resolve();
let jobs = 0;
onmessage = ({ data }) => {
  if (!ready) return void (ready = start(data));
  const turn = ++jobs;
  const broken = (error) => tell("broken", { reason: error.reason ?? "crash", detail: String(error) });
  queue = queue.then(() => work(data, turn)).catch(broken);
};
