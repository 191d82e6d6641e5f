// A picture made of zones, with one token for each history in whichever zone its state belongs to.

import type { Pen } from "../../ui/pen";
import type { Tone } from "../../ui/tones";
import type { Size } from "../../ui/use-size";
import type { FlowPicture } from "./Flow";
import { type Spot, stateAt } from "./motion";

interface TokenPictureSpec<State, Zone> {
  histories: State[][];
  zoneOf(state: State): Zone;
  toneOf(state: State): Tone;
  /** Tokens line up in the order that they entered a zone, unless they go to its head. */
  goesFirst?(state: State): boolean;
  /** How far down the left edge tokens come in, as a share of the height. */
  entrance: number;
  /** A spot for each of the tokens that are in `zone`. */
  arrange(zone: Zone, states: State[], size: Size): Spot[];
  /** Everything behind the tokens. `states` are those that have come in by `us`. */
  drawScenery(pen: Pen, size: Size, states: State[], us: number): void;
  drawToken(pen: Pen, spot: Spot, state: State): void;
}

/** A smaller token has no room for detail, so it is drawn as its tone's mark. */
const DETAILED_RADIUS_MIN = 7;

export function tokenPicture<State extends { atUs: number }, Zone>(
  spec: TokenPictureSpec<State, Zone>,
): FlowPicture {
  const histories = spec.histories.map((history, index) => {
    let stay: { zone: Zone; sinceUs: number } | undefined;
    return history.map((state) => {
      const zone = spec.zoneOf(state);
      if (!stay || stay.zone !== zone) stay = { zone, sinceUs: state.atUs };
      const rank = spec.goesFirst?.(state) ? 0 : stay.sinceUs;
      return { atUs: state.atUs, index, state, zone, rank };
    });
  });
  const tokensAt = (us: number) => histories.flatMap((history) => stateAt(history, us) ?? []);

  return {
    layout(size, us) {
      const tokens = tokensAt(us).sort((one, other) => one.rank - other.rank);
      const spots = histories.map(
        (): Spot => ({ x: 0, y: size.height * spec.entrance, radius: 0 }),
      );
      for (const zone of new Set(tokens.map((token) => token.zone))) {
        const here = tokens.filter((token) => token.zone === zone);
        const arranged = spec.arrange(
          zone,
          here.map(({ state }) => state),
          size,
        );
        for (const [place, { index }] of here.entries()) spots[index] = arranged[place] as Spot;
      }
      return spots;
    },

    draw(pen, size, us, spots) {
      const tokens = tokensAt(us);
      spec.drawScenery(
        pen,
        size,
        tokens.map(({ state }) => state),
        us,
      );
      for (const { index, state } of tokens) {
        const spot = spots[index] as Spot;
        if (spot.radius >= DETAILED_RADIUS_MIN) spec.drawToken(pen, spot, state);
        else pen.mark(spec.toneOf(state), spot.x, spot.y, Math.max(spot.radius * 0.7, 0));
      }
    },
  };
}
