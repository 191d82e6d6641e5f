// `#/room`: opens the room and invites the class. With `act`, the class pays at the room's server.
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { text } from "#messages/room";
import { editQuery, href, keyword, route } from "../../../platform/route";
import { BadLink, unknownValue } from "../../../ui/BadLink";
import { isFramed } from "../../live/server";
import { ACTS, actNamed } from "../acts";
import { Door } from "./Door";
import { Drill } from "./Drill";
import { Invitation } from "./Invitation";
import { closeRoom, hasKey, line, linkedKey } from "./session";

export function RoomScreen(): JSX.Element {
  const { query } = route.value;
  const key = keyword(query, "key");
  // The address bar is about to be projected.
  useLayoutEffect(() => {
    if (key === undefined) return;
    linkedKey.value = key;
    editQuery({ key: null });
  }, [key]);

  const name = keyword(query, "act");
  const act = actNamed(name);
  if (name && !act) return <BadLink problem={unknownValue("act", name, ACTS)} screen="room" />;
  if (!line.view.value) return <Door act={act} />;
  if (act) return <Drill key={act} act={act} />;
  return (
    <Invitation>
      <div class="row">
        <a class="button primary" href={href("teach")}>
          {text().toLesson}
        </a>
        <ActLinks />
        <button type="button" class="button" onClick={closeRoom}>
          {text().close}
        </button>
      </div>
    </Invitation>
  );
}

function ActLinks(): JSX.Element {
  return (
    <>
      {ACTS.map((act) => (
        <a key={act} class="button" href={href("room", `act=${act}`)}>
          {text().acts[act].title}
        </a>
      ))}
    </>
  );
}

/** For the Teach screen. */
export function RoomCard(): JSX.Element {
  return (
    <section class="card stack">
      <h2>{text().title}</h2>
      <p>{text().pitch}</p>
      <div class="row">
        <a
          class="button"
          href={href("room")}
          onClick={() => hasKey() && !isFramed() && !line.view.value && line.start()}
        >
          {line.view.value ? text().invite : text().open}
        </a>
        {line.view.value && <ActLinks />}
      </div>
    </section>
  );
}
