// The course's rounds as its files declare them, and playing one through the page.
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";

const read = (path) => JSON.parse(readFileSync(`content/${path}.json`, "utf8"));
const { chapters, further } = read("course");

export const MAIN_PATH = Object.values(chapters).flat();
export const ROUNDS = [...MAIN_PATH, ...further].flatMap((level) => {
  const { rounds = [{}], ...shared } = read(`levels/${level}`);
  return rounds.map((round) => ({ level, name: level, ...shared, ...round }));
});

export const linkTo = ({ level, name }, moves) =>
  `#/course?step=${level}&round=${name}${moves ? `&moves=${moves.join()}` : ""}`;

export const goal = (page) => page.locator("[data-goal]");
export const sentence = (page) => page.locator(".level-foot [role=status]");
export const nextLink = (page) => page.locator(".level-actions > a");

/** Makes a round's moves with `act`, which taps or presses a control. A prediction is a guess. */
export async function solve(page, round, act) {
  const { kind, game, solution, controls } = round;
  await expect(goal(page)).toHaveAttribute("data-goal", round.name);
  await expect(goal(page)).toHaveAttribute("data-met", "false");
  if (kind === "write") return;
  if (game === "predict") {
    await act(page.locator("[data-move]").first());
    await expect(page.locator("[data-answer]")).toHaveCount(1);
    return;
  }
  for (const [index, move] of solution.entries()) {
    if (round.lines) {
      if (move === "none") continue;
      await act(page.locator(`[data-slot="${index}"]`));
      await act(page.locator(`[data-line="${move}"]`));
    } else if (round.start) {
      const [name, stops] = Object.entries(controls)[index];
      await page.locator(`input[name="${name}"]`).fill(String(stops.indexOf(move)));
    } else await act(page.locator(`[data-move="${move}"]:enabled`));
  }
  if (round.lines) await act(page.locator(".run"));
  await expect(goal(page)).toHaveAttribute("data-met", "true");
}
