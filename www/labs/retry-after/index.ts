import { text } from "#messages/retry-after";
import type { LabOf, LabPage } from "../../lab-kit/page";
import { RetryAfter } from "./RetryAfter";

export const retryAfter: LabPage<LabOf<"retry-after">> = {
  name: "retry-after",
  parent: "http",
  text: () => text().lab,
  headline: [],
  inMenu: ["calculator"],
  tabs: [
    {
      name: "calculator",
      label: () => text().lab.title,
      heading: () => text().heading,
      Component: RetryAfter,
    },
  ],
};
