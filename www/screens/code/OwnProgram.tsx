import type { JSX } from "preact";
import { text } from "#messages/code";
import { Prose } from "../../ui/Prose";

const TARGETS: Record<string, string> = {
  retry: "client",
  pay: "client",
  handler: "server",
  webhook: "webhook",
  checkout: "server",
};

/** Leads from an exercise to the command that runs such checks on a real program. */
export function OwnProgram({ exercise }: { exercise: string }): JSX.Element {
  const { title, lead } = text().ownProgram;
  const target = TARGETS[exercise] ?? "server";
  return (
    <>
      <h2>{title}</h2>
      <code>{`npx riprova check ${target} -- node app.js`}</code>
      <p>
        <Prose text={lead({ target })} />
      </p>
    </>
  );
}
