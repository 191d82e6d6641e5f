import type { Repeated } from "#core";
import { text } from "#messages/course-idempotency";
import { momentTimeline } from "../../../lab-kit/playback";
import type { SideBySide } from "../../../lab-kit/SideBySide";
import { methods } from "../../../labs/methods";
import { Server } from "../../../labs/methods/Methods";
import type { MethodsLab } from "../../../labs/methods/types";
import { type Chapter, experiment } from "../step";

const REQUEST_EVERY_US = 1e6;

/** The methods lab has no clock, so here it is given one: a request each second. */
const repeating: SideBySide<MethodsLab> = {
  figures: () => [],
  Scene: ({ run, time }) => (
    <div class="methods single">
      <Server
        request={run.settings.request as Repeated}
        times={Math.floor(time.value / REQUEST_EVERY_US)}
      />
    </div>
  ),
  legend: () => text().legend,
  conclusion: () => "",
  timeline: ({ a }) => {
    const sent = a.detail.responses.map((_, index) => (index + 1) * REQUEST_EVERY_US);
    return { ...momentTimeline([0, ...sent]), lengthMs: sent.length * 1_000 };
  },
};

export const idempotency: Chapter = {
  text: text,
  steps: [
    experiment({
      name: "same-effect",
      flavour: "goal",
      page: methods,
      query: "times=3&a.request=delete&b.request=post",
      show: { sides: repeating },
      predict: { side: "a", metric: "effects", upTo: [0, 1] },
      text: () => text().steps["same-effect"],
    }),
    {
      name: "safe-to-repeat",
      flavour: "question",
      page: methods,
      options: ["request=post", "request=patch-add", "request=patch-set"].map(
        (request) => `${request}&times=3`,
      ),
      metric: "effects",
      best: "least",
      text: () => text().steps["safe-to-repeat"],
    },
  ],
};
