// Gets frames from Python. One request is out at a time, always for the newest values, so a
// fast drag builds no queue. Idle moments fetch the stops around the reader's hand, nearest first.

const FRAMES_KEPT = 96;
// Fetching ahead delays a real move by up to one frame's time, so only quick figures do it.
const QUICK_MS = 40;

export class Supply {
  #kept = new Map();
  #busy = false;
  #ahead = [];
  #serial = 0;
  #shown = 0;
  #generation = 0;
  #quick = true;
  #values;
  /** Whether the frame for the newest values is on screen, finished or stopped by the reader. */
  settled = true;

  /** `source.ask(values)` promises a frame; `source.peek(values)` may have one at once. */
  constructor(source, show) {
    this.source = source;
    this.show = show;
  }

  want(values, neighbors = []) {
    this.#values = values;
    this.#ahead = neighbors;
    this.#serial += 1;
    const frame = this.#kept.get(JSON.stringify(values)) ?? this.source.peek?.(values);
    this.settled = Boolean(frame);
    if (frame) this.#present(frame, this.#serial, true);
    this.#pump();
  }

  /** Fetch these in idle moments, without changing what is shown. */
  expect(neighbors) {
    this.#ahead = neighbors;
    this.#pump();
  }

  /** Drop every kept frame, and any on its way: the code behind them has changed. */
  forget() {
    this.#kept.clear();
    this.#generation += 1;
  }

  halt() {
    this.settled = true;
    this.#ahead = [];
    this.#serial += 1;
    this.#shown = this.#serial;
  }

  #present(frame, serial, cached) {
    this.#shown = serial;
    this.show(frame, cached);
  }

  #nextAhead() {
    if (!this.#quick || !this.source.ready) return undefined;
    this.#ahead = this.#ahead.filter((values) => !this.#kept.has(JSON.stringify(values)));
    return this.#ahead.shift();
  }

  async #pump() {
    if (this.#busy) return;
    this.#busy = true;
    try {
      for (;;) {
        const wanted = !this.settled;
        const values = wanted ? this.#values : this.#nextAhead();
        if (!values) return;
        await this.#fetch(values, wanted);
      }
    } finally {
      this.#busy = false;
    }
  }

  async #fetch(values, wanted) {
    const [serial, generation, start] = [this.#serial, this.#generation, performance.now()];
    const frame = await this.source.ask(values);
    if (generation !== this.#generation) return;
    const key = JSON.stringify(values);
    const final = (frame.progress ?? null) === null;
    this.#quick = final && performance.now() - start < QUICK_MS;
    if (final && frame.parts) {
      this.#kept.set(key, frame);
      if (this.#kept.size > FRAMES_KEPT) this.#kept.delete(this.#kept.keys().next().value);
    }
    if (this.settled) return;
    if (key === JSON.stringify(this.#values)) {
      this.settled = final;
      this.#present(frame, this.#serial, false);
    } else if (wanted && serial >= this.#shown) {
      // In mid-drag every answer is a little stale, and still newer than the picture.
      this.#present(frame, serial, false);
    }
  }
}
