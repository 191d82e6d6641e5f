import type { TraceEvent } from "#core";
import { text } from "#messages/ui";
import type { Tone } from "../tones";

/** A few words on the diagram, and their tone. */
export type Label = [tone: Tone, words: string];

/** How a lab's trace reads, in the present language. */
export interface DiagramLabels<Fact> {
  /** Names by lane, from left to right. Lanes with no events are left out. */
  lanes: Record<string, string>;
  /** By the name of a crash site: "after the charge". */
  steps: Record<string, string>;
  /** `trace` is given where the tone is drawn, since it may depend on what came before. */
  describe(fact: Fact, event: TraceEvent<Fact>, trace?: TraceEvent<Fact>[]): Label;
}

/** What an event is, leaving aside any fault. */
function plainLabel<Fact>(
  labels: DiagramLabels<Fact>,
  event: TraceEvent<Fact>,
  trace?: TraceEvent<Fact>[],
): Label {
  if (event.fact !== undefined) return labels.describe(event.fact, event, trace);
  const site = event.point?.site.split(".")[0] ?? "";
  return ["muted", labels.steps[site] ?? site];
}

export function label<Fact>(
  labels: DiagramLabels<Fact>,
  event: TraceEvent<Fact>,
  trace?: TraceEvent<Fact>[],
): Label {
  const [tone, words] = plainLabel(labels, event, trace);
  const fault = event.point?.fault;
  if (fault) return ["fault", text().faulted[fault]({ event: words })];
  if (event.shape.type === "message" && event.shape.copy)
    return ["retry", text().copyOf({ event: words })];
  return [tone, words];
}

/** An event in words alone: "Customer → Server: pay €20". */
export function sentence<Fact>(labels: DiagramLabels<Fact>, event: TraceEvent<Fact>): string {
  const to = event.shape.type === "message" ? ` → ${labels.lanes[event.shape.to]}` : "";
  return `${labels.lanes[event.lane]}${to}: ${label(labels, event)[1]}`;
}
