import type { JSX } from "preact";
import { text } from "#messages/faults";
import { Icon } from "../../ui/Icon";
import { type DiagramLabels, sentence } from "../../ui/sequence/labels";
import type { AnyLab, SideRun } from "../page";
import { faultsOf, siteOf } from "./spec";

interface InjectedFaultsProps<Fact> {
  runs: SideRun<AnyLab & { fact: Fact }>[];
  labels: DiagramLabels<Fact>;
  /** Without it the faults are only listed. */
  onLift?(site: string): void;
}

/** The scripted faults, in words. Each is a button that removes it. */
export function InjectedFaults<Fact>({
  runs,
  labels,
  onLift,
}: InjectedFaultsProps<Fact>): JSX.Element {
  const faults = [...new Set(runs.flatMap(faultsOf))];
  const events = runs.flatMap(({ trace }) => trace);
  if (faults.length === 0) return <>{text().noFaults}</>;
  return (
    <span class="row">
      {faults.map((injected) => {
        const event = events.find(({ point }) => `${point?.fault}.${point?.site}` === injected);
        const words = event ? sentence(labels, event) : text().unreached({ fault: injected });
        if (!onLift) {
          return (
            <span key={injected} class="badge" data-tone="fault">
              <Icon name="bolt" />
              {words}
            </span>
          );
        }
        return (
          <button
            key={injected}
            type="button"
            class="badge injected"
            data-tone="fault"
            aria-label={text().lift({ fault: words })}
            onClick={() => onLift(siteOf(injected))}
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
