// The DLQ as whoever is on call sees it: groups, and each letter's payload and errors.

import type { ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { DeadLetter, Payload } from "#core";
import { text } from "#messages/on-call";
import { stateAt } from "../../../lab-kit/flow/motion";
import { Icon, IconButton } from "../../../ui/Icon";
import type { QueueRun } from "../picture";
import { errorText, letterBody } from "./letter";

const GROUPINGS = ["error", "version", "total", "shipping", "coupon"] as const;
type Grouping = (typeof GROUPINGS)[number];

interface Letter {
  order: number;
  payload: Payload;
  /** Absent for a message that was processed, which is there for comparison. */
  death?: DeadLetter | undefined;
}

function groupOf(letter: Letter, grouping: Grouping): string | undefined {
  if (grouping === "error") return letter.death && errorText(letter.death.errors.at(-1));
  const value = letterBody(letter.order, letter.payload)[grouping];
  if (grouping !== "total") return JSON.stringify(value);
  return value === null || value === undefined ? String(value) : typeof value;
}

export function DeadLetters({
  run,
  time,
  solved,
}: {
  run: QueueRun;
  time: ReadonlySignal<number>;
  /** An empty DLQ is no good news before the alarm, or while a redrive is under way. */
  solved: boolean;
}): JSX.Element {
  const [grouping, setGrouping] = useState<Grouping>("error");
  const [position, setPosition] = useState(0);
  const us = time.value;
  const letters = run.detail.messages.flatMap((message, index): Letter[] => {
    const { history, deaths, repair } = message;
    const { payload } = repair && repair.atUs <= us ? repair : message;
    const place = stateAt(history, us)?.place;
    if (place === "dead") return [{ order: index + 1, payload, death: stateAt(deaths, us) }];
    return place === "done" ? [{ order: index + 1, payload }] : [];
  });
  const dead = letters.filter(({ death }) => death);
  const groups = [...new Set(letters.map((letter) => groupOf(letter, grouping)))]
    .filter((name) => name !== undefined)
    .sort();
  const index = Math.max(Math.min(position, dead.length - 1), 0);
  const opened = dead[index];
  const turn = (step: number): void =>
    setPosition((index + step + dead.length) % Math.max(dead.length, 1));

  return (
    <>
      <h2 class="alarm" data-tone={opened ? "fault" : solved ? "good" : "muted"}>
        {(opened || solved) && <Icon name={opened ? "warning" : "check"} />}{" "}
        {opened ? text().alarm({ count: dead.length }) : text().quiet}
      </h2>
      <div class="evidence">
        <div class="stack">
          <label class="row soft">
            {text().groupBy}
            <select
              value={grouping}
              onChange={(event) => setGrouping(event.currentTarget.value as Grouping)}
            >
              {GROUPINGS.map((name) => (
                <option key={name} value={name}>
                  {name === "error" ? text().lastError : name}
                </option>
              ))}
            </select>
          </label>
          <table class="table">
            <thead>
              <tr>
                <td />
                <th>DLQ</th>
                {grouping !== "error" && <th>{text().processed}</th>}
              </tr>
            </thead>
            <tbody>
              {groups.map((name) => {
                const members = letters.filter((letter) => groupOf(letter, grouping) === name);
                const died = members.filter(({ death }) => death).length;
                return (
                  <tr key={name}>
                    <th scope="row">
                      <code>{name}</code>
                    </th>
                    <Bar count={died} of={dead.length} tone="fault" />
                    {grouping !== "error" && (
                      <Bar
                        count={members.length - died}
                        of={letters.length - dead.length}
                        tone="good"
                      />
                    )}
                  </tr>
                );
              })}
            </tbody>
          </table>
        </div>
        {/* It stays when the DLQ empties, because the keyboard may be on one of its buttons. */}
        <div class="letter">
          <div class="row">
            <b>
              {opened?.death
                ? text().letter({ position: index + 1, count: dead.length, id: opened.death.id })
                : text().noLetter}
            </b>
            <IconButton
              variant="small"
              icon="back"
              label={text().previous}
              onClick={() => turn(-1)}
            />
            <IconButton variant="small" icon="next" label={text().next} onClick={() => turn(1)} />
          </div>
          {opened?.death && (
            <>
              <pre>
                {JSON.stringify(letterBody(opened.order, opened.payload), null, 1)
                  .replace("{\n", "{")
                  .replace("\n}", " }")
                  .replaceAll("\n", "\n ")}
              </pre>
              <ol aria-label={text().attempts}>
                {opened.death.errors.map((error, attempt) => (
                  <li key={`${attempt}${error}`}>{errorText(error)}</li>
                ))}
              </ol>
            </>
          )}
        </div>
      </div>
    </>
  );
}

function Bar({ count, of, tone }: { count: number; of: number; tone: string }): JSX.Element {
  return (
    <td class="share" data-tone={tone} style={{ "--share": `${(100 * count) / Math.max(of, 1)}%` }}>
      {count}
    </td>
  );
}
