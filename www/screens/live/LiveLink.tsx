import type { JSX } from "preact";
import { text } from "#messages/live";
import { href } from "../../platform/route";
import { Icon } from "../../ui/Icon";

/** The way to the live lab, which has no entry in the header. */
export function LiveLink(): JSX.Element {
  return (
    <a class="button live-link" href={href("live")} title={text().question}>
      <Icon name="bolt" />
      {text().invitation}
    </a>
  );
}
