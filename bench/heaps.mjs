// Two binary heaps for the JavaScript baseline: the usual one, and a tuned one.

/** An object for each event. */
export class ObjectHeap {
  entries = [];

  get size() {
    return this.entries.length;
  }

  get firstAt() {
    return this.entries[0].at;
  }

  get firstEvent() {
    return this.entries[0].event;
  }

  push(at, event) {
    const { entries } = this;
    const entry = { at, event };
    let index = entries.push(entry) - 1;
    while (index > 0 && entries[(index - 1) >> 1].at > at) {
      entries[index] = entries[(index - 1) >> 1];
      index = (index - 1) >> 1;
    }
    entries[index] = entry;
  }

  dropFirst() {
    const { entries } = this;
    const last = entries.pop();
    const size = entries.length;
    let index = 0;
    for (let child = 1; child < size; child = 2 * index + 1) {
      if (child + 1 < size && entries[child + 1].at < entries[child].at) child++;
      if (last.at <= entries[child].at) break;
      entries[index] = entries[child];
      index = child;
    }
    if (size > 0) entries[index] = last;
  }
}

/** Times and events sit in typed arrays, so that nothing is allocated or boxed. */
export class TypedHeap {
  size = 0;

  constructor(capacity) {
    this.times = new Float64Array(capacity);
    this.events = new Int32Array(capacity);
  }

  get firstAt() {
    return this.times[0];
  }

  get firstEvent() {
    return this.events[0];
  }

  push(at, event) {
    const { times, events } = this;
    let index = this.size++;
    while (index > 0) {
      const parent = (index - 1) >> 1;
      if (times[parent] <= at) break;
      times[index] = times[parent];
      events[index] = events[parent];
      index = parent;
    }
    times[index] = at;
    events[index] = event;
  }

  dropFirst() {
    const { times, events } = this;
    const size = --this.size;
    const at = times[size];
    let index = 0;
    for (let child = 1; child < size; child = 2 * index + 1) {
      if (child + 1 < size && times[child + 1] < times[child]) child++;
      if (at <= times[child]) break;
      times[index] = times[child];
      events[index] = events[child];
      index = child;
    }
    times[index] = at;
    events[index] = events[size];
  }
}
