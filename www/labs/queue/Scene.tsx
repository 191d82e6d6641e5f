import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { text } from "#messages/queue";
import { Flow } from "../../lab-kit/flow/Flow";
import type { SceneProps } from "../../lab-kit/SideBySide";
import { labels } from "./labels";
import { queuePicture } from "./picture";
import type { QueueLab } from "./types";

export function Scene({ run, time, endUs }: Omit<SceneProps<QueueLab>, "runs">): JSX.Element {
  const picture = useMemo(() => queuePicture(run), [run]);
  const outcomes = run.detail.messages.map(({ history }, index) => {
    const { place = "ready", processed = 0 } = history.at(-1) ?? {};
    return text().outcome({ order: index + 1, place: text().places[place], processed });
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
