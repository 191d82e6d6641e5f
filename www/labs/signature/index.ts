import type { LabPage } from "../../lab-kit/page";
import { Bench } from "./Bench";
import { labText, text } from "./strings";

export const signature: LabPage = {
  name: "signature",
  parent: "webhook",
  text: labText,
  headline: [],
  views: [
    {
      name: "bench",
      label: () => labText().title,
      heading: () => text().heading,
      Component: Bench,
    },
  ],
};
