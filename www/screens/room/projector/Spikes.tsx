// The retries that reached the server since it crashed. Both runs share their axes.
import type { JSX } from "preact";
import type { RoomDrill, RoomRun } from "#core";
import { text } from "#messages/room";
import { duration } from "../../../i18n/format";
import { Term } from "../../../ui/Prose";

/** Up to this many, each request is a brick of its own. */
const BRICKS_MAX = 45;

export function Spikes({ drill, run }: { drill: RoomDrill; run: RoomRun }): JSX.Element {
  const { runs, slotUs, downUs, watchedUs } = drill;
  const { slots, capacity, peak, elapsedUs } = run;
  const top = Math.max(...runs.flatMap((one) => [one.accounts.length, one.peak]));
  const totals = slots.map(({ served, refused }) =>
    [...served, ...refused].reduce((a, b) => a + b),
  );
  const { chart } = text();
  const style = {
    "--top": top,
    "--slots": watchedUs / slotUs,
    "--down": downUs / watchedUs,
    "--capacity": capacity / top,
    "--now": (elapsedUs ?? 0) / watchedUs,
  };
  return (
    <figure class="spikes" style={style}>
      <div
        class="spikes-plot"
        role="img"
        aria-label={chart.summary({ peak, capacity, slotUs })}
        data-peak={peak}
      >
        <span class="spikes-down">{chart.down({ downUs })}</span>
        {slots.map(({ served, refused }, index) => (
          <div key={index} data-bricks={top <= BRICKS_MAX || undefined}>
            {[...served, ...refused].map((count, part) => (
              <i
                key={part}
                class={part % 2 ? "simulated" : undefined}
                data-tone={part < 2 ? "good" : "fault"}
                style={{ "--count": count }}
              />
            ))}
            {index === totals.indexOf(peak) && <b>{peak}</b>}
          </div>
        ))}
        <span class="spikes-capacity">{chart.capacity({ capacity })}</span>
        <span class="spikes-now" />
      </div>
      <figcaption>
        <span>{chart.axis({ slotUs })}</span>
        <Term tone="good" text={chart.served} />
        <Term tone="fault" text={chart.refused} />
        <span>{duration(watchedUs)}</span>
      </figcaption>
    </figure>
  );
}
