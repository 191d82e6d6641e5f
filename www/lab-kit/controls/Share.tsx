import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { text } from "#messages/lab-kit";
import { route, withChanges } from "../../platform/route";
import { ShareDialog } from "../../ui/ShareDialog";
import { holdPlayhead } from "../cue";
import type { Session } from "../page";
import { tabKeys } from "../session";

export function Share({ session, onClose }: { session: Session; onClose(): void }): JSX.Element {
  const { page, link } = session;
  const t = useMemo(holdPlayhead, []);
  const query = new URLSearchParams(link.share);
  for (const name of ["view", ...tabKeys(page)]) {
    const value = route.value.query.get(name);
    if (value !== null) query.set(name, value);
  }
  return (
    <ShareDialog
      title={text().shareTitle}
      screen={page.name}
      query={withChanges(query, { t })}
      scannedQuery={withChanges(route.value.query, { t })}
      onClose={onClose}
    />
  );
}
