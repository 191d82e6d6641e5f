import type { JSX } from "preact";
import { text } from "#messages/ui";
import { number } from "../i18n/format";
import type { Job } from "../platform/core/use-job";

/** Progress and a cancel button while a long job runs; a way to start again once cancelled. */
export function JobStatus({ job }: { job: Job<unknown> }): JSX.Element | null {
  if (!job.busy && !job.cancelled) return null;
  const { progress } = job;
  return (
    <div class="row job-status">
      {job.busy && (
        <progress
          aria-label={text().working}
          {...(progress && { value: progress.done, max: progress.total })}
        />
      )}
      <span class="soft">
        {job.cancelled
          ? text().cancelled
          : progress && `${number(progress.done)} / ${number(progress.total)}`}
      </span>
      <button type="button" class="button small" onClick={job.busy ? job.cancel : job.restart}>
        {job.busy ? text().cancel : text().runAgain}
      </button>
    </div>
  );
}
