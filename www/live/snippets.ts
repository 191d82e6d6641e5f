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

for (let attempt = 0; ; attempt++) {
  const signal = AbortSignal.timeout(10_000);
  const init = { method: "POST", headers, body, signal };
  const reply = await fetch(url, init).catch(() => null);
  console.log(reply ? await reply.text() : "no answer");
  const again = !reply || [409, 429, 503].includes(reply.status);
  if (!again || attempt === 5) break;
  const asked = 1000 * (reply?.headers.get("Retry-After") ?? 0);
  const backoff = 300 * (2 ** attempt + Math.random());
  await new Promise((go) => setTimeout(go, asked + backoff));
}
EOF`,

  Python: (url: string, keyed: boolean): string => `python3 - <<'EOF'
import ${keyed ? "uuid, " : ""}urllib3  # pip install "urllib3>=2"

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
    json={"amount": 100},${keyed ? `\n    headers={"Idempotency-Key": str(uuid.uuid4())},` : ""}
    retries=retries,
    timeout=10,
)
print(reply.status, reply.json())
EOF`,
};

export type SnippetName = keyof typeof SNIPPETS;
