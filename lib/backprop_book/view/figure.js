// One figure, in either host. It shows frames and reports input; Python does all the rest.
// It fires "change" when its values change and "frame" when it shows a frame.

import { button, copyText, element } from "./dom.js";
import { bindInputs, showOffer, showProblems, writeInput } from "./inputs.js";
import { Playback } from "./playback.js";
import { bindPointer } from "./pointer.js";
import { Supply } from "./supply.js";

const PATIENCE_MS = 350;
const STOPS_AHEAD = 32;

export class Figure extends EventTarget {
  #markup = [];
  #messages = new Map();
  #patience;

  /** `source` has ask(values), upload(name, bytes), ready, and waiting(): words for a slow frame. */
  constructor(root, source) {
    super();
    this.root = root;
    this.source = source;
    this.spec = JSON.parse(root.querySelector(".bb-spec").textContent);
    this.values = this.spec.values;
    this.parts = root.querySelector(".bb-parts");
    this.caption = root.querySelector("figcaption");
    this.supply = new Supply(source, (frame, cached) => this.#show(frame, cached));
    this.playbacks = Object.keys(this.values)
      .filter((name) => this.spec.controls[name].kind === "playhead")
      .map((name) => new Playback(this, name));
    bindInputs(this);
    bindPointer(this);
    root.addEventListener("click", ({ target }) => this.#click(target));
    this.#holdHeight();
    this.#annotate(this.spec.first);
    if ((this.spec.first.progress ?? null) !== null) queueMicrotask(() => this.refresh());
  }

  set(changes) {
    const differs = (name) => JSON.stringify(changes[name]) !== JSON.stringify(this.values[name]);
    const names = Object.keys(changes).filter(differs);
    if (!names.length) return;
    const before = this.values;
    this.values = { ...before, ...changes };
    for (const name of names) writeInput(this, name);
    const { stops, kind } = this.spec.controls[names[0]];
    if (!stops && kind !== "sketch" && kind !== "text") this.root.style.minHeight = "";
    this.refresh(
      stops && names.length === 1
        ? this.#neighbors(names[0], Math.sign(this.values[names[0]] - before[names[0]]))
        : [],
    );
    this.dispatchEvent(new CustomEvent("change", { detail: names }));
  }

  refresh(neighbors) {
    this.supply.want(this.values, neighbors);
    this.root.ariaBusy = !this.supply.settled;
    if (!this.supply.settled) this.#patience ??= setTimeout(() => this.explainWait(), PATIENCE_MS);
  }

  explainWait() {
    if (!this.supply.settled) this.say("work", ...this.source.waiting());
  }

  pause() {
    for (const playback of this.playbacks) playback.pause();
  }

  /** Show a message under the figure, or with no words remove the one on that `topic`. */
  say(topic, words, ...extras) {
    if (!words) {
      this.#messages.get(topic)?.remove();
      this.#messages.delete(topic);
      return;
    }
    if (!this.#messages.has(topic)) {
      this.#messages.set(topic, element("div", { role: "status" }));
      this.root.querySelector(".bb-status").append(this.#messages.get(topic));
    }
    const message = this.#messages.get(topic);
    // A button that is replaced between press and release never gets its click.
    if (
      message.firstChild?.textContent === words &&
      message.children.length === extras.length + 1
    ) {
      const bar = extras.find((extra) => extra.tagName === "PROGRESS");
      if (bar) message.querySelector("progress").replaceWith(bar);
    } else message.replaceChildren(element("span", {}, words), ...extras);
  }

  /** The reader's hand has reached this slider, so get its moves ready. */
  approach(name) {
    if (this.spec.controls[name]?.stops) this.supply.expect(this.#neighbors(name, 1));
  }

  /** The values at this slider's nearest stops. Playing goes one way, so it needs only the next few. */
  #neighbors(name, heading) {
    const { stops } = this.spec.controls[name];
    const index = stops.indexOf(this.values[name]);
    const playing = this.playbacks.some((playback) => playback.playing);
    return Array.from({ length: STOPS_AHEAD }, (_, gap) => (gap + 1) * heading)
      .flatMap((offset) => (playing ? [offset] : [offset, -offset]))
      .filter((offset) => stops[index + offset] !== undefined)
      .slice(0, playing ? 2 : STOPS_AHEAD)
      .map((offset) => ({ ...this.values, [name]: stops[index + offset] }));
  }

  #show(frame, cached) {
    clearTimeout(this.#patience);
    this.#patience = undefined;
    if (frame.parts) {
      this.#showParts(frame.parts);
      this.root.querySelector(".bb-readouts").innerHTML = frame.readouts;
      if (this.caption.textContent !== frame.caption) this.caption.textContent = frame.caption;
      this.root.dataset.cached = cached;
      this.root.dataset.frame = Number(this.root.dataset.frame) + 1;
    } else this.pause();
    this.#annotate(frame);
    this.dispatchEvent(new Event("frame"));
  }

  #showParts(parts) {
    const template = element("template");
    parts.forEach((markup, index) => {
      if (markup === this.#markup[index]) return;
      template.innerHTML = markup;
      const [fresh] = template.content.children;
      const old = this.parts.children[index];
      if (!old) this.parts.append(fresh);
      else {
        // The outer element stays, so that it keeps the keyboard's focus and a drag's grip.
        old.className = fresh.className;
        old.style.cssText = fresh.style.cssText;
        old.replaceChildren(...fresh.childNodes);
      }
    });
    while (this.parts.children.length > parts.length) this.parts.lastChild.remove();
    this.#markup = parts;
  }

  #annotate({ offers = {}, problems = {}, error = "", progress = null }) {
    for (const [name, offer] of Object.entries(offers)) showOffer(this, name, offer);
    showProblems(this, problems);
    // A host's own sliders have no place beside them for a message.
    const homeless = Object.keys(problems).filter(
      (name) => !this.root.querySelector(`[data-control="${name}"]`),
    );
    this.root.querySelector(".bb-error").textContent = error || (problems[homeless[0]] ?? "");
    this.root.ariaBusy = !this.supply.settled;
    if (progress === null) this.say("work", null);
    else {
      const bar = element("progress", { value: progress, ariaLabel: "Work done" });
      this.say(
        "work",
        "Working…",
        bar,
        button("Stop", () => this.#halt()),
      );
    }
  }

  #halt() {
    this.pause();
    this.supply.halt();
    this.root.ariaBusy = false;
    this.say(
      "work",
      "Stopped partway. The picture shows how far it got.",
      button("Continue", () => this.refresh()),
    );
  }

  #click(target) {
    if ("copy" in target.dataset) copyText(target.previousElementSibling, target);
    const name = target.closest("[data-control]")?.dataset.control;
    const playback = this.playbacks.find((one) => one.name === name);
    const actions = {
      play: () => playback.toggle(),
      back: () => playback.step(-1),
      next: () => playback.step(1),
      reset: () => playback.reset(),
      undo: () => this.set({ [name]: this.values[name].slice(0, -1) }),
      clear: () => this.set({ [name]: [] }),
    };
    actions[target.dataset.action]?.();
  }

  /** Let the figure grow but not shrink, so that a changing caption does not shake the page. */
  #holdHeight() {
    let width;
    new ResizeObserver(([{ borderBoxSize }]) => {
      const [{ inlineSize, blockSize }] = borderBoxSize;
      const height = width === undefined || width === inlineSize ? `${blockSize}px` : "";
      width = inlineSize;
      requestAnimationFrame(() => Object.assign(this.root.style, { minHeight: height }));
    }).observe(this.root);
  }
}
