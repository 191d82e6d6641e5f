import { text } from "#messages/signature";
import type { LabOf, LabPage } from "../../lab-kit/page";
import { Bench } from "./Bench";

export const signature: LabPage<LabOf<"signature">> = {
  name: "signature",
  parent: "webhook",
  text: () => text().lab,
  headline: [],
  inMenu: ["bench"],
  tabs: [
    {
      name: "bench",
      label: () => text().lab.title,
      heading: () => text().heading,
      Component: Bench,
    },
  ],
};
