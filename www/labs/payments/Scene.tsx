import { text } from "#messages/payments";
import type { PaymentsLab } from "./types";
import "./payments.css";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { SceneProps } from "../../lab-kit/SideBySide";
import { Canvas } from "../../ui/Canvas";
import { Dialog } from "../../ui/Dialog";
import { Sequence } from "../../ui/sequence/Sequence";
import { Ledger } from "./Ledger";
import { labels } from "./labels";
import { Picture } from "./picture";
import { StoreContents } from "./StoreContents";

export function Scene({ run, runs, time, endUs }: SceneProps<PaymentsLab>): JSX.Element {
  const [opened, open] = useState<number>();
  const picture = useMemo(() => new Picture(run, endUs), [run, endUs]);
  const events = useMemo(
    () => run.trace.filter(({ subject }) => subject === opened),
    [run, opened],
  );
  return (
    <>
      <Canvas
        class="payments-picture"
        label={text().picture}
        draw={(pen, size) => picture.draw(pen, size, time.value)}
        onPick={(x, y, size) => open(picture.customerAt(x, y, size))}
      />
      <Ledger run={run} runs={runs} time={time} onOpen={open} />
      {opened !== undefined && (
        <Dialog
          title={text().storyOf({ customer: opened, side: run.side.toUpperCase() })}
          class="tall"
          onClose={() => open(undefined)}
        >
          <Sequence events={events} labels={labels()} />
          <StoreContents
            accounts={run.detail.accounts.filter(({ customer }) => customer === opened)}
            us={events.at(-1)?.atUs ?? 0}
          />
        </Dialog>
      )}
    </>
  );
}
