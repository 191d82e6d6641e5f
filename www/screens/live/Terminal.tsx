import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { text } from "#messages/live";
import { download } from "../../platform/download";
import { CopyButton } from "../../ui/CopyField";
import { Icon } from "../../ui/Icon";
import { Choices } from "./Choices";
import { type ClientFile, COMMANDS, FILES, type Shell } from "./clients";

const CLIENTS = ["curl", "Node", "Python"] as const;
const SHELLS = Object.keys(COMMANDS) as Shell[];

const isWindows = (): boolean => navigator.userAgent.includes("Windows");

export function Terminal({ url, keyed }: { url: string; keyed: boolean }): JSX.Element {
  const [client, setClient] = useState<(typeof CLIENTS)[number]>("curl");
  const [shell, setShell] = useState<Shell>(isWindows() ? "PowerShell" : "bash, zsh");
  const file = client === "curl" ? undefined : FILES[client];
  const source = (file?.source ?? COMMANDS[shell])(url, keyed);
  const field = useRef<HTMLTextAreaElement>(null);
  return (
    <>
      <div class="row live-head live-terminal">
        <h2>{text().terminal}</h2>
        <Choices label={text().client} all={CLIENTS} chosen={client} choose={setClient} />
      </div>
      <textarea ref={field} readOnly aria-label={file?.name ?? text().command} value={source} />
      <div class="row live-head">
        {file ? (
          <SaveAndRun file={file} source={source} />
        ) : (
          <Choices label={text().shell} all={SHELLS} chosen={shell} choose={setShell} />
        )}
        <CopyButton field={field} value={source} />
      </div>
    </>
  );
}

function SaveAndRun({ file, source }: { file: ClientFile; source: string }): JSX.Element {
  return (
    <span class="row">
      <button type="button" class="button" onClick={() => download(file.name, new Blob([source]))}>
        <Icon name="download" />
        {text().save}
      </button>
      <code>
        {file.runners[isWindows() ? "windows" : "posix"]} {file.name}
      </code>
    </span>
  );
}
