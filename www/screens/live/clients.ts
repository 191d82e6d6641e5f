// Clients to run in a terminal. tests/cli/offered-clients.test.ts runs each of them.
// Each names an order in its body, so that the server need not guess which requests belong together.

type Source = (url: string, keyed: boolean) => string;

/** The lines that are not `false`. */
const lines = (...all: (string | false)[]): string =>
  all.filter((line) => line !== false).join("\n");

const RETRY = "--fail --retry 5 --retry-all-errors";

/** curl, for each shell. */
export const COMMANDS = {
  "bash, zsh": (url, keyed) =>
    lines(
      "order=$(od -An -N4 -tx4 /dev/urandom | xargs)",
      `curl "${url}" \\`,
      `  ${RETRY} \\`,
      keyed && `  -H "Idempotency-Key: pay-$order" \\`,
      `  -H "Content-Type: application/json" \\`,
      String.raw`  -d "{\"amount\": 100, \"order\": \"$order\"}"`,
    ),

  // In Windows PowerShell a bare `curl` is another program, and quotes inside an argument are lost.
  PowerShell: (url, keyed) =>
    lines(
      '$order = "{0:x8}" -f (Get-Random)',
      "$curl = Get-Command curl -Type Application",
      "$body = @{ amount = 100; order = $order }",
      "$body | ConvertTo-Json | & @($curl)[0] `",
      `  "${url}" \``,
      `  ${RETRY} \``,
      keyed && '  -H "Idempotency-Key: pay-$order" `',
      '  -H "Content-Type: application/json" -d "@-"',
    ),

  cmd: (url, keyed) =>
    lines(
      "set order=%RANDOM%-%RANDOM%",
      `curl "${url}" ^`,
      `  ${RETRY} ^`,
      keyed && `  -H "Idempotency-Key: pay-%order%" ^`,
      `  -H "Content-Type: application/json" ^`,
      String.raw`  -d "{\"amount\": 100, \"order\": \"%order%\"}"`,
    ),
} satisfies Record<string, Source>;

export type Shell = keyof typeof COMMANDS;

export interface ClientFile {
  name: string;
  /** What runs it on Windows, and elsewhere. */
  runners: { windows: string; posix: string };
  source: Source;
}

/** Files, because no way of passing a program on the command line works in every shell. */
export const FILES = {
  Node: {
    name: "pay.mjs",
    runners: { windows: "node", posix: "node" },
    source: (url, keyed) => `const url = "${url}";
const order = crypto.randomUUID().slice(0, 8);
const body = JSON.stringify({ amount: 100, order });
const headers = {
  "Content-Type": "application/json",${keyed ? `\n  "Idempotency-Key": crypto.randomUUID(),` : ""}
};

for (let n = 0; ; n++) {
  const reply = await fetch(url, {
    method: "POST", headers, body,
    signal: AbortSignal.timeout(10_000),
  }).catch(() => null);
  console.log((await reply?.text()) ?? "lost");
  const done = reply &&
    ![409, 429, 503].includes(reply.status);
  if (done || n === 5) break;
  const hint = reply?.headers.get("Retry-After");
  const backoff = 0.3 * (2 ** n + Math.random());
  const ms = 1000 * (Number(hint ?? 0) + backoff);
  await new Promise((go) => setTimeout(go, ms));
}
`,
  },

  Python: {
    name: "pay.py",
    runners: { windows: "py", posix: "python3" },
    source: (url, keyed) => `import uuid
import urllib3  # pip install "urllib3>=2"

order = uuid.uuid4().hex[:8]
retries = urllib3.Retry(
    total=5,
    allowed_methods=["POST"],
    status_forcelist=[409, 429, 503],
    backoff_factor=0.3,
    backoff_jitter=0.3,
)
reply = urllib3.request(
    "POST",
    "${url}",
    json={"amount": 100, "order": order},${keyed ? `\n    headers={"Idempotency-Key": uuid.uuid4().hex},` : ""}
    retries=retries,
    timeout=10,
)
print(reply.status, reply.json())
`,
  },
} satisfies Record<string, ClientFile>;
