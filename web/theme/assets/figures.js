// A figure arrives as a wide, static SVG. It gives way to its phone layout near the viewport, and to a live chart if it
// has controls, is pointed at, or has been recomputed.
import { button, element } from "./element.js";
import { loadScript } from "./scripts.js";
import { hideTip, showTip } from "./tip.js";

const phone = matchMedia("screen and (max-width: 600px)");
// The signal in which a chart with controls describes their present state.
const DESCRIPTION = "aciklama";

async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response.text();
}

async function loadVega() {
  await loadScript("vega/build/vega.min.js");
  await loadScript("vega-lite/build/vega-lite.min.js");
}

function showValues(handler, event, item, value) {
  if (value == null) return hideTip();
  const lines = typeof value === "object" ? Object.entries(value).map((pair) => pair.join(": ")) : [value];
  showTip(lines.join("\n"), { left: event.clientX + 14, top: event.clientY - 14, bottom: event.clientY + 14 });
}

function showSliderValue(slider, view) {
  const show = () => (slider.nextElementSibling.textContent = slider.value.replace(".", ",").replace("-", "−"));
  slider.nextElementSibling.setAttribute("aria-hidden", true);
  view.addSignalListener(slider.name, () => queueMicrotask(show));
  slider.addEventListener("input", show);
  show();
}

class Figure {
  #recomputed;
  #own;
  #live;
  #isPointedAt = false;
  #draws = 0;

  constructor(box) {
    this.box = box;
    this.picture = box.querySelector(".ders-picture");
    this.description = this.picture.getAttribute("aria-label");
    this.picture.addEventListener("pointerover", () => {
      if (this.#live || this.#isPointedAt) return;
      this.#isPointedAt = true;
      this.draw();
    });
  }

  /** With no chart, the figure goes back to the page's own. */
  replace(chart) {
    if (chart === this.#recomputed) return;
    this.#recomputed = chart;
    return this.draw();
  }

  async draw() {
    const turn = ++this.#draws;
    const layout = phone.matches ? "narrow" : "wide";
    const mustBeLive = this.#recomputed || "controls" in this.box.dataset;
    const canvas = element("div", { class: "ders-screen", "data-layout": layout });
    let live;
    try {
      if (mustBeLive || this.#isPointedAt) live = await this.#drawLive(canvas, layout);
      else if (this.box.dataset[layout]) canvas.innerHTML = await download(this.box.dataset[layout]);
    } catch {
      this.#isPointedAt = false;
      if (turn === this.#draws && mustBeLive) this.#show(undefined, undefined, this.#retry());
      return;
    }
    if (turn === this.#draws) this.#show(canvas.firstChild && canvas, live, live?.controls);
    else live?.view.finalize();
  }

  #show(canvas, live, above) {
    this.#live?.view.finalize();
    this.#live = live;
    for (const old of this.box.querySelectorAll(".ders-screen, .ders-controls")) old.remove();
    if (canvas) this.picture.append(canvas);
    if (above?.firstChild) this.picture.before(above);
    this.picture.setAttribute("aria-label", live?.describe() ?? this.description);
    this.box.toggleAttribute("data-recomputed", Boolean(live && this.#recomputed));
  }

  #retry() {
    const subject = this.#recomputed ? "Yeni şekil çizilemedi; aşağıdaki, dersin özgün şeklidir." : "Şeklin denetimleri indirilemedi.";
    const message = element("span", { role: "status" }, subject);
    return element("div", { class: "ders-controls" }, message, button("Yeniden dene", () => this.draw()));
  }

  async #drawLive(canvas, layout) {
    const own = async () => (this.#own ??= JSON.parse(await download(this.box.dataset.chart)));
    const [chart] = await Promise.all([this.#recomputed ?? own(), loadVega()]);
    const spec = structuredClone({ ...chart[layout], datasets: chart.datasets });
    const controls = element("div", { class: "ders-controls" });
    const options = { renderer: "svg", container: canvas, bind: controls, hover: true, tooltip: showValues };
    const view = await new vega.View(vega.parse(vegaLite.compile(spec).spec), options).runAsync();
    // Turning the phone changes the layout, not what the reader chose.
    if (this.#live?.chart === chart) {
      for (const { name } of spec.params.filter((param) => param.bind)) view.signal(name, this.#live.view.signal(name));
      await view.runAsync();
    }
    // The description stands for the picture; Vega's own labels are English.
    canvas.querySelector("svg").setAttribute("aria-hidden", true);
    for (const name of ["aria-roledescription", "aria-label", "role"]) canvas.removeAttribute(name);
    for (const slider of controls.querySelectorAll("[type=range]")) showSliderValue(slider, view);
    const follows = spec.params?.some(({ name }) => name === DESCRIPTION);
    if (follows) view.addSignalListener(DESCRIPTION, (_, text) => this.picture.setAttribute("aria-label", text));
    return { chart, view, controls, describe: () => (follows ? view.signal(DESCRIPTION) : chart.description) };
  }
}

const figures = new WeakMap();

/** The figure in this element, which holds a `.ders-picture`. */
export function figureIn(box) {
  if (!figures.has(box)) figures.set(box, new Figure(box));
  return figures.get(box);
}

const nearby = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      nearby.unobserve(target);
      figureIn(target).draw();
    }
  },
  { rootMargin: "400px" },
);

function watch() {
  for (const box of document.querySelectorAll(".ders-figure:has(.ders-picture)")) nearby.observe(figureIn(box).box);
}
watch();
phone.addEventListener("change", watch);
