import { text } from "#messages/lab-kit";
import "./controls.css";
import type { JSX } from "preact";
import { clock, number } from "../../i18n/format";
import { IconButton } from "../../ui/Icon";
import type { Playback } from "../playback";

const SPEEDS = [0.25, 0.5, 1, 2, 4];
const SCRUB_STOPS = 200;

export function Transport({ playback }: { playback: Playback }): JSX.Element {
  const playing = playback.playing.value;
  return (
    <div class="transport">
      <IconButton
        variant="primary"
        icon={playing ? "pause" : "play"}
        label={playing ? text().pause : text().play}
        onClick={() => (playing ? playback.pause() : playback.play())}
      />
      <IconButton icon="reset" label={text().reset} onClick={() => playback.scrub(0)} />
      <IconButton icon="step" label={text().step} onClick={() => playback.step(1)} />
      <IconButton icon="end" label={text().end} onClick={() => playback.scrub(1)} />
      <Scrubber playback={playback} />
      <select
        aria-label={text().speed}
        value={playback.speed.value}
        onChange={(event) => {
          playback.speed.value = Number(event.currentTarget.value);
        }}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>{`${number(speed, 2)}×`}</option>
        ))}
      </select>
    </div>
  );
}

/** Apart from the buttons, because it is redrawn on every frame. */
function Scrubber({ playback }: { playback: Playback }): JSX.Element {
  const now = clock(playback.time.value, playback.endUs.value);
  return (
    <div class="scrubber">
      <span class="now">{now}</span>
      <input
        type="range"
        min={0}
        max={SCRUB_STOPS}
        value={Math.round(playback.position.value * SCRUB_STOPS)}
        aria-label={text().time}
        aria-valuetext={now}
        onInput={(event) => playback.scrub(event.currentTarget.valueAsNumber / SCRUB_STOPS)}
      />
    </div>
  );
}
