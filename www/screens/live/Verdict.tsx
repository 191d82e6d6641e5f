import type { ComponentChildren, JSX } from "preact";
import type { LiveVerdict } from "#core";
import { text } from "#messages/live";
import { type Wording, word } from "../../i18n/wording";
import { Mark, Prose } from "../../ui/Prose";
import type { Tone } from "../../ui/tones";

const TONES: Wording<LiveVerdict, Tone> = {
  "charged-twice": ({ guessed }) => (guessed ? "retry" : "bad"),
  "out-of-room": "bad",
  "key-reused": "bad",
  invalid: "fault",
  unconfirmed: "bad",
  "key-changed": "retry",
  unpaid: "fault",
  "no-key": "retry",
  "under-way": "wait",
  untracked: "muted",
  "key-came-back": "muted",
  "same-body": "muted",
  untested: "muted",
  "charged-once": "good",
  "nothing-yet": "muted",
};

/** The sentences that give the verdict's cause, and say how sure it is. */
function reasons(verdict: LiveVerdict): string[] {
  const { because, causes, rejections, notes } = text();
  const main = word(
    {
      ...because,
      "charged-twice": (twice) => twice.causes.map((cause) => causes[cause]).join(" "),
      invalid: ({ complaint }) => because.invalid({ complaint: rejections[complaint] }),
      untested: ({ program, wasRefused }) =>
        // The name is the client's own text, so it must not be read as markup.
        because.untested({ wasRefused, program: program.replace(/[^\w.-]/g, "") || "unknown" }),
    },
    verdict,
  );
  if ("guessed" in verdict && verdict.guessed) return [main, notes.guessed];
  if (verdict.type === "charged-twice" && verdict.maybeMore)
    return [main, notes.maybeMore(verdict)];
  if (verdict.type !== "charged-once") return [main];
  const { program, hasty, forgotten } = verdict;
  return [
    main,
    program === "Riprova" ? notes.ourButton : "",
    hasty ? notes.hasty(verdict) : "",
    forgotten ? notes.forgotten(verdict) : "",
  ];
}

interface VerdictProps {
  verdict: LiveVerdict;
  /** The controls beside it. */
  children: ComponentChildren;
}

export function Verdict({ verdict, children }: VerdictProps): JSX.Element {
  const tone = word(TONES, verdict);
  return (
    <section
      class="card live-verdict"
      data-tone={tone}
      data-verdict={verdict.type}
      data-guessed={"guessed" in verdict && verdict.guessed ? "true" : undefined}
    >
      <div>
        <h2 aria-live="polite">
          <Mark tone={tone} />
          {word(text().verdicts, verdict)}
        </h2>
        <p>
          <Prose text={reasons(verdict).join(" ").trim()} />
        </p>
      </div>
      <div class="row">{children}</div>
    </section>
  );
}
