// Taking files in, from a drop anywhere on the page or a picker, and saying what became of each.
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { text } from "#messages/homework";
import { DROPPED_MAX, droppedFiles } from "./dropped";
import { addFiles, type Receipt, STUDENTS_MAX } from "./roster";

export type Intake = Receipt[] | "too-many" | undefined;

export function useIntake(): { intake: Intake; take(files: File[]): void; forget(): void } {
  const [intake, setIntake] = useState<Intake>();
  const take = async (files: File[]): Promise<void> =>
    setIntake(files.length > DROPPED_MAX ? "too-many" : await addFiles(files));
  // Before the first paint, or an early drop would make the browser open the file instead.
  useLayoutEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const onDrop = (event: DragEvent): void => {
      event.preventDefault();
      if (event.dataTransfer) void droppedFiles(event.dataTransfer).then(take);
    };
    addEventListener("dragover", (event) => event.preventDefault(), { signal });
    addEventListener("drop", onDrop, { signal });
    return () => controller.abort();
  }, []);
  return { intake, take, forget: () => setIntake(undefined) };
}

export function Receipts({ intake }: { intake: Intake }): JSX.Element | undefined {
  if (intake === "too-many") return <p>{text().marks.tooMany({ limit: DROPPED_MAX })}</p>;
  if (!intake) return undefined;
  const { fates, added } = text().marks;
  const words = { ...text().refusals, ...fates, full: fates.full({ limit: STUDENTS_MAX }) };
  const count = intake.filter(({ fate }) => fate === "added" || fate === "replaces").length;
  return (
    <>
      <b>{added({ count, skipped: intake.length - count })}</b>
      {intake.map(
        ({ file, fate }, index) =>
          fate !== "added" && (
            <p key={index} data-fate={fate}>
              <code>{file}</code> {words[fate]}
            </p>
          ),
      )}
    </>
  );
}
