// The page's end of the worker. Jobs run in the order given; the worker starts with the first one.
export const PHASES = {
  waiting: "Sırasını bekliyor…",
  downloading: "Python indiriliyor (yalnızca ilk seferde)…",
  starting: "Python başlatılıyor…",
};
export const INTERRUPTIONS = {
  stopped: "Durduruldu.",
  download: "Python indirilemedi. Bağlantınızı denetleyip yeniden deneyin; yine olmazsa sayfayı yenileyin.",
  unsupported: "Python başlatılamadı: tarayıcınızda WebAssembly kapalı ya da bellek yetmiyor. Defteri indirebilirsiniz.",
  crash: "Python beklenmedik biçimde kapandı. Bellek yetmemiş ya da tarayıcınız eski olabilir.",
};

export class Python {
  #files;
  #worker;
  #jobs = [];

  constructor(files) {
    this.#files = files;
  }

  /** Resolves with the outcome, or with `{ interrupted: reason }`. `onEvent(type, value)` hears of progress. */
  run(job, onEvent) {
    if (this.#jobs.length) onEvent("waiting");
    else if (this.#worker) onEvent("ready");
    else onEvent("downloading", 0);
    this.#worker ??= this.#start();
    this.#worker.postMessage(job);
    return new Promise((resolve) => this.#jobs.push({ onEvent, resolve }));
  }

  /** A static host cannot send the headers that interrupting Python takes, so the worker is thrown away. */
  stop(reason = "stopped", detail = "") {
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const job of this.#jobs.splice(0)) job.resolve({ interrupted: reason, detail });
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = (event) => this.stop(event.message ? "crash" : "download", event.message);
    worker.onmessage = ({ data: { type, value } }) => {
      if (type === "broken") this.stop(value.reason, value.detail);
      else if (type === "done") this.#jobs.shift().resolve(value);
      else this.#jobs[0]?.onEvent(type, value);
    };
    worker.postMessage(this.#files);
    return worker;
  }
}
