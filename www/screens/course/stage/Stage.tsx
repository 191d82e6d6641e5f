// The course's one picture: actors along the top, and under them what they have said, in order.
import "./stage.css";
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { text } from "#messages/stage";
import { Icon } from "../../../ui/Icon";
import { Mark } from "../../../ui/Prose";
import { useSize } from "../../../ui/use-size";
import type { Beat, Row } from "./beats";
import { fold, TALL } from "./fold";
import type { ActorProps, World } from "./worlds";

/** The least that a row needs, in the stage's own font size. */
const ROW_EM = 1.6;

interface StageProps extends Omit<ActorProps, "past"> {
  world: Pick<World, "actors">;
  beats: Beat[];
  /** How many of the beats have happened. */
  shown: number;
  /** Stands under a message that is held. */
  prompt?: ComponentChildren;
  children?: ComponentChildren;
}

export function Stage({
  world,
  beats,
  shown,
  prompt,
  children,
  ...actorProps
}: StageProps): JSX.Element {
  const [list, { height }] = useSize<HTMLOListElement>();
  const lines = useMemo(() => {
    const emPx = list.current ? Number.parseFloat(getComputedStyle(list.current).fontSize) : 0;
    return fold(beats, height ? height / emPx / ROW_EM : beats.length * TALL);
  }, [beats, height]);
  const { actors } = world;
  const past = beats.slice(0, shown);
  const place = (lane: string): number => actors.findIndex((actor) => actor.lane === lane);

  return (
    <div class="stage card" data-idle={(beats.length === 0 && !children) || undefined}>
      <div class="stage-frame" style={{ "--lanes": actors.length }}>
        <div class="actors">
          {actors.map(({ lane, name, Body }) => (
            <section key={lane} aria-label={name} data-actor={lane}>
              <h2>{name}</h2>
              <Body past={past} {...actorProps} />
            </section>
          ))}
        </div>
        <ol ref={list} class="story" aria-label={text().story} aria-live="polite">
          {lines.map(({ index, folded }) => {
            const row = beats[index]?.row as Row;
            const kind = folded ? "folded" : row.detail ? "tall" : undefined;
            const [from, to] = [place(row.from), place(row.to ?? row.from)];
            return (
              <li
                key={index}
                class={kind}
                data-flagged={(index < shown && !folded && !!row.flag) || undefined}
              >
                {index < shown &&
                  (folded ? (
                    text().folded({ count: folded })
                  ) : (
                    <Said
                      row={row}
                      from={from}
                      to={to}
                      names={[actors[from]?.name, actors[to]?.name]}
                    >
                      {row.fate === "held" && prompt}
                    </Said>
                  ))}
              </li>
            );
          })}
        </ol>
        {children}
      </div>
    </div>
  );
}

interface SaidProps {
  row: Row;
  from: number;
  to: number;
  names: (string | undefined)[];
  children: ComponentChildren;
}

function Said({ row, from, to, names, children }: SaidProps): JSX.Element {
  const { tone, words, detail, tag, fate, flag } = row;
  const way = from === to ? "none" : from < to ? "right" : "left";
  const span = { "--start": Math.min(from, to), "--width": Math.abs(to - from) };
  return (
    <div class="said" style={span} data-tone={flag ? "bad" : tone} data-way={way} data-fate={fate}>
      <span class="visually-hidden">{`${[...new Set(names)].join(" → ")}: `}</span>
      {way !== "none" && <i class="said-arrow" />}
      <span class="chip">
        {tag ? (
          <b class="copy" data-copy={tag}>
            {tag}
          </b>
        ) : fate === "lost" || fate === "crash" ? (
          <Icon name={fate === "lost" ? "scissors" : "bolt"} />
        ) : (
          <Mark tone={flag ? "bad" : tone} />
        )}
        <span>
          {words}
          {detail && <code> {detail}</code>}
        </span>
        {flag && <strong>{flag}</strong>}
      </span>
      {children && <div class="stage-prompt">{children}</div>}
    </div>
  );
}
