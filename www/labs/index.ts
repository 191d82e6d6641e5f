import type { LabPage } from "../lab-kit/page";
import { checkout } from "./checkout";
import { classify } from "./classify";
import { contention } from "./contention";
import { herd } from "./herd";
import { http } from "./http";
import { layers } from "./layers";
import { methods } from "./methods";
import { payments } from "./payments";
import { queue } from "./queue";
import { retryAfter } from "./retry-after";
import { schedule } from "./schedule";
import { signature } from "./signature";
import { webhook } from "./webhook";

// biome-ignore format: one line a lab, in the order of their cards and tabs
export const LAB_PAGES: LabPage[] = [
  payments,
  herd,
  layers,
  contention,
  http,
  methods,
  classify,
  schedule,
  retryAfter,
  queue,
  webhook,
  signature,
  checkout,
];
