import { text } from "#messages/course-queues";
import { queue, queueSides } from "../../../labs/queue";
import { type Chapter, experiment } from "../step";

export const queues: Chapter = {
  text: text,
  steps: [
    experiment({
      name: "poison",
      flavour: "goal",
      page: queue,
      query: "preset=poison",
      show: { sides: queueSides },
      predict: { side: "a", metric: "done", upTo: [30] },
      text: () => text().steps.poison,
    }),
    experiment({
      name: "ignored-dlq",
      flavour: "mistake",
      page: queue,
      query: "preset=ignored",
      show: { sides: queueSides },
      predict: { side: "a", metric: "lost", upTo: [0] },
      text: () => text().steps["ignored-dlq"],
    }),
    experiment({
      name: "new-id",
      flavour: "beyond",
      page: queue,
      query: "preset=new-id",
      show: { sides: queueSides },
      predict: { side: "a", metric: "duplicates", upTo: [0] },
      text: () => text().steps["new-id"],
    }),
    {
      name: "when-dlq",
      flavour: "question",
      page: queue,
      options: ["bad=0&consumers=1&spread-ms=1000", "bad=0&flaky=0.1", "bad=5&cause=corrupt"],
      metric: "deadLettered",
      best: "most",
      text: () => text().steps["when-dlq"],
    },
    {
      name: "on-call",
      flavour: "question",
      page: queue,
      options: ["ignore", "right-fix", "redrive"].map((move) => `move-1=${move}&cause=bug&bad=10`),
      metric: "processed",
      best: "most",
      text: () => text().steps["on-call"],
    },
  ],
};
