import type { LabPage } from "../../lab-kit/page";
import { Methods } from "./Methods";
import { labText, text } from "./strings";

export const methods: LabPage = {
  name: "methods",
  parent: "http",
  text: labText,
  headline: [],
  views: [
    {
      name: "repeat",
      label: () => labText().title,
      heading: () => text().heading,
      Component: Methods,
    },
  ],
};
