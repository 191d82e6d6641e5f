import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { text } from "#messages/app";
import { download } from "../platform/download";
import { unsaved } from "../platform/storage";
import { Icon, IconButton } from "../ui/Icon";

/** Says that changes are not being saved. It can be dismissed only while no file is at stake. */
export function UnsavedNotice(): JSX.Element | null {
  const [dismissed, setDismissed] = useState(false);
  const changes = Object.values(unsaved.value);
  const files = changes.flatMap(({ file }) => file ?? []);
  const latest = changes.at(-1);
  if (!latest || (dismissed && files.length === 0)) return null;
  return (
    <div class="unsaved row" role="alert" data-tone="bad">
      <Icon name="warning" />
      <p>{text().unsaved[latest.cause]}</p>
      {files.map((file) => (
        <button
          key={file.name}
          type="button"
          class="button small"
          onClick={() => download(file.name, file)}
        >
          <Icon name="download" />
          {text().unsaved.download({ name: file.name })}
        </button>
      ))}
      {files.length === 0 && (
        <IconButton
          variant="small"
          icon="close"
          label={text().unsaved.dismiss}
          onClick={() => setDismissed(true)}
        />
      )}
    </div>
  );
}
