import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { text } from "#messages/lab-kit";
import { keyword, route, withChanges } from "../../platform/route";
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
  const tab = page.tabs.find(({ name }) => name === (keyword(query, "view") ?? page.tabs[0]?.name));
  return (
    <ShareDialog
      title={text().shareTitle}
      screen={page.name}
      query={withChanges(query, { t })}
      scannedQuery={withChanges(route.value.query, { t })}
      canAsk={tab?.picture !== undefined}
      onClose={onClose}
    />
  );
}
