import type { JSX } from "preact";
import { text } from "#messages/faults";
import { Icon } from "../../ui/Icon";
import { type DiagramLabels, sentence } from "../../ui/sequence/labels";
import type { SideRun } from "../page";
import { siteOf, strikesOf } from "./spec";

interface InjectedFaultsProps<Fact> {
  runs: SideRun<unknown, Fact>[];
  labels: DiagramLabels<Fact>;
  onLift(site: string): void;
}

/** The scripted faults, in words. Each is a button that removes it. */
export function InjectedFaults<Fact>({
  runs,
  labels,
  onLift,
}: InjectedFaultsProps<Fact>): JSX.Element {
  const strikes = [...new Set(runs.flatMap(strikesOf))];
  const events = runs.flatMap(({ trace }) => trace);
  if (strikes.length === 0) return <>{text().noFaults}</>;
  return (
    <span class="row">
      {strikes.map((strike) => {
        const event = events.find(({ hazard }) => `${hazard?.fault}.${hazard?.site}` === strike);
        const words = event ? sentence(labels, event) : text().unreached({ fault: strike });
        return (
          <button
            key={strike}
            type="button"
            class="badge strike"
            data-tone="fault"
            aria-label={text().lift({ fault: words })}
            onClick={() => onLift(siteOf(strike))}
          >
            <Icon name="bolt" />
            {words}
            <Icon name="close" />
          </button>
        );
      })}
    </span>
  );
}
