import type { WebhookDetail, WebhookFact } from "#core";
import type { LabOf } from "../../lab-kit/page";

export type WebhookLab = LabOf<"webhook", WebhookDetail, WebhookFact>;
