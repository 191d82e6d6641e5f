// The small pieces that the student's screen and the instructor's share.
import "../course/pages.css";
import "./homework.css";
import type { JSX } from "preact";
import { text } from "#messages/homework";
import { language } from "../../i18n/language";
import { Icon, type IconName } from "../../ui/Icon";
import type { Tone } from "../../ui/tones";
import type { Mark } from "./marking";

const LOOKS: Record<Mark["result"], [Tone, IconName?]> = {
  pass: ["good", "check"],
  partial: ["request"],
  fail: ["bad", "close"],
  none: ["muted"],
  pending: ["muted"],
  unmarked: ["fault", "warning"],
};

/** Its props are plain values, so that a table of thousands redraws only those that changed. */
export function MarkBadge({ result, earned, total, remark }: Mark): JSX.Element {
  const isCopy = remark === "starter" || remark === "solution";
  const [tone, icon] = isCopy ? (["retry", "copy"] as const) : LOOKS[result];
  const figure = result === "none" ? "–" : result === "pending" ? "…" : `${earned}/${total}`;
  return (
    <span class="badge" data-tone={tone}>
      {icon && <Icon name={icon} />}
      <span class="visually-hidden">{`${text().results[result]} `}</span>
      {!isCopy && result !== "unmarked" && figure}
      {remark && (
        <>
          {remark === "helped" && <Icon name="bulb" />}
          <span class={remark === "helped" ? "visually-hidden" : undefined}>
            {text().remarks[remark]}
          </span>
        </>
      )}
    </span>
  );
}

interface FileButtonProps {
  label: string;
  /** Without it, one file. */
  takes?: "files" | "folder";
  onFiles(files: File[]): void;
}

export function FileButton({ label, takes, onFiles }: FileButtonProps): JSX.Element {
  return (
    <label class={takes === "files" ? "button file-button primary" : "button file-button"}>
      {label}
      <input
        type="file"
        class="visually-hidden"
        multiple={takes !== undefined}
        {...(takes === "folder" && { webkitdirectory: true })}
        onChange={({ currentTarget: input }) => {
          onFiles([...(input.files ?? [])]);
          // Or choosing the same file again would change nothing.
          input.value = "";
        }}
      />
    </label>
  );
}

export function when(savedAt: string): string {
  return new Date(savedAt).toLocaleString(language.value, {
    dateStyle: "medium",
    timeStyle: "short",
  });
}
