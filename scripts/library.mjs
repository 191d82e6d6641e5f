// Checks the Rust library as a user gets it: without the `playground` feature, from another crate.
import { readdirSync } from "node:fs";
import { join, parse } from "node:path";
import { fail, root, run } from "./tools.mjs";

const OUTSIDE = ["--manifest-path", join(root, "tests", "outside", "Cargo.toml")];

/** Each direct dependency, with the features that the library turns on in a user's build. */
const DEPENDENCIES = [
  "base64 alloc",
  "hmac",
  "httpdate",
  "sha2",
  "subtle",
  "thiserror default,std",
];

function checkDependencies() {
  const view = ["--target", "all", "--edges", "no-dev", "--depth", "1", "--prefix", "none"];
  const args = ["tree", ...OUTSIDE, "--package", "riprova", ...view, "--format", "{p} {f}"];
  const [, ...lines] = run("cargo", args, { capture: true }).trim().split(/\r?\n/);
  const found = lines.map((line) => line.replace(/ v\S+/, "").trim()).join("; ");
  const expected = DEPENDENCIES.join("; ");
  if (found !== expected) fail(`the library should depend on ${expected}, not on ${found}.`);
}

checkDependencies();
run("cargo", ["test", "--doc"]);
run("cargo", ["run", ...OUTSIDE]);
run("cargo", ["doc", ...OUTSIDE, "--package", "riprova", "--no-deps"], {
  env: { RUSTDOCFLAGS: "-D warnings" },
});
for (const file of readdirSync(join(root, "examples"))) {
  run("cargo", ["run", "--example", parse(file).name]);
}
