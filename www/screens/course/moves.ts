// Moves in words, for the answer key and for whoever reads another's tries.
import { stopLabel } from "./controls/Sliders";
import type { Level, Round } from "./levels";
import { roundWords } from "./words";

/** As `Prose`. */
export function describeMoves(level: Level, round: Round, moves: string[]): string {
  const words = roundWords(level, round);
  const controls = Object.keys(round.controls ?? {});
  const described = moves.map((move, index) => {
    const control = controls[index] ?? "";
    if (level.kind === "tune" && control)
      return `${words.labels[control]}: ${stopLabel(words, control, move)}`;
    if (round.lines)
      return `(${index + 1}) ${round.lines[move] ? `\`${round.lines[move]}\`` : "–"}`;
    return words.labels[move] ?? move;
  });
  return described.length > 0
    ? `${described.join(round.lines ? " " : ", ")}${round.lines ? "" : "."}`
    : "";
}
