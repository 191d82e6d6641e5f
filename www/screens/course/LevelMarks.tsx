// The small signs for a level's kind and for how it went.
import "./marks.css";
import type { JSX } from "preact";
import { Icon, type IconName } from "../../ui/Icon";
import type { Kind, Level } from "./levels";
import { standingOf } from "./progress";

const KIND_ICONS: Record<Kind, IconName> = {
  break: "bolt",
  mend: "wrench",
  tune: "sliders",
  predict: "question",
  write: "code",
};

export function KindIcon({ kind }: { kind: Kind }): JSX.Element {
  return <Icon name={KIND_ICONS[kind]} />;
}

/** Filled once the level is solved unaided. Until it is done, it shows the level's kind. */
export function StandingMark({ level }: { level: Level }): JSX.Element {
  const standing = standingOf(level);
  const done = standing === "missed" ? "reset" : "check";
  return (
    <span class="standing" data-standing={standing}>
      <Icon name={standing === "new" || standing === "started" ? KIND_ICONS[level.kind] : done} />
    </span>
  );
}
