// The herd model's default burst in plain JavaScript, as one would write any discrete-event
// simulation: a binary heap of events, a ring for the queue, typed arrays for the clients. It
// shares no code with the engine, so their agreement also checks the model.

const SPREAD_MS = 50;
const SERVICE_MS = 25;
const TIMEOUT_MS = 1000;
const BASE_MS = 300;
const ATTEMPTS = 5;
const BIN_MS = 100;

const SEND = 0;
const ARRIVE = 1;
const FINISH = 2;
const HEAR_SERVED = 3;
const HEAR_REFUSED = 4;
const TIME_OUT = 5;

/** Marsaglia's xorshift: three shifts a draw. */
function generator(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b9) | 1;
  return (low, high) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return low + ((state >>> 0) / 2 ** 32) * (high - low);
  };
}

export function simulate({ clients, workers, queue: places, seed }, Heap) {
  const uniform = generator(seed);
  const leg = () => uniform(15, 25);
  const agenda = new Heap(clients * (ATTEMPTS + 1));
  const schedule = (at, kind, client, attempt) =>
    agenda.push(at, (client << 6) | (attempt << 3) | kind);
  // The attempt that each client is on. Events about any other are stale.
  const current = new Uint8Array(clients);
  const queue = new Int32Array(places);
  const retries = [];
  const summary = { served: 0, gaveUp: 0, requests: 0, retryPeak: 0 };
  let head = 0;
  let queued = 0;
  let idle = workers;

  const work = (now, event) =>
    agenda.push(now + SERVICE_MS * uniform(0.8, 1.2), (event & ~7) | FINISH);

  for (let client = 0; client < clients; client++) schedule(uniform(0, SPREAD_MS), SEND, client, 0);

  while (agenda.size > 0) {
    const at = agenda.firstAt;
    const event = agenda.firstEvent;
    agenda.dropFirst();
    const client = event >> 6;
    const attempt = (event >> 3) & 7;
    const kind = event & 7;
    if (kind === SEND) {
      summary.requests++;
      schedule(at + leg(), ARRIVE, client, attempt);
      schedule(at + TIMEOUT_MS, TIME_OUT, client, attempt);
    } else if (kind === ARRIVE) {
      const bin = Math.floor(at / BIN_MS);
      while (retries.length <= bin) retries.push(0);
      if (attempt > 0) retries[bin]++;
      if (idle > 0) {
        idle--;
        work(at, event);
      } else if (queued < places) {
        queue[(head + queued++) % places] = event;
      } else {
        schedule(at + leg(), HEAR_REFUSED, client, attempt);
      }
    } else if (kind === FINISH) {
      schedule(at + leg(), HEAR_SERVED, client, attempt);
      if (queued > 0) {
        work(at, queue[head]);
        head = (head + 1) % places;
        queued--;
      } else {
        idle++;
      }
    } else if (current[client] === attempt) {
      current[client]++;
      if (kind === HEAR_SERVED) summary.served++;
      else if (attempt + 1 === ATTEMPTS) summary.gaveUp++;
      else schedule(at + (BASE_MS << attempt) + uniform(0, BASE_MS), SEND, client, attempt + 1);
    }
  }
  summary.retryPeak = Math.max(...retries);
  return summary;
}
