// How the class voted, with the second vote beside the first.
import type { JSX } from "preact";
import type { RoomPoll } from "#core";
import { text as courseText } from "#messages/course";
import { text } from "#messages/room";
import { number, percent } from "../../../i18n/format";
import { Icon } from "../../../ui/Icon";
import type { QuestionCard } from "../cue";
import { Worded } from "../Worded";

export function Histogram({ card, poll }: { card: QuestionCard; poll: RoomPoll }): JSX.Element {
  const { histograms, answers } = poll;
  const isAnswered = answers.length > 0;
  const tallest = Math.max(...histograms.map(({ counts, total }) => Math.max(...counts) / total));
  return (
    <>
      <h1 class="goal">
        <Worded card={card} words={card.wording} />
      </h1>
      <table class="histogram card">
        <thead>
          <tr>
            <td />
            {histograms.map(({ total, right }, vote) => (
              <th key={vote} scope="col">
                {text().vote({ nth: histograms.length > 1 ? String(vote + 1) : "only", total })}
                {isAnswered && <b>{text().right({ share: right / total })}</b>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {card.labels.map((label, option) => {
            const isRight = answers.includes(option);
            return (
              <tr key={option} data-tone={isRight ? "good" : isAnswered ? "muted" : "request"}>
                <th scope="row">
                  {isRight && <Icon name="check" />} <Worded card={card} words={label} />
                  {isRight && (
                    <span class="visually-hidden">{` (${courseText().rightAnswer})`}</span>
                  )}
                </th>
                {histograms.map(({ counts, total }, vote) => {
                  const count = counts[option] ?? 0;
                  return (
                    <td key={vote} data-votes={count}>
                      <div style={{ "--share": count / total / tallest }}>
                        <i />
                        <b>{percent(count / total)}</b> <small>({number(count)})</small>
                      </div>
                    </td>
                  );
                })}
              </tr>
            );
          })}
        </tbody>
      </table>
    </>
  );
}
