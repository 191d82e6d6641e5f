// What stands in for the room, or for one of its acts, while there is none.
import type { JSX } from "preact";
import { text as courseText } from "#messages/course";
import { text } from "#messages/room";
import { Icon } from "../../../ui/Icon";
import { Prose } from "../../../ui/Prose";
import { wayOn } from "../../../ui/presenter";
import { isFramed } from "../../live/server";
import type { Act } from "../acts";
import { hasKey, line } from "./session";

export function Door({ act }: { act: Act | undefined }): JSX.Element {
  const status = line.status.value;
  const troubles: Record<string, string> = text().troubles;
  const words = act && text().acts[act];
  const onward = wayOn(1);
  return (
    <section class="card stack room-door">
      <h1>{words?.title ?? text().title}</h1>
      {words ? (
        <>
          <p>{text().byHand}</p>
          <ol class="stack">
            {words.byHand.map((step) => (
              <li key={step}>{step}</li>
            ))}
          </ol>
        </>
      ) : (
        <p>{text().pitch}</p>
      )}
      <div class="row">
        {!isFramed() && (
          <button type="button" class="button primary" onClick={() => line.start()}>
            <Icon name="phone" />
            {text().open}
          </button>
        )}
        {onward && (
          <a class="button" href={onward}>
            {courseText().skip}
            <Icon name="next" />
          </a>
        )}
      </div>
      <p role="status" data-room={status}>
        <Prose text={troubles[hasKey() || status !== "off" ? status : "no-room"] ?? ""} />
      </p>
    </section>
  );
}
