import type { JSX } from "preact";
import type { SideRun } from "../lab/page";
import { Icon } from "../views/Icon";
import { type Cast, sentence } from "../views/sequence/cast";
import { siteOf, strikesOf } from "./story";
import { text } from "./strings";

interface StrikesProps<Fact> {
  runs: SideRun<unknown, Fact>[];
  cast: Cast<Fact>;
  onLift(site: string): void;
}

/** The scripted faults, in words. Each is a button that removes it. */
export function Strikes<Fact>({ runs, cast, onLift }: StrikesProps<Fact>): JSX.Element {
  const strikes = [...new Set(runs.flatMap(strikesOf))];
  const events = runs.flatMap(({ trace }) => trace);
  if (strikes.length === 0) return <>{text().noFaults}</>;
  return (
    <span class="row">
      {strikes.map((strike) => {
        const event = events.find(({ hazard }) => `${hazard?.fault}.${hazard?.site}` === strike);
        const words = event ? sentence(cast, event) : `${strike} (${text().unreached})`;
        return (
          <button
            key={strike}
            type="button"
            class="badge strike"
            data-tone="fault"
            aria-label={text().lift(words)}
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
