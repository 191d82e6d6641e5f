import type { CheckoutDetail, CheckoutFact } from "#core";
import type { LabOf } from "../../lab-kit/page";

export type CheckoutLab = LabOf<"checkout", CheckoutDetail, CheckoutFact>;
