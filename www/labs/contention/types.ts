import type { ContentionDetail } from "#core";
import type { LabOf } from "../../lab-kit/page";

export type ContentionLab = LabOf<"contention", ContentionDetail>;
