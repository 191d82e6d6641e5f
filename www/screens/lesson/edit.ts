// Changes to the draft.
import { signal } from "@preact/signals";
import { draft, type Lesson, LIMITS, type Step } from "./lesson";

const NEW_STEP_MINUTES = 3;

/** The draft before it lost a step or was replaced, until the next change. */
export const undoable = signal<Lesson>();

export function edit(changes: Partial<Lesson>, { losesWork = false } = {}): void {
  undoable.value = losesWork && draft.value.steps.length > 0 ? draft.value : undefined;
  draft.value = { ...draft.value, ...changes };
}

export function editStep(index: number, changes: Partial<Step>): void {
  const { steps } = draft.value;
  edit({ steps: steps.map((step, place) => (place === index ? { ...step, ...changes } : step)) });
}

export function isFull(): boolean {
  return draft.value.steps.length >= LIMITS.steps;
}

export function addStep(link: string): void {
  if (!isFull())
    edit({ steps: [...draft.value.steps, { link, minutes: NEW_STEP_MINUTES, note: "" }] });
}

export function removeStep(index: number): void {
  edit({ steps: draft.value.steps.toSpliced(index, 1) }, { losesWork: true });
}

export function moveStep(from: number, to: number): void {
  const { steps } = draft.value;
  edit({ steps: steps.toSpliced(from, 1).toSpliced(to, 0, steps[from] as Step) });
}
