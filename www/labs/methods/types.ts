import type { MethodsDetail } from "#core";
import type { LabOf } from "../../lab-kit/page";

export type MethodsLab = LabOf<"methods", MethodsDetail>;
