import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { text } from "#messages/http";
import { duration } from "../../i18n/format";
import type { SceneProps } from "../../lab-kit/SideBySide";
import { Canvas } from "../../ui/Canvas";
import { Dialog } from "../../ui/Dialog";
import { Term } from "../../ui/Prose";
import { drawTowers, EXCHANGE_TONES } from "./towers";
import type { HttpLab } from "./types";

export function Scene({ run, runs, time, endUs }: SceneProps<HttpLab>): JSX.Element {
  const [opened, open] = useState<number | "all">();
  const { clients } = run.detail;
  const heights = [...runs.a.detail.clients, ...runs.b.detail.clients].map(({ length }) => length);
  const [shown, total] = [clients.length, run.settings.clients];
  const foot = text().foot({ shown, total, sampled: shown < total });
  const towers = { clients, tallest: Math.max(...heights), endUs, foot };

  return (
    <>
      <Canvas
        label={text().picture}
        draw={(pen, size) => drawTowers(pen, size, towers, time.value)}
        onPick={(x, _, { width }) => open(Math.floor((x / width) * clients.length))}
      />
      <div class="row">
        <button type="button" class="button small" onClick={() => open("all")}>
          {text().table}
        </button>
      </div>
      {opened !== undefined && (
        <Dialog
          title={`${text().table} (${run.side.toUpperCase()})`}
          onClose={() => open(undefined)}
        >
          <table class="table">
            <tbody>
              {clients.map(
                (attempts, client) =>
                  (opened === "all" || opened === client) && (
                    <tr key={client}>
                      <th scope="row">{`#${client + 1}`}</th>
                      <td class="row">
                        {attempts.map(({ answeredUs, status, exchange }) => (
                          <span key={answeredUs}>
                            <Term tone={EXCHANGE_TONES[exchange]} text={String(status)} />{" "}
                            {duration(answeredUs)}
                          </span>
                        ))}
                      </td>
                    </tr>
                  ),
              )}
            </tbody>
          </table>
        </Dialog>
      )}
    </>
  );
}
