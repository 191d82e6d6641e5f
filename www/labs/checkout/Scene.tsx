import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { text } from "#messages/checkout";
import { Flow } from "../../lab-kit/flow/Flow";
import type { SceneProps } from "../../lab-kit/SideBySide";
import { labels } from "./labels";
import { checkoutPicture } from "./picture";
import type { CheckoutLab } from "./types";

export function Scene({ run, time, endUs }: SceneProps<CheckoutLab>): JSX.Element {
  const picture = useMemo(() => checkoutPicture(run), [run]);
  const outcomes = run.detail.checkouts.map((history, index) => {
    const { charges = 0, orders = 0, emails = 0 } = history.at(-1) ?? {};
    return text().outcome({ customer: index + 1, charges, orders, emails });
  });
  return (
    <Flow
      picture={picture}
      label={text().picture}
      outcomes={outcomes}
      trace={run.trace}
      labels={labels()}
      time={time}
      endUs={endUs}
    />
  );
}
