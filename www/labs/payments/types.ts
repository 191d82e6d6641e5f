import type { PaymentFact, PaymentsDetail } from "#core";
import type { LabOf } from "../../lab-kit/page";

export type PaymentsLab = LabOf<"payments", PaymentsDetail, PaymentFact>;
