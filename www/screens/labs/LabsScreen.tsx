// `#/labs`: a card for each lab.
import "./labs.css";
import type { JSX } from "preact";
import { text } from "#messages/labs";
import { LABS_SCREEN } from "../../lab-kit/LabNav";
import { openingQuestion } from "../../lab-kit/session";
import { LAB_PAGES } from "../../labs";
import { href } from "../../platform/route";
import { Icon } from "../../ui/Icon";
import type { Screen } from "../../ui/screen";
import { LiveLink } from "../live/LiveLink";
import { LabPicture } from "./LabPicture";

export const labsScreen: Screen = { name: LABS_SCREEN, title: () => text().title, Component: Labs };

function Labs(): JSX.Element {
  return (
    <div class="labs">
      <div class="labs-head">
        <h1>{text().heading}</h1>
        <p>{text().lead}</p>
      </div>
      <ul>
        {LAB_PAGES.filter(({ parent }) => !parent).map((lab) => (
          <li key={lab.name}>
            <a class="card lab-card" href={href(lab.name)}>
              <LabPicture lab={lab.name} />
              <h2>
                {lab.text().title}
                <Icon name="next" />
              </h2>
              <p>{openingQuestion(lab)}</p>
            </a>
          </li>
        ))}
      </ul>
      <LiveLink />
    </div>
  );
}
