// Things that happen to a webhook on its way. Each is laid over the bench's values, so that
// switching it off brings back whatever was pasted.
import { report, type Scheme, type SignatureDetail } from "#core";

export interface Values {
  scheme: Scheme;
  secret: string;
  body: string;
  header: string;
  id: string;
  timestamp: string;
  now: string;
}

const RETIRED_SECRET = "whsec_dGhlIHJldGlyZWQgc2VjcmV0";
const REPLAY_AFTER_S = 600;

export function toQuery(values: Values): string {
  return String(new URLSearchParams({ ...values }));
}

/** The header that a provider would send, if these values can be signed. */
export function sign(values: Values): string | undefined {
  try {
    const { detail } = report("signature", toQuery({ ...values, header: "", now: "0" }));
    return (detail as SignatureDetail).expected?.header;
  } catch {
    // The bench is already showing why the core refuses them.
    return undefined;
  }
}

function reserialise(body: string): string {
  try {
    const compact = JSON.stringify(JSON.parse(body));
    return compact === body ? JSON.stringify(JSON.parse(body), null, 2) : compact;
  } catch {
    return body;
  }
}

export const EXPERIMENTS = {
  tamper: ({ body }) => ({
    body: /\d/.test(body)
      ? body.replace(/\d(?=\D*$)/, (digit) => (digit === "9" ? "8" : "9"))
      : `${body}!`,
  }),
  reserialise: ({ body }) => ({ body: reserialise(body) }),
  replay: ({ now }) => ({ now: String(Number(now) + REPLAY_AFTER_S) }),
  rotate(values) {
    const retired = sign({ ...values, secret: RETIRED_SECRET }) ?? "";
    const [present, stripe] = [values.header, values.scheme === "stripe"];
    return { header: stripe ? `${present},${retired.split(",")[1]}` : `${retired} ${present}` };
  },
} satisfies Record<string, (values: Values) => Partial<Values>>;

export type Experiment = keyof typeof EXPERIMENTS;

/** GitHub's header holds one signature. */
export function suits(experiment: Experiment, scheme: Scheme): boolean {
  return experiment !== "rotate" || scheme !== "github";
}
