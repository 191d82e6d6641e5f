import { text } from "#messages/methods";
import type { LabPage } from "../../lab-kit/page";
import { Methods } from "./Methods";
import type { MethodsLab } from "./types";

export const methods: LabPage<MethodsLab> = {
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
