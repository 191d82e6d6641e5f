// One tile for each client, with the number that its phone shows.
import type { JSX } from "preact";
import type { RoomAccount, RoomStanding } from "#core";
import { text } from "#messages/room";
import { euros } from "../../../i18n/format";
import { Mark } from "../../../ui/Prose";
import type { Tone } from "../../../ui/tones";
import { type Size, useSize } from "../../../ui/use-size";

const TILE_ASPECT = 1.35;
const TILE_WIDTH_MAX = 150;

const TONES: Partial<Record<RoomStanding, Tone>> = {
  trying: "request",
  paid: "good",
  "gave-up": "bad",
};

/** The widest tile of which `count` fit. */
function tileWidth(count: number, { width, height }: Size): number {
  const inRows = (_: unknown, index: number): number =>
    Math.min(width / Math.ceil(count / (index + 1)), (height / (index + 1)) * TILE_ASPECT);
  return Math.floor(
    Math.min(TILE_WIDTH_MAX, Math.max(0, ...Array.from({ length: count }, inRows))) - 0.1,
  );
}

/** With `cents`, each tile is a bank statement. */
export function Accounts({
  accounts,
  cents,
}: {
  accounts: RoomAccount[];
  cents: number | undefined;
}): JSX.Element {
  const [box, size] = useSize<HTMLDivElement>();
  const width = tileWidth(accounts.length, size);
  const phones = accounts.findLastIndex(({ seat }) => seat !== null);
  return (
    <div ref={box} class="accounts" style={{ "--width": `${width}px`, "--aspect": TILE_ASPECT }}>
      {accounts.map(({ seat, standing, charges }, index) => {
        const tone = charges > 1 ? "bad" : (TONES[standing] ?? "muted");
        return (
          <div
            key={seat ?? phones - index}
            class={seat === null ? "simulated" : undefined}
            data-tone={tone}
            data-seat={seat}
            data-charges={charges}
          >
            <span>
              <Mark tone={tone} /> {seat ?? text().sim}
            </span>
            {cents && <b key={charges}>{`−${euros(charges * cents)}`}</b>}
          </div>
        );
      })}
    </div>
  );
}
