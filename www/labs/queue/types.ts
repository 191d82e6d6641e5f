import type { QueueDetail, QueueFact } from "#core";
import type { LabOf } from "../../lab-kit/page";

export type QueueLab = LabOf<"queue", QueueDetail, QueueFact>;
