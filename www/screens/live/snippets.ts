// Commands to paste into a terminal. tests/e2e/live.spec.ts runs each of them.

export const SNIPPETS = {
  curl: (url: string, keyed: boolean): string => `curl ${url} \\
  --fail --retry 5 --retry-all-errors \\${keyed ? `\n  -H "Idempotency-Key: $(date +%s)-$RANDOM" \\` : ""}
  -H "Content-Type: application/json" \\
  -d '{"amount": 100}'`,

  Node: (url: string, keyed: boolean): string => `node --input-type=module <<'EOF'
const url = "${url}";
const headers = {
  "Content-Type": "application/json",${keyed ? `\n  "Idempotency-Key": crypto.randomUUID(),` : ""}
};
const body = JSON.stringify({ amount: 100 });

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
EOF`,

  Python: (url: string, keyed: boolean): string => `python3 - <<'EOF'
${keyed ? "import uuid\n" : ""}import urllib3  # pip install "urllib3>=2"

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
    json={"amount": 100},${keyed ? `\n    headers={"Idempotency-Key": uuid.uuid4().hex},` : ""}
    retries=retries,
    timeout=10,
)
print(reply.status, reply.json())
EOF`,
};

export type SnippetName = keyof typeof SNIPPETS;
