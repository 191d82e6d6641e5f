import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { text } from "#messages/live";
import { duration, percent } from "../../i18n/format";
import { Slider } from "../../lab-kit/controls/Control";
import { sliderStops } from "../../lab-kit/controls/stops";
import { command, isFramed, type Live } from "./server";

/** A dragged slider is sent once it rests, so that its values cannot overtake each other. */
const REST_MS = 120;
/** Long enough for a poll to bring back what was sent. */
const ECHO_MS = 1_000;

export function Faults({ live, isConnected }: { live: Live; isConnected: boolean }): JSX.Element {
  const [changes, setChanges] = useState<Live["settings"]>();
  const settings = { ...live.settings, ...changes };
  const mayChange = live.isInstructor && !isFramed();
  const labels: Record<string, string> = text().settings;

  useEffect(() => {
    if (!changes) return;
    let timer = setTimeout(async () => {
      await command("settings", changes);
      timer = setTimeout(() => setChanges((now) => (now === changes ? undefined : now)), ECHO_MS);
    }, REST_MS);
    return () => clearTimeout(timer);
  }, [changes]);

  function change(name: string, value: number): void {
    const changed = { ...changes, [name]: value };
    const { "charge-min-ms": low = 0, "charge-max-ms": high = 0 } = { ...settings, ...changed };
    // One end of the range pushes the other along.
    setChanges(
      low > high ? { ...changed, "charge-min-ms": value, "charge-max-ms": value } : changed,
    );
  }

  return (
    <fieldset
      class="card control-bar live-faults"
      aria-label={text().faults}
      disabled={!mayChange || !isConnected}
    >
      <div class="front-controls">
        {live.params.map(({ name, kind }) => {
          const label = labels[name];
          const value = settings[name] ?? 0;
          if (!label || kind.type !== "number") return null;
          const shown =
            kind.unit === "probability"
              ? percent(value, 2)
              : duration(value * (kind.unit === "s" ? 1e6 : 1e3));
          return (
            <div key={name} class="control" data-param={name}>
              <span>{label}</span>
              <b>{shown}</b>
              <Slider
                stops={sliderStops(kind)}
                value={value}
                label={label}
                spoken={shown}
                set={(typed) => change(name, Number(typed))}
              />
            </div>
          );
        })}
      </div>
      {!mayChange && <p class="soft">{text().instructorOnly}</p>}
    </fieldset>
  );
}
