// One client's attempts, as a sequence diagram.

import type { JSX } from "preact";
import type { SampledClient, TraceEvent } from "#core";
import { text } from "#messages/herd";
import { Dialog } from "../../ui/Dialog";
import { IconButton } from "../../ui/Icon";
import type { Label } from "../../ui/sequence/labels";
import { Sequence } from "../../ui/sequence/Sequence";
import { attemptTone, isFutile, isServed } from "./report";

interface ClientStoryProps {
  client: SampledClient;
  sample: SampledClient[];
  onOpen(client: SampledClient | undefined): void;
}

export function ClientStory({ client, sample, onOpen }: ClientStoryProps): JSX.Element {
  const { title, previous, next, lanes } = text().client;
  const move = (step: number) => () =>
    onOpen(sample.at((sample.indexOf(client) + step) % sample.length));
  return (
    <Dialog title={title({ id: client.id })} class="tall" onClose={() => onOpen(undefined)}>
      <Sequence events={events(client)} labels={{ lanes, steps: {}, describe: (label) => label }} />
      <div class="row">
        <IconButton icon="back" label={previous} onClick={move(-1)} />
        <IconButton icon="next" label={next} onClick={move(1)} />
      </div>
    </Dialog>
  );
}

function events(client: SampledClient): TraceEvent<Label>[] {
  const words = text().client;
  const told: TraceEvent<Label>[] = [];
  const tell = (atUs: number, lane: "client" | "server", fact: Label, arrivesUs?: number): void => {
    const to = lane === "client" ? "server" : "client";
    const shape =
      arrivesUs === undefined
        ? ({ type: "note" } as const)
        : ({ type: "message", to, arrivesUs, copy: false } as const);
    told.push({ id: told.length, atUs, subject: client.id, lane, shape, fact });
  };

  client.trips.forEach((trip, nth) => {
    const { sentUs, arrivesUs, startsUs, endsUs, heardUs, handling, heard } = trip;
    tell(sentUs, "client", [attemptTone(nth), words.attempt({ nth: nth + 1 })], arrivesUs);
    if (startsUs > arrivesUs)
      tell(arrivesUs, "server", ["wait", words.queued({ span: startsUs - arrivesUs })]);
    if (isFutile(trip))
      tell(endsUs, "server", ["muted", handling === "dropped" ? words.dropped : words.wasted]);
    if (heard === "timed-out") tell(heardUs, "client", ["fault", words.timedOut]);
    else
      tell(
        endsUs,
        "server",
        heard === "served" ? ["good", "200 OK"] : ["fault", words.refused],
        heardUs,
      );
    const waitUs = (client.trips[nth + 1]?.sentUs ?? client.leavesUs) - heardUs;
    if (waitUs > 0) tell(heardUs, "client", ["wait", words.waits({ span: waitUs })]);
  });
  if (client.ending)
    tell(client.leavesUs, "client", [
      isServed(client) ? "good" : "bad",
      words.endings[client.ending],
    ]);
  return told.sort((a, b) => a.atUs - b.atUs);
}
