import { text } from "#messages/retry-after";
import type { LabPage } from "../../lab-kit/page";
import { RetryAfter } from "./RetryAfter";

export const retryAfter: LabPage = {
  name: "retry-after",
  parent: "http",
  text: () => text().lab,
  headline: [],
  tabs: [
    {
      name: "calculator",
      label: () => text().lab.title,
      heading: () => text().heading,
      Component: RetryAfter,
    },
  ],
};
