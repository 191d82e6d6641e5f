import type { LabPage } from "../../lab-kit/page";
import { Classify } from "./Classify";
import { labText, text } from "./strings";

export const classify: LabPage = {
  name: "classify",
  parent: "http",
  text: labText,
  headline: [],
  views: [
    {
      name: "board",
      label: () => labText().title,
      heading: () => text().heading,
      Component: Classify,
    },
  ],
};
