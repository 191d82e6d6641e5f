import type { ScheduleDetail } from "#core";
import type { LabOf } from "../../lab-kit/page";

export type ScheduleLab = LabOf<"schedule", ScheduleDetail>;
