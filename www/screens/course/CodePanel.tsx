import type { ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import type { TraceEvent } from "#core";
import type { Line } from "./step";

interface CodePanelProps<Fact> {
  lines: Line<Fact>[];
  trace: TraceEvent<Fact>[];
  time: ReadonlySignal<number>;
}

/** A side's design as code, with the line behind the latest event lit. */
export function CodePanel<Fact>({ lines, trace, time }: CodePanelProps<Fact>): JSX.Element {
  const lineOf = (event: TraceEvent<Fact>): number => lines.findIndex(([, runs]) => runs?.(event));
  const latest =
    time.value > 0 && trace.findLast((event) => event.atUs <= time.value && lineOf(event) >= 0);
  const running = latest ? lineOf(latest) : -1;
  return (
    <pre class="code-panel">
      {lines.map(([source], index) => (
        <code key={index} aria-current={index === running ? "step" : undefined}>
          {source}
        </code>
      ))}
    </pre>
  );
}
