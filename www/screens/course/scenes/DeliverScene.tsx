// The learner sends webhooks, genuine or not, and the warehouse shows what the shop made of them.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { text } from "#messages/stage";
import { Choices } from "../controls/Choices";
import type { StageFact } from "../stage/beats";
import { Stage } from "../stage/Stage";
import { useReveal } from "../stage/use-reveal";
import { webhookWorld } from "../stage/worlds";
import { useLabBeats } from "./lab-beats";
import type { SceneProps } from "./scene";

type Envelope = keyof ReturnType<typeof text>["envelopes"];

export function Scene({ attempt, turn, onShown }: SceneProps): JSX.Element {
  const world = webhookWorld(true);
  const plain = useLabBeats(attempt, turn, world);
  const beats = useMemo(
    () =>
      plain.map(({ row, ...beat }) => {
        const words = row?.to && envelopeWords(beat.fact, row.words);
        return { ...beat, row: row && { ...row, words: words || row.words } };
      }),
    [plain],
  );
  const shown = useReveal(beats, { onShown, speed: 1.3 });
  const settings = new URLSearchParams(attempt.round.settings);
  const defences = Object.entries(text().defences).flatMap(([name, words]) =>
    settings.get(name) === "on" ? words : [],
  );

  const label = (move: string): JSX.Element => {
    const { says, truth } = text().envelopes[move as Envelope];
    return (
      <>
        {says} <small>{truth}</small>
      </>
    );
  };
  return (
    <>
      <Stage world={world} beats={beats} shown={shown} defences={defences} />
      <Choices attempt={attempt} turn={turn} label={label} />
    </>
  );
}

/** The lab tells one order's story. Here there are several, and applying one means a parcel. */
function envelopeWords(fact: StageFact | undefined, words: string): string {
  if (fact?.type === "applied")
    return text()[fact.event.status === "paid" ? "ships" : "refunds"](fact.event);
  return fact && "event" in fact && "order" in fact.event ? `#${fact.event.order} ${words}` : words;
}
