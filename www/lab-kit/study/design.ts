import type { Session, SideName } from "../page";
import { paramText, valueText } from "../param-text";
import { differs } from "../session";

/** What sets a side apart from the other, leaving out a parameter that is being swept. */
export function design(session: Session, side: SideName, swept?: string): string {
  const { lab, page, link } = session;
  return lab.params
    .filter(({ name }) => name !== swept && differs(session, name))
    .map(
      (param) =>
        `${paramText(page, param.name).label}: ${valueText(page, param, link[side].settings[param.name] ?? "")}`,
    )
    .join(", ");
}

/** The same for a saved picture, which has no card to say whose it is. */
export function sideName(session: Session, side: SideName, swept?: string): string {
  return [side.toUpperCase(), design(session, side, swept)].filter(Boolean).join(" · ");
}
