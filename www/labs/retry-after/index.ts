import type { LabPage } from "../../lab-kit/page";
import { RetryAfter } from "./RetryAfter";
import { labText, text } from "./strings";

export const retryAfter: LabPage = {
  name: "retry-after",
  parent: "http",
  text: labText,
  headline: [],
  views: [
    {
      name: "calculator",
      label: () => labText().title,
      heading: () => text().heading,
      Component: RetryAfter,
    },
  ],
};
