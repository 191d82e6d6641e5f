// One page to keep: what to ask of real code in a review.
import "./pages.css";
import type { JSX } from "preact";
import { text } from "#messages/course";
import { Prose } from "../../ui/Prose";
import { CHAPTERS } from "./levels";

export function Checklist(): JSX.Element {
  return (
    <div class="card reading paper">
      <div class="row">
        <h1 class="fill">{`Riprova: ${text().checklist}`}</h1>
        <button type="button" class="button primary" onClick={() => print()}>
          {text().print}
        </button>
      </div>
      <div class="columns">
        {CHAPTERS.map(({ name }) => (
          <section key={name}>
            <h2>{text().chapters[name].subject}</h2>
            {text().chapters[name].checks.map((check) => (
              <label key={check} class="check-item">
                <input type="checkbox" />
                <span>
                  <Prose text={check} />
                </span>
              </label>
            ))}
          </section>
        ))}
      </div>
    </div>
  );
}
