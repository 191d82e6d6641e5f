import { metricLabel } from "./param-text";
import "./lab.css";
import type { ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import { number } from "../i18n/format";
import { Mark } from "../ui/Prose";
import type { Tone } from "../ui/tones";
import type { AnyLab, LabPage, SideRun } from "./page";
import { figureAt } from "./runs";

export interface FigureSpec<L extends AnyLab = AnyLab> {
  metric: L["metric"];
  tone: Tone;
  /** Larger: it says who won. */
  lead?: boolean;
  format?(value: number): string;
  /** Small print about the final value, shown once the run is over. */
  note?: string | undefined;
}

interface FiguresProps {
  page: LabPage;
  figures: FigureSpec[];
  run: Pick<SideRun, "series" | "summary" | "endUs">;
  time: ReadonlySignal<number>;
}

/** A side's numbers, as they stand at the playhead. */
export function Figures({ page, figures, run, time }: FiguresProps): JSX.Element {
  return (
    <dl class="figures">
      {figures.map(({ metric, tone, lead, format = number, note }) => {
        const value = figureAt(run, metric, time.value);
        return (
          <div
            key={metric}
            class={lead ? "figure lead" : "figure"}
            data-tone={tone}
            data-metric={metric}
            data-value={value}
          >
            <dt>
              {/* A tone that depends on the outcome must not tell it early. */}
              <Mark tone={value === undefined ? "muted" : tone} />{" "}
              {metricLabel(page, metric, value)}
            </dt>
            <dd>
              <b>{value === undefined ? "–" : format(value)}</b>
            </dd>
            {note && <dd class="note">{time.value >= run.endUs && note}</dd>}
          </div>
        );
      })}
    </dl>
  );
}
