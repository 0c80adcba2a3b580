// The third-party scripts that are fetched only when something needs them.
const loading = new Map();

/** A failed download is forgotten, so that the next call tries again. */
export function loadScript(path) {
  if (!loading.has(path)) {
    const script = Object.assign(document.createElement("script"), { src: new URL(`vendor/${path}`, import.meta.url) });
    const loaded = new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror })));
    loading.set(path, loaded);
    loaded.catch(() => loading.delete(path));
  }
  return loading.get(path);
}
