// The class pays at the room's server: before on the left, and with the remedy on the right.
import "../../course/level/level.css";
import "./drill.css";
import type { JSX } from "preact";
import type { RoomDrill, RoomFinding, RoomRun } from "#core";
import { text as courseText } from "#messages/course";
import { text } from "#messages/room";
import { SIDES } from "../../../lab-kit/page";
import { href } from "../../../platform/route";
import { Icon, IconButton } from "../../../ui/Icon";
import { Prose } from "../../../ui/Prose";
import { moveOn, useClicker, wayOn } from "../../../ui/presenter";
import { Figure } from "../../course/controls/Figure";
import type { Act } from "../acts";
import { useCue } from "../cue";
import { Accounts } from "./Accounts";
import { Door } from "./Door";
import { Spikes } from "./Spikes";
import { sentenceOf } from "./sentence";
import { current, line, steer } from "./session";

const MOODS: Partial<Record<RoomFinding, string>> = {
  stampede: "missed",
  "paid-twice": "missed",
  "jitter-helped": "met",
  "keys-held": "met",
};

export function Drill({ act }: { act: Act }): JSX.Element | undefined {
  useCue({ name: act, kind: act });
  const { drill, forward, simulated = 0 } = current.value ?? {};
  const isLive = line.status.value === "live";
  const isRunning = isLive && (drill?.finding === "down" || drill?.finding === "back");
  const onward = href("room", act === "herd" ? "act=statement" : "");

  useClicker((direction) => {
    if (direction < 0) moveOn(direction, href("room", act === "herd" ? "" : "act=herd"));
    else if (isLive && forward) steer(forward);
    else if (!isRunning) moveOn(direction, onward);
  });
  if (!drill) return isLive ? undefined : <Door act={act} />;

  const words = text().acts[act];
  return (
    <div class="level drill" data-finding={drill.finding}>
      <h1 class="goal">{words.title}</h1>
      <div class="pair">
        {SIDES.map((side, index) => {
          const run = drill.runs[index];
          return (
            run && (
              <section key={side} class="card stack" data-side={side}>
                <h2>{words[side]}</h2>
                <Run act={act} drill={drill} run={run} />
              </section>
            )
          );
        })}
      </div>
      <div class="level-foot" data-mood={MOODS[drill.finding]}>
        <p role="status">
          <Prose text={sentenceOf(act, drill)} />
        </p>
        <div class="level-actions">
          <button
            type="button"
            class="button"
            disabled={isRunning}
            onClick={() => steer("simulate")}
          >
            {text().commands.simulate}
          </button>
          {simulated > 0 && (
            <button
              type="button"
              class="button"
              title={text().commands["stop-simulating"]}
              onClick={() => steer("stop-simulating")}
            >
              <Icon name="close" />
              {text().simulated({ count: simulated })}
            </button>
          )}
          <IconButton
            icon="reset"
            label={drill.runs.length > 1 ? text().clearSecond : text().commands.restart}
            onClick={() => steer("restart")}
          />
          {forward ? (
            <button type="button" class="button primary" onClick={() => steer(forward)}>
              <Icon name={forward === "crash" ? "bolt" : "retry"} />
              {forward === "crash" ? text().commands.crash : words.repeat}
            </button>
          ) : isRunning ? (
            // It is where Crash was, so a double click would leave the run.
            <button type="button" class="button" disabled>
              {text().commands.crash}
            </button>
          ) : (
            <a class="button" href={wayOn(1, onward) ?? onward}>
              {courseText().next}
              <Icon name="next" />
            </a>
          )}
        </div>
      </div>
    </div>
  );
}

function Run({ act, drill, run }: { act: Act; drill: RoomDrill; run: RoomRun }): JSX.Element {
  const { figures } = text();
  const { paid, gaveUp, overcharged, excessCents, elapsedUs, accounts } = run;
  const hasCrashed = elapsedUs !== null;
  return (
    <>
      <div class="drill-figures">
        {act === "statement" ? (
          <>
            <Figure metric="paid" tone="good" value={paid} label={figures.paid({ count: paid })} />
            <Figure
              metric="overcharged"
              tone="bad"
              value={overcharged}
              label={figures.overcharged({ count: overcharged, excessCents })}
            />
          </>
        ) : hasCrashed ? (
          <>
            <Figure metric="paid" tone="good" value={paid} label={figures.paid({ count: paid })} />
            <Figure
              metric="gaveUp"
              tone="bad"
              value={gaveUp}
              label={figures.gaveUp({ count: gaveUp })}
            />
          </>
        ) : (
          <Figure
            metric="held"
            tone="request"
            value={accounts.length}
            label={figures.held({ count: accounts.length })}
          />
        )}
        <p class="drill-who" data-phones={run.phones} data-simulated={run.simulated}>
          <span>{text().phones({ count: run.phones })}</span>
          {run.simulated > 0 && (
            <span>
              <i class="simulated" /> {text().simulated({ count: run.simulated })}
            </span>
          )}
        </p>
      </div>
      {hasCrashed && <Spikes drill={drill} run={run} />}
      <Accounts accounts={accounts} cents={act === "statement" ? drill.cents : undefined} />
    </>
  );
}
