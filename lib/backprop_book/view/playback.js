// Play, pause and step for one playhead. Playing waits for each frame, so it never runs ahead.

export class Playback {
  #request = null;

  constructor(figure, name) {
    this.figure = figure;
    this.name = name;
    this.control = figure.spec.controls[name];
    this.button = figure.root.querySelector(`[data-control="${name}"] [data-action="play"]`);
  }

  get playing() {
    return this.#request !== null;
  }

  get #index() {
    return this.control.stops.indexOf(this.figure.values[this.name]);
  }

  /** Go to a stop, and say whether there is one. */
  #go(index) {
    const stop = this.control.stops[index];
    if (stop !== undefined) this.figure.set({ [this.name]: stop });
    return stop !== undefined;
  }

  step(by) {
    this.pause();
    return this.#go(this.#index + by);
  }

  reset() {
    this.pause();
    this.#go(0);
  }

  toggle() {
    if (this.playing) this.pause();
    else this.#play();
  }

  pause() {
    cancelAnimationFrame(this.#request);
    this.#request = null;
    this.button.textContent = "Play";
    this.figure.caption.ariaLive = "polite";
  }

  #play() {
    const last = this.control.stops.length - 1;
    const interval = 1000 / this.control.speed;
    if (this.#index === last) this.#go(0);
    this.button.textContent = "Pause";
    this.figure.caption.ariaLive = "off";
    let due = performance.now() + Math.min(interval, 300);
    const tick = (now) => {
      if (now >= due && this.figure.supply.settled) {
        due = now - due < interval ? due + interval : now + interval;
        this.#go(this.#index + 1);
      }
      if (this.#index === last || !this.figure.root.isConnected) this.pause();
      else this.#request = requestAnimationFrame(tick);
    };
    this.#request = requestAnimationFrame(tick);
  }
}
