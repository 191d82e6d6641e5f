import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { freshSeed } from "#core";
import { text } from "#messages/lab-kit";
import { href, navigate, route, withChanges } from "../../platform/route";
import { Icon, IconButton } from "../../ui/Icon";
import { type Session, SIDES } from "../page";
import { differs } from "../session";
import { Control } from "./Control";
import { More } from "./More";
import { Share } from "./Share";

/** More than this would wrap, and take height from the picture. */
const FRONT_MAX = 3;

interface ControlBarProps {
  session: Session;
  /** The preset's, unless given. */
  controls?: string[];
  /** Those that the view also offers elsewhere, which give way when the bar is full. */
  elsewhere?: string[];
  /** Goes first: the transport, or a view's own controls. */
  children?: ComponentChildren;
}

export function ControlBar({
  session,
  controls,
  elsewhere = [],
  children,
}: ControlBarProps): JSX.Element {
  const { lab, link } = session;
  const [dialog, setDialog] = useState<"more" | "share">();
  const close = (): void => setDialog(undefined);
  const preset = lab.presets.find(({ name }) => name === link.preset) ?? lab.presets[0];
  const all = (controls ?? preset?.controls ?? [])
    .filter((name) => !link.fixed.includes(name))
    .flatMap((name) =>
      (differs(session, name) ? SIDES : [undefined]).map((side) => ({ name, side })),
    );
  const front =
    all.length > FRONT_MAX
      ? all.filter(({ name, side }) => !side || !elsewhere.includes(name))
      : all;
  const reseed = (): void =>
    navigate(
      href(lab.name, withChanges(route.peek().query, { seed: String(freshSeed()), t: null })),
    );

  return (
    <div class="control-bar card">
      {children}
      <div class="front-controls">
        {front.map(({ name, side }) => (
          <Control key={name + side} session={session} name={name} side={side} />
        ))}
      </div>
      <div class="row bar-actions">
        <IconButton icon="dice" label={text().newSeed({ seed: link.seed })} onClick={reseed} />
        <button type="button" class="button" onClick={() => setDialog("more")}>
          <Icon name="sliders" />
          {text().more}
        </button>
        <IconButton icon="share" label={text().share} onClick={() => setDialog("share")} />
      </div>
      {dialog === "more" && <More session={session} onClose={close} />}
      {dialog === "share" && <Share session={session} onClose={close} />}
    </div>
  );
}
