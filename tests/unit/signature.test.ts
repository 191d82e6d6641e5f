// The bench against the providers' own libraries: each must reach the other's verdict.
import * as octokit from "@octokit/webhooks-methods";
import { Webhook } from "standardwebhooks";
import Stripe from "stripe";
import { afterEach, describe, expect, test, vi } from "vitest";
import { report, toQuery } from "../../cli/core.ts";

const SENT_S = 1_800_000_000;
const ID = "msg_1";
const [SECRET, OLD_SECRET] = ["the present secret, of 32 bytes.", "an older one"].map(
  (key) => `whsec_${btoa(key)}`,
);
const BODIES = [
  '{"paid": true}',
  '{\r\n  "città": "Forlì 🍕 + 100% & more"\r\n}\n',
  JSON.stringify({ long: "x".repeat(100_000) }),
];

const LIBRARIES = {
  standard: {
    sign: (secret, body) => new Webhook(secret).sign(ID, new Date(SENT_S * 1000), body),
    join: (first, second) => `${first} ${second}`,
    verify({ secret, body, header, now }) {
      vi.setSystemTime(now * 1000);
      const headers = { "webhook-id": ID, "webhook-timestamp": `${SENT_S}` };
      return new Webhook(secret).verify(body, { ...headers, "webhook-signature": header });
    },
  },
  stripe: {
    sign: (secret, payload) =>
      Stripe.webhooks.generateTestHeaderString({ payload, secret, timestamp: SENT_S }),
    join: (first, second) => `${first},${second.split(",")[1]}`,
    verify: ({ secret, body, header, now }) =>
      Stripe.webhooks.constructEvent(body, header, secret, undefined, undefined, now * 1000),
  },
  github: {
    sign: octokit.sign,
    verify: ({ secret, body, header }) => octokit.verify(secret, body, header),
  },
};

afterEach(() => vi.useRealTimers());

describe.each(Object.entries(LIBRARIES))("%s", (scheme, library) => {
  const bench = (values) =>
    report("signature", toQuery({ scheme, id: ID, timestamp: SENT_S, ...values }));

  async function verdict(changes) {
    const values = { secret: SECRET, body: BODIES[0], now: SENT_S, ...changes };
    values.header ??= await library.sign(SECRET, BODIES[0]);
    const theirs = await (async () => library.verify(values))().then(Boolean, () => false);
    const { summary, detail } = bench(values);
    expect(summary.valid, values.header).toBe(Number(theirs));
    return detail.rejection ?? "valid";
  }

  test("both write the same header and accept it", async () => {
    for (const body of BODIES) {
      const header = await library.sign(SECRET, body);
      expect(bench({ secret: SECRET, body, header: "" }).detail.expected.header).toBe(header);
      expect(await verdict({ body, header })).toBe("valid");
    }
  });

  test("both refuse another body, secret or signature", async () => {
    const header = await library.sign(SECRET, BODIES[0]);
    expect(await verdict({ body: '{"paid": false}' })).toBe("mismatch");
    expect(await verdict({ body: JSON.stringify(JSON.parse(BODIES[0])) })).toBe("mismatch");
    expect(await verdict({ secret: OLD_SECRET })).toBe("mismatch");
    expect(await verdict({ header: header.slice(0, -4) })).toBe("mismatch");
    expect(await verdict({ header: header.replace(/v1|sha256/, "v0") })).toBe("no-signature");
  });

  const slip = (changes) =>
    bench({ secret: SECRET, body: BODIES[0], now: SENT_S, ...changes }).detail.mistake;

  test("both refuse a header that was copied badly, and the bench names the slip", async () => {
    const right = await library.sign(SECRET, BODIES[0]);
    const slips = [
      ["upper-case", right.replace(/[0-9a-f]{64}/, (hex) => hex.toUpperCase())],
      ["upper-case", right.replace(/v1|sha256/, (label) => label.toUpperCase())],
      ["upper-case", right.replace(/^t=/, "T=")],
      ["header-spaces", right.replace(/,|=/, "$& ").replace("t= ", "t =")],
      ["header-spaces", right.replace(",", ", ")],
      ["header-spaces", right.replace(",", ",\n").replace("v1", "V1")],
      ["quoted-header", `"${right}"`],
      ["quoted-header", `“${right}”`],
      ["quoted-header", `'${bench({}).detail.headerName}: ${right}'`],
    ];
    for (const [name, header] of slips.filter(([, header]) => header !== right)) {
      expect(await verdict({ header }), header).not.toBe("valid");
      expect(slip({ header }), header).toBe(name);
      expect(slip({ header, secret: OLD_SECRET }), header).toBeNull();
    }
    expect(await verdict({ secret: `"${SECRET}"` })).not.toBe("valid");
    expect(slip({ header: right, secret: `"${SECRET}"` })).toBe("quoted-secret");
  });

  test("both refuse JSON whose escapes were rewritten", async () => {
    const sent = String.raw`{"note":"\u003cb\u003e"}`;
    const changes = {
      header: await library.sign(SECRET, sent),
      body: JSON.stringify(JSON.parse(sent)),
    };
    expect(await verdict(changes)).toBe("mismatch");
    expect(slip(changes)).toBe("escapes");
  });

  test("both agree on every header that is one character away from a right one", async () => {
    const right = await library.sign(SECRET, BODIES[0]);
    const headers = [...`${right} `].flatMap((old, at) =>
      ["", old.toUpperCase(), ...[..." ,=0"].map((added) => added + old)].map((put) =>
        // HTTP itself drops white space at the ends.
        (right.slice(0, at) + put + right.slice(at + 1)).trim(),
      ),
    );
    for (const header of new Set(headers)) await verdict({ header });
  });

  test("both draw the line at the same second", async () => {
    const found = [];
    for (const ageS of [-301, -300, 300, 301]) found.push(await verdict({ now: SENT_S + ageS }));
    const expected = {
      standard: ["too-new", "valid", "valid", "too-old"],
      stripe: ["valid", "valid", "valid", "too-old"],
      github: ["valid", "valid", "valid", "valid"],
    };
    expect(found).toEqual(expected[scheme]);
  });

  test.runIf(library.join)("one right signature among several is enough", async () => {
    const [old, present] = [OLD_SECRET, SECRET].map((secret) => library.sign(secret, BODIES[0]));
    expect(await verdict({ header: library.join(old, present) })).toBe("valid");
    expect(await verdict({ header: library.join(present, old) })).toBe("valid");
    expect(await verdict({ header: library.join(old, old) })).toBe("mismatch");
  });
});
