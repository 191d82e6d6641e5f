// A listing with empty slots, and the lines that could fill them. A line is tapped or dragged.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { text } from "#messages/course";
import { Code } from "../../../ui/Code";
import type { Round } from "../levels";
import { EMPTY, filled } from "../listings";
import { Listing } from "./Listing";

interface AssemblyProps {
  round: Round;
  /** The name of the line in each slot. */
  placed: string[];
  faultyLine: number | undefined;
  onChange(placed: string[]): void;
}

export function Assembly({ round, placed, faultyLine, onChange }: AssemblyProps): JSX.Element {
  const { listing = "", lines = {}, solution = [] } = round;
  const slots = filled(round, placed);
  const [held, setHeld] = useState<string>();
  const [target, setTarget] = useState<number>();
  // Where a slot may stay empty, choosing one for the learner would give the answer away.
  const fillsInOrder = !solution.includes(EMPTY);

  const put = (name: string, index: number): void => {
    const displaced = slots[index] as string;
    onChange(
      slots.map((other, at) =>
        at === index ? name : other === name && name !== EMPTY ? displaced : other,
      ),
    );
    setHeld(undefined);
    setTarget(undefined);
  };
  const tapLine = (name: string): void => {
    const index = slots.includes(name)
      ? undefined
      : (target ?? (fillsInOrder ? slots.indexOf(EMPTY) : -1));
    if (index === undefined) put(EMPTY, slots.indexOf(name));
    else if (index >= 0) put(name, index);
    else setHeld(held === name ? undefined : name);
  };
  const tapSlot = (index: number): void => {
    if (held || slots[index] !== EMPTY) put(held ?? EMPTY, index);
    else setTarget(target === index ? undefined : index);
  };
  const dragging = (name: string): JSX.IntrinsicElements["button"] => ({
    draggable: name !== EMPTY,
    onDragStart({ dataTransfer }) {
      dataTransfer?.setData("text/plain", lines[name] ?? "");
      setHeld(name);
    },
    onDragEnd: () => setHeld(undefined),
  });

  const slot = (index: number): JSX.Element => {
    const name = slots[index] as string;
    return (
      <button
        type="button"
        class="slot"
        data-slot={index}
        data-empty={name === EMPTY || undefined}
        data-open={held !== undefined || target === index || undefined}
        {...dragging(name)}
        onDragOver={(event) => held && event.preventDefault()}
        onDrop={(event) => {
          event.preventDefault();
          tapSlot(index);
        }}
        onClick={() => tapSlot(index)}
      >
        <span class="visually-hidden">{text().mend.slot({ nth: index + 1 })} </span>
        {name === EMPTY ? (
          held ? (
            text().mend.putHere
          ) : (
            text().mend.empty
          )
        ) : (
          <Code>{lines[name] ?? ""}</Code>
        )}
      </button>
    );
  };

  return (
    <div class="card code-side assembly">
      <Listing listing={listing} slot={slot} isLit={(_, number) => number === faultyLine} />
      <fieldset class="tray" aria-label={text().mend.tray}>
        {Object.entries(lines).map(([name, code]) => (
          <button
            key={name}
            type="button"
            class="slot"
            data-line={name}
            data-used={slots.includes(name) || undefined}
            aria-pressed={held === name || slots.includes(name)}
            {...dragging(name)}
            onClick={() => tapLine(name)}
          >
            <Code>{code}</Code>
          </button>
        ))}
      </fieldset>
    </div>
  );
}
