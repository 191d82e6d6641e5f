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
import { Spikes } from "./Spikes";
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
  const isRunning = drill?.finding === "down" || drill?.finding === "back";
  const onward = href("room", act === "herd" ? "act=statement" : "");

  useClicker((direction) => {
    const isLive = line.status.value === "live";
    if (direction < 0) moveOn(direction, href("room", act === "herd" ? "" : "act=herd"));
    else if (isLive && forward) steer(forward);
    else if (!isLive || !isRunning) moveOn(direction, onward);
  });
  if (!drill) return undefined;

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
          <Prose text={sentenceOf(drill)} />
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
            label={text().commands.restart}
            onClick={() => steer("restart")}
          />
          {forward ? (
            <button type="button" class="button primary" onClick={() => steer(forward)}>
              <Icon name={forward === "crash" ? "bolt" : "retry"} />
              {forward === "crash" ? text().commands.crash : words.repeat}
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

function sentenceOf({ runs, finding, slotUs }: RoomDrill): string {
  const [first, run] = [runs[0] as RoomRun, runs.at(-1) as RoomRun];
  const said = text().findings[finding];
  const figures = {
    ...run,
    slotUs,
    herd: run.accounts.length,
    herdBefore: first.accounts.length,
    paidBefore: first.paid,
    peakBefore: first.peak,
  };
  const silent = run.silent > 0 ? ` ${text().silent({ count: run.silent })}` : "";
  return (typeof said === "string" ? said : said(figures)) + silent;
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
