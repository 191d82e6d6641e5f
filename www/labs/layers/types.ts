import type { LayersDetail } from "#core";
import type { LabOf } from "../../lab-kit/page";

export type LayersLab = LabOf<"layers", LayersDetail>;
