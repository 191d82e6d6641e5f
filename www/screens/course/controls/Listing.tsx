// Real code beside the stage. A scene puts its own things in the gutter, the gaps and the slots.
import "./controls.css";
import type { ComponentChildren, JSX } from "preact";
import { text } from "#messages/course";
import { Code } from "../../../ui/Code";
import { linesOf } from "../listings";

interface ListingProps {
  listing: string;
  /** Whether a line is the one to look at. `number` counts from 1. */
  isLit?(marks: string[], number: number): boolean;
  /** Instead of the line's number. */
  gutter?(marks: string[]): ComponentChildren;
  gap?(site: string): ComponentChildren;
  slot?(index: number): ComponentChildren;
}

export function Listing({ listing, isLit, gutter, gap, slot }: ListingProps): JSX.Element {
  let number = 0;
  return (
    <ol class="listing" aria-label={text().listing}>
      {linesOf(listing).map((line, index) => {
        if (line.type === "gap") {
          const filling = gap?.(line.site);
          return (
            filling && (
              <li key={index} class="listing-gap">
                {filling}
              </li>
            )
          );
        }
        const marks = line.type === "code" ? line.marks : [];
        const source = line.type === "code" ? line.code : line.indent;
        const indent = source.length - source.trimStart().length;
        number++;
        return (
          <li
            key={index}
            data-plain={(line.type === "code" && !marks[0]) || undefined}
            data-lit={isLit?.(marks, number) || undefined}
            style={{ "--indent": indent }}
          >
            <span class="listing-gutter">{gutter ? gutter(marks) : number}</span>
            {line.type === "code" ? <Code>{source.trimStart()}</Code> : slot?.(line.index)}
          </li>
        );
      })}
    </ol>
  );
}
