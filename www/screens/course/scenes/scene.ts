import type { Turn } from "#core";
import type { Attempt } from "../level/attempt";

/** A scene draws the core's turn, and offers its moves. It decides nothing. */
export interface SceneProps {
  attempt: Attempt;
  turn: Turn;
  /** Call it when the picture has caught up with this turn. The verdict waits until then. */
  onShown(): void;
}
