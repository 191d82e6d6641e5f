// Time to a fraction of a millisecond, which timers do not give. All threads read the same.
const neverNotified = new Int32Array(new SharedArrayBuffer(4));

export const clockUs = (): number => Number(process.hrtime.bigint() / 1000n);

/** It blocks the thread. A loop would also keep the program off a core that the two share. */
export function blockUntil(atUs: number): void {
  Atomics.wait(neverNotified, 0, 0, (atUs - clockUs()) / 1000);
}
