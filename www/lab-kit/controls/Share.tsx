import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { encode } from "uqr";
import { text } from "#messages/lab-kit";
import { route, withChanges } from "../../platform/route";
import { CopyField } from "../../ui/CopyField";
import { Dialog } from "../../ui/Dialog";
import { sharedAddress } from "../../ui/share";
import { holdPlayhead } from "../cue";
import type { Session } from "../page";
import { tabKeys } from "../session";

/** A longer link makes a code too fine to scan from a seat. */
const QR_CHARS_MAX = 1_200;

export function Share({ session, onClose }: { session: Session; onClose(): void }): JSX.Element {
  const { page, link } = session;
  const t = useMemo(holdPlayhead, []);
  const query = new URLSearchParams(link.share);
  for (const name of ["view", ...tabKeys(page)]) {
    const value = route.value.query.get(name);
    if (value !== null) query.set(name, value);
  }
  const address = sharedAddress(page.name, withChanges(query, { t }));
  const hosted =
    location.protocol.startsWith("http") &&
    !/^(localhost|127\..*|\[::1\])$/.test(location.hostname);
  // The address bar's shorter form makes a coarser code, and a scan opens this same release.
  const scanned = sharedAddress(page.name, withChanges(route.value.query, { t }));

  // Built as an element, which is never attached, so that the browser does the escaping.
  const attributes = { title: "Riprova", width: "1280", height: "680", src: `${address}&embed` };
  const embed = Object.assign(document.createElement("iframe"), attributes);

  return (
    <Dialog title={text().shareTitle} onClose={onClose}>
      {hosted && scanned.length <= QR_CHARS_MAX && <QrCode address={scanned} />}
      <CopyField label={text().shareLink} value={address} />
      <CopyField label={text().shareEmbed} value={embed.outerHTML} />
      {!hosted && <p class="soft">{text().shareLocal}</p>}
    </Dialog>
  );
}

function QrCode({ address }: { address: string }): JSX.Element {
  const { data, size } = encode(address, { border: 4 });
  const modules = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg
      class="qr-code"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label={text().qrCode}
      shape-rendering="crispEdges"
    >
      <path d={modules.join("")} />
    </svg>
  );
}
