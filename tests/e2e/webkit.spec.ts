// Safari's engine, on the offline file.
import { expect, test } from "@playwright/test";
import { riprova } from "../cli/riprova";
import { listing } from "../unit/code/programs";
import { withWebKit } from "./webkit";

test.skip(process.platform !== "linux", "WebKitGTK runs only on Linux");

test("in WebKit, a lab gives the command's figures", async () => {
  const { stdout } = await riprova("run", "payments", "--key", "none", "--seed", "7");
  const { doubleCharged, charges } = JSON.parse(stdout).summary;
  expect(doubleCharged).toBeGreaterThan(0);
  await withWebKit(async (webkit) => {
    await webkit.goto("#/payments?a.key=none&seed=7&t=end");
    for (const [metric, expected] of Object.entries({ doubleCharged, charges })) {
      const figure = `[data-side=a] [data-metric=${metric}]`;
      await expect.poll(() => webkit.attribute(figure, "data-value")).toBe(String(expected));
    }
  });
});

test("in WebKit, the editor opens and code is graded", async () => {
  await withWebKit(async (webkit) => {
    const failedChecks = async (code) => {
      await webkit.goto(`#/code?${new URLSearchParams({ exercise: "pay", code, lang: "en" })}`);
      expect(await webkit.text(".code-editor")).toContain("function");
      await webkit.click(".code-bench .primary");
      await webkit.text("[data-check][data-result]");
      return webkit.evaluate(() => document.querySelectorAll("[data-result=fail]").length);
    };
    expect(await failedChecks(listing("pay", "starter"))).toBeGreaterThan(0);
    expect(await failedChecks(listing("pay", "solution"))).toBe(0);
    for (const [code, line] of [
      ["async function pay() {\n  try {\n    await fecth('/');\n  } catch {}\n}", 3],
      ["function pay() {\n  return fetch('/', { body: 'on a GET' });\n}", 2],
      ["function pay() {\n\n  const = 1;\n}", 3],
      ["function pay() {\n  for (;;);\n}", 2],
    ]) {
      await failedChecks(code);
      expect(await webkit.text(".check-verdict")).toContain(`line ${line}`);
    }
  });
});
