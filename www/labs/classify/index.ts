import { text } from "#messages/classify";
import type { LabOf, LabPage } from "../../lab-kit/page";
import { Classify } from "./Classify";

export const classify: LabPage<LabOf<"classify">> = {
  name: "classify",
  parent: "http",
  text: () => text().lab,
  headline: [],
  tabs: [
    {
      name: "board",
      label: () => text().lab.title,
      heading: () => text().heading,
      Component: Classify,
    },
  ],
};
