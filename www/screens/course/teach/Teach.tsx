import { text } from "#messages/teach";
import "./teach.css";
import type { ComponentType, JSX } from "preact";
import { useId } from "preact/hooks";
import type { Problem } from "#core";
import { Field } from "../../../lab-kit/controls/Control";
import { downloadForOffline } from "../../../platform/offline";
import { chooseClassSeed, href } from "../../../platform/route";
import { presenting, togglePresenting } from "../../../ui/presenter";
import { HomeworkCard } from "../../homework/HomeworkCard";
import { linkedSeed, readSeed } from "../path";
import { type Block, itemLink, PLANS } from "./plans";

/** In the order of an instructor's week. Each is a `<section class="card stack">` with an `<h2>`. */
// biome-ignore format: one line a card
const CARDS: ComponentType[] = [
  ProjectorCard,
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
      {PLANS.map((blocks) => (
        <Plan key={blocks} blocks={blocks} />
      ))}
    </div>
  );
}

function ProjectorCard(): JSX.Element {
  return (
    <section class="card stack">
      <h2>{text().projector}</h2>
      <p>{text().projectorNote}</p>
      <a
        class="button primary"
        href={href("course")}
        onClick={() => presenting.value || togglePresenting()}
      >
        {text().present}
      </a>
    </section>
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

function Plan({ blocks }: { blocks: Block[] }): JSX.Element {
  const minuteOf = (index: number): number =>
    blocks.slice(0, index).reduce((sum, { minutes }) => sum + minutes, 0);
  return (
    <section class="card plan">
      <h2>{text().plan({ minutes: minuteOf(blocks.length) })}</h2>
      <table class="table">
        <thead>
          <tr>
            <th scope="col">{text().minute}</th>
            <th scope="col">{text().show}</th>
            <th scope="col">{text().note}</th>
          </tr>
        </thead>
        <tbody>
          {blocks.map(({ items, note }, index) => (
            <tr key={index}>
              <th scope="row">{`${minuteOf(index)}–${minuteOf(index + 1)}`}</th>
              <td>
                {items.map(itemLink).map(({ address, title }) => (
                  <a key={address} href={address}>
                    {title}
                  </a>
                ))}
              </td>
              <td>{text().notes[note]}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
