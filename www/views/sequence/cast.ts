import type { TraceEvent } from "#core";
import { text } from "../strings";
import type { Tone } from "../tones";

/** A few words on the diagram, and their tone. */
export type Label = [tone: Tone, words: string];

/** How a lab's trace reads, in the present language. */
export interface Cast<Fact> {
  /** Names by lane, from left to right. Lanes with no events are left out. */
  lanes: Record<string, string>;
  /** By the name of a crash site: "after the charge". */
  steps: Record<string, string>;
  /** `trace` is given where the tone is drawn, since it may depend on what came before. */
  describe(fact: Fact, event: TraceEvent<Fact>, trace?: TraceEvent<Fact>[]): Label;
}

/** What an event is, leaving aside any fault. */
function plainLabel<Fact>(
  cast: Cast<Fact>,
  event: TraceEvent<Fact>,
  trace?: TraceEvent<Fact>[],
): Label {
  if (event.fact !== undefined) return cast.describe(event.fact, event, trace);
  const site = event.hazard?.site.split(".")[0] ?? "";
  return ["muted", cast.steps[site] ?? site];
}

export function label<Fact>(
  cast: Cast<Fact>,
  event: TraceEvent<Fact>,
  trace?: TraceEvent<Fact>[],
): Label {
  const [tone, words] = plainLabel(cast, event, trace);
  const fault = event.hazard?.fault;
  if (fault === "crash") return ["fault", `${text().suffered.crash} ${words}`];
  if (fault === "walk-away")
    return ["fault", `${text().suffered.crash} ${words}: ${text().suffered[fault]}`];
  if (fault) return ["fault", `${words} (${text().suffered[fault]})`];
  if (event.shape.type === "message" && event.shape.copy)
    return ["retry", `${words} (${text().copyOf})`];
  return [tone, words];
}

/** An event in words alone: "Customer → Server: pay €20". */
export function sentence<Fact>(cast: Cast<Fact>, event: TraceEvent<Fact>): string {
  const to = event.shape.type === "message" ? ` → ${cast.lanes[event.shape.to]}` : "";
  return `${cast.lanes[event.lane]}${to}: ${label(cast, event)[1]}`;
}
