// A Tune round's controls. Each moves between the stops that the level lists.
import "./controls.css";
import type { JSX } from "preact";
import { millis, number } from "../../../i18n/format";
import type { Attempt } from "../level/attempt";
import type { RoundWords } from "../words";

/** By its own label, or else as the number or the time that it is. */
export function stopLabel({ labels }: RoundWords, control: string, stop: string): string {
  return labels[stop] ?? (control.endsWith("-ms") ? millis(Number(stop)) : number(Number(stop)));
}

export function Sliders({ attempt }: { attempt: Attempt }): JSX.Element {
  const { round, words } = attempt;
  const moves = (round.start ?? []).map((first, index) => attempt.moves[index] ?? first);
  return (
    <div class="sliders card">
      {Object.entries(round.controls ?? {}).map(([name, stops], index) => {
        const stop = moves[index] ?? "";
        return (
          <label key={name}>
            <span>{words.labels[name]}</span>
            <input
              type="range"
              name={name}
              max={stops.length - 1}
              value={stops.indexOf(stop)}
              aria-valuetext={stopLabel(words, name, stop)}
              onInput={({ currentTarget }) =>
                attempt.play(moves.with(index, stops[currentTarget.valueAsNumber] ?? stop))
              }
            />
            <b aria-hidden="true">{stopLabel(words, name, stop)}</b>
          </label>
        );
      })}
    </div>
  );
}
