import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { bilingual } from "../i18n/language";
import { download } from "../platform/download";
import { unsaved } from "../platform/storage";
import { Icon, IconButton } from "../ui/Icon";

const text = bilingual(
  {
    refused:
      "Not saved: this browser's storage is full or blocked. Your changes will be lost when you close or reload the page.",
    newer:
      "Not saved: a newer version of Riprova has stored work here, and it is left untouched. Your changes will be lost when you close or reload the page.",
    download: (name: string) => `Download ${name}`,
    dismiss: "Dismiss",
  },
  {
    refused:
      "Non salvato: la memoria del browser è piena o bloccata. Se chiudi o ricarichi la pagina, perdi le modifiche.",
    newer:
      "Non salvato: qui c'è il lavoro di una versione più recente di Riprova, che resta intatto. Se chiudi o ricarichi la pagina, perdi le modifiche.",
    download: (name) => `Scarica ${name}`,
    dismiss: "Chiudi l'avviso",
  },
);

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
      <p>{text()[latest.cause]}</p>
      {files.map((file) => (
        <button
          key={file.name}
          type="button"
          class="button small"
          onClick={() => download(file.name, file)}
        >
          <Icon name="download" />
          {text().download(file.name)}
        </button>
      ))}
      {files.length === 0 && (
        <IconButton
          variant="small"
          icon="close"
          label={text().dismiss}
          onClick={() => setDismissed(true)}
        />
      )}
    </div>
  );
}
