// The notebook's side of a figure: it joins the shared view to ipywidgets' sliders and the kernel.

import { Figure } from "../view/figure.js";
import { followLink, isSettingsLink, readLink } from "../view/links.js";

const PIECE_BYTES = 4_000_000;
const QUIET_MS = 250;

function kernelSource(model) {
  const pending = new Map();
  model.on("msg:custom", ({ id, frame }) => {
    pending.get(id)?.(frame);
    pending.delete(id);
  });
  return {
    ready: true,
    waiting: () => ["Waiting for the kernel. If it was restarted, run this cell again."],
    ask: (values) =>
      new Promise((resolve) => {
        // Every open view of this figure hears every answer.
        const id = Math.random();
        pending.set(id, resolve);
        model.send({ id, values });
      }),
    upload(name, bytes) {
      for (let start = 0; start === 0 || start < bytes.byteLength; start += PIECE_BYTES) {
        const end = start + PIECE_BYTES;
        const piece = { name, first: start === 0, last: end >= bytes.byteLength };
        model.send({ piece }, undefined, [bytes.slice(start, end)]);
      }
    },
  };
}

/** Listen to each slider here in the browser, so that a kept frame needs no trip to the kernel. */
async function joinSliders(figure, model, signal) {
  for (const [name, id] of Object.entries(model.get("slider_ids"))) {
    const slider = await model.widget_manager.get_model(id);
    const { stops } = figure.spec.controls[name];
    const follow = () => figure.set({ [name]: stops[slider.get("index")] });
    slider.on("change:index", follow);
    signal.addEventListener("abort", () => slider.off("change:index", follow));
    figure.addEventListener("change", () => {
      const index = stops.indexOf(figure.values[name]);
      if (index === slider.get("index")) return;
      slider.set("index", index);
      slider.save_changes();
    });
    follow();
  }
}

/** Tell the figure when the reader's hand or the keyboard's focus reaches one of its sliders. */
function watchApproach(figure, names, signal) {
  const approach = ({ target }) => {
    const slider = target.closest?.(".bb-sliders > *");
    if (slider?.closest(".bb-widget").contains(figure.root))
      figure.approach(names[[...slider.parentNode.children].indexOf(slider)]);
  };
  for (const type of ["pointerover", "focusin"])
    document.addEventListener(type, approach, { signal });
}

/** Keep the other controls' values in the kernel, as ipywidgets does the sliders'. */
function joinSettings(figure, model) {
  const names = Object.keys(figure.values).filter((name) => !figure.spec.controls[name].stops);
  const follow = () => figure.set(model.get("settings"));
  let timer;
  figure.addEventListener("change", ({ detail }) => {
    if (!detail.some((name) => names.includes(name))) return;
    // Waiting keeps this message out of the way of the frames.
    clearTimeout(timer);
    timer = setTimeout(() => {
      model.set("settings", Object.fromEntries(names.map((name) => [name, figure.values[name]])));
      model.save_changes();
    }, QUIET_MS);
  });
  model.on("change:settings", follow);
  follow();
}

/** Make the prose's links ("try a rate of 3") work in the notebook that holds this figure. */
function joinLinks(figure, signal) {
  const onClick = (event) => {
    const link = event.target.closest?.("a[href^='#']");
    const hash = link?.getAttribute("href");
    if (!link || !isSettingsLink(hash) || !link.closest(".jp-Notebook")?.contains(figure.root))
      return;
    const pairs = readLink(hash)?.get(figure.spec.name);
    if (!pairs) return;
    event.preventDefault();
    event.stopPropagation();
    followLink(figure, pairs);
    figure.root.closest(".jp-OutputArea")?.scrollIntoView({ block: "nearest" });
  };
  document.addEventListener("click", onClick, { capture: true, signal });
}

async function render({ model, el, signal }) {
  el.innerHTML = model.get("markup");
  // Keys pressed on the figure's controls are not notebook shortcuts.
  el.dataset.lmSuppressShortcuts = "true";
  const figure = new Figure(el.firstChild, kernelSource(model));
  figure.root.dataset.state = "live";
  model.on("change:generation", () => figure.supply.forget());
  joinSettings(figure, model);
  joinLinks(figure, signal);
  watchApproach(figure, Object.keys(model.get("slider_ids")), signal);
  await joinSliders(figure, model, signal);
}

export default { render };
