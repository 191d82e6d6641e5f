// The homework modules with the real core. Levels are played in this thread, in place of a worker.
import { readFileSync } from "node:fs";
import { vi } from "vitest";
import { initSync, play } from "#core";

initSync({ module: readFileSync("pkg/riprova_bg.wasm") });

vi.mock("../../../www/platform/core/parts", () => ({ parts: { bytes: new ArrayBuffer(1) } }));
vi.mock("../../../www/platform/core/pool", () => ({
  callCore: async (_, args) => play(...args),
}));

export const WHOLE = {
  format: "riprova-homework",
  version: 1,
  name: "Anna Rossi",
  id: "a",
  savedAt: "2026-03-01T10:00:00.000Z",
  assignment: null,
  rounds: {},
  code: {},
};

export const fileOf = (fields = {}, name = "work.json") =>
  new File([JSON.stringify({ ...WHOLE, ...fields })], name);
