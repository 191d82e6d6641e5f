import type { HerdDetail } from "#core";
import type { LabOf } from "../../lab-kit/page";

export type HerdLab = LabOf<"herd", HerdDetail>;
