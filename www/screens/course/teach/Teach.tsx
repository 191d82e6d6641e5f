import { text } from "#messages/teach";
import "./teach.css";
import type { ComponentType, JSX } from "preact";
import { useId } from "preact/hooks";
import type { Problem } from "#core";
import { Field } from "../../../lab-kit/controls/Control";
import { downloadForOffline } from "../../../platform/offline";
import { chooseClassSeed, href } from "../../../platform/route";
import { HomeworkCard } from "../../homework/HomeworkCard";
import { PrepareCard, ProjectorCard } from "../../lesson/LessonCards";
import { RoomCard } from "../../room/projector/RoomScreen";
import { linkedSeed, readSeed } from "../path";

/** In the order of an instructor's week. Each is a `<section class="card stack">` with an `<h2>`. */
// biome-ignore format: one line a card
const CARDS: ComponentType[] = [
  PrepareCard,
  ProjectorCard,
  RoomCard,
  HomeworkCard,
  PaperCard,
  OfflineCard,
];

export function Teach(): JSX.Element {
  return (
    <div class="teach">
      <h1>{text().title}</h1>
      <div class="kit">
        {CARDS.map((Card) => (
          <Card key={Card} />
        ))}
      </div>
    </div>
  );
}

function PaperCard(): JSX.Element {
  const seedId = useId();
  const seed = linkedSeed();
  const setSeed = (typed: string): Problem | undefined => {
    const read = readSeed(typed);
    if (typeof read !== "number") return read;
    chooseClassSeed(read);
    return undefined;
  };
  return (
    <section class="card stack">
      <h2>{text().paper}</h2>
      <p>{text().paperNote}</p>
      <div class="row">
        <div class="control">
          <label for={seedId}>{text().seed}</label>
          <Field id={seedId} shown={String(seed)} set={setSeed} />
        </div>
        {(["worksheet", "answers"] as const).map((sheet) => (
          <a key={sheet} class="button" href={href(sheet, `seed=${seed}`)}>
            {text()[sheet]}
          </a>
        ))}
      </div>
    </section>
  );
}

function OfflineCard(): JSX.Element {
  return (
    <section class="card stack">
      <h2>{text().offlineTitle}</h2>
      <p>{text().offlineNote}</p>
      <button type="button" class="button" onClick={downloadForOffline}>
        {text().offline}
      </button>
    </section>
  );
}
