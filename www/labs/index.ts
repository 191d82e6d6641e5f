import type { LabPage } from "../lab/page";
import { payments } from "./payments";

// biome-ignore format: one line a lab, in the header's order
export const LAB_PAGES: LabPage[] = [
  payments,
];
