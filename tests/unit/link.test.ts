import { expect, test } from "vitest";
import { readLink, writeLink } from "../../www/platform/link";

const isText = (_, name) => name === "body";
const read = (hash) => writeLink(readLink(hash, isText));

test.each([
  "#/herd?seed=7&amp;clients=50",
  "#/herd?seed=7&amp;amp;clients=50",
  "#/herd?seed=7&#38;clients=50",
  "#/herd?seed=7&amp%3Bclients=50",
  "#/herd?seed=7&clients=50.",
  "#/herd?seed=7&clients=50).",
  "#/herd?seed=7&clients=50%3E,%20",
  "#/herd?seed=7&clients=50%C2%BB!",
  "#/herd?seed=7&clients=50&.",
  "#/herd?utm_source=mail&seed=7&clients=50&fbclid=IwAR-x_1).",
  "#/herd?seed=7&clients=50?utm_source=mail&UTM_medium=x",
  "#/Herd/?Seed=7&clients=50&gclid=1&mc_cid=2&igsh=3",
])("%s opens as the clean link does", (hash) => {
  expect(read(hash)).toBe("#/herd?seed=7&clients=50");
});

test.each([
  ["#/herd).", "#/herd"],
  ["#/herd%3E", "#/herd"],
  ["#/herd?fbclid=1", "#/herd"],
  ["#/.", "#/"],
  ["", "#/"],
  ["#/herd?embed).", "#/herd?embed"],
  ["#/herd?t=2&lang=en&t=end&lang=it", "#/herd?t=end&lang=it"],
  ["#/herd?sede=7&key=f(x)", "#/herd?sede=7&key=f%28x%29"],
])("%s is %s", (hash, clean) => {
  expect(read(hash)).toBe(clean);
});

test.each(["Hello.", ":)", '{"a":[1]}', "a &amp; b?utm_source=x", "x, ", "*"])(
  "the text %s survives, and its link ends in no punctuation",
  (body) => {
    const hash = writeLink({ screen: "signature", query: new URLSearchParams({ body }) });
    expect(readLink(hash, isText).query.get("body")).toBe(body);
    expect(hash).toMatch(/[\w+]$/);
  },
);

test("text written by hand keeps its last characters", () => {
  expect(readLink("#/signature?body=Hi:).", isText).query.get("body")).toBe("Hi:).");
});
