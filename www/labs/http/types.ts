import type { HttpDetail } from "#core";
import type { LabOf } from "../../lab-kit/page";

export type HttpLab = LabOf<"http", HttpDetail>;
