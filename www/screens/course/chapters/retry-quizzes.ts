import { text } from "#messages/course-retries";
import { classify } from "../../../labs/classify";
import { herd } from "../../../labs/herd";
import type { Quiz } from "../step";

export const retryQuizzes: Quiz[] = [
  {
    name: "short-outage",
    flavour: "question",
    page: herd,
    options: [
      "backoff=additive&attempts=5",
      "backoff=immediate&attempts=10",
      "backoff=immediate&attempts=30",
    ].map((client) => `${client}&clients=20&outage=refuse&outage-end-ms=2000`),
    metric: "served",
    best: "most",
    text: () => text().steps["short-outage"],
  },
  {
    name: "which-backoff",
    flavour: "question",
    page: herd,
    options: ["backoff=fixed&base-ms=1000", "backoff=exponential", "backoff=full"].map(
      (client) => `${client}&clients=300`,
    ),
    metric: "served",
    best: "most",
    text: () => text().steps["which-backoff"],
  },
  {
    name: "which-status",
    flavour: "question",
    page: classify,
    options: ["status=404", "status=429", "status=501"].map((status) => `${status}&method=GET`),
    metric: "retry",
    best: "most",
    text: () => text().steps["which-status"],
  },
];
