import { text } from "#messages/methods";
import type { LabPage } from "../../lab-kit/page";
import { Methods } from "./Methods";

export const methods: LabPage = {
  name: "methods",
  parent: "http",
  text: () => text().lab,
  headline: [],
  tabs: [
    {
      name: "repeat",
      label: () => text().lab.title,
      heading: () => text().heading,
      Component: Methods,
    },
  ],
};
