import type { ComponentChildren, JSX } from "preact";
import { text } from "#messages/lab-kit";
import { text as lessonText } from "#messages/lesson";
import { writeLink } from "../platform/link";
import { href } from "../platform/route";
import { CopyField } from "./CopyField";
import { Dialog } from "./Dialog";
import { QrCode } from "./QrCode";
import { isHosted, sharedAddress } from "./share";

/** A longer link makes a code too fine to scan from a seat. */
const QR_CHARS_MAX = 1_200;

interface ShareDialogProps {
  title: string;
  screen: string;
  query: URLSearchParams;
  /** A shorter form makes a coarser code. It is enough, since a scan opens this same release. */
  scannedQuery?: URLSearchParams;
  /** It is a lab run, of which a question can be made. */
  canAsk?: boolean;
  onClose(): void;
  children?: ComponentChildren;
}

/** A link, a frame to embed and, where others can reach this page, a QR code. */
export function ShareDialog({
  title,
  screen,
  query,
  scannedQuery = query,
  canAsk,
  onClose,
  children,
}: ShareDialogProps): JSX.Element {
  const address = sharedAddress(screen, query);
  const link = writeLink({ screen, query });
  const scanned = sharedAddress(screen, scannedQuery);
  const hosted = isHosted();

  // Built as an element, which is never attached, so that the browser does the escaping.
  const attributes = { title: "Riprova", width: "1280", height: "680", src: `${address}&embed` };
  const embed = Object.assign(document.createElement("iframe"), attributes);

  return (
    <Dialog title={title} onClose={onClose}>
      {hosted && scanned.length <= QR_CHARS_MAX && <QrCode address={scanned} />}
      {children}
      <CopyField label={text().shareLink} value={address} />
      <CopyField label={text().shareEmbed} value={embed.outerHTML} />
      {!hosted && <p class="soft">{text().shareLocal}</p>}
      {screen !== "lesson" && (
        <div class="row for-lesson">
          <a class="button" href={href("lesson", new URLSearchParams({ add: link }))}>
            {lessonText().addTo}
          </a>
          {canAsk && (
            <a class="button" href={href("ask", new URLSearchParams({ run: link }))}>
              {lessonText().makeQuestion}
            </a>
          )}
        </div>
      )}
    </Dialog>
  );
}
