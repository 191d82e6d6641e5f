import json
import os

import urllib3
from db import connect, create_tables
from flask import Flask, request

# One statement takes a new key, or one whose holder crashed.
# The lease must outlast the call to the bank.
CLAIM = """
  INSERT INTO payments AS old (key, request, leased_until)
  VALUES (%s, %s, now() + interval '5 seconds')
  ON CONFLICT (key) DO UPDATE SET leased_until = excluded.leased_until
  WHERE old.request = excluded.request
    AND old.status IS NULL AND old.leased_until < now()"""
FIND = "SELECT request, status, response FROM payments WHERE key = %s"
SAVE = "UPDATE payments SET status = %s, response = %s WHERE key = %s"
JSON = {"Content-Type": "application/json"}

app = Flask(__name__)


@app.post("/api/payments")
def pay() -> tuple:
    header = request.headers.get("Idempotency-Key")
    if not header or len(header) > 200:
        return {"error": "Send a key"}, 400
    account = "demo"  # From your login: keys are per account.
    key = f"{account}:{header}"
    body = json.dumps({name: request.json.get(name) for name in ("amount", "currency")})

    with connect() as db:
        if db.execute(CLAIM, [key, body]).rowcount == 0:
            old_body, status, response = db.execute(FIND, [key]).fetchone()
            if old_body != body:
                return {"error": "Key already used"}, 422
            if status is None:
                return {"error": "Still running"}, 409
            return response, status, JSON

        # The bank gets the key too, in case we crash before saving.
        url, headers = os.environ["RIPROVA_BANK_URL"], {**JSON, "Idempotency-Key": key}
        try:
            bank = urllib3.request("POST", url, body=body, headers=headers, timeout=4, retries=False)
        except urllib3.exceptions.HTTPError:
            bank = None
        # Save only a final answer. After any other, a retry asks again.
        if not bank or bank.status >= 500 or bank.status in (408, 409, 429):
            return {"error": "Outcome unknown: retry with the same key"}, 502
        db.execute(SAVE, [bank.status, bank.data.decode(), key])
        return bank.data, bank.status, JSON


create_tables("payments")
if __name__ == "__main__":
    app.run(port=int(os.environ.get("PORT", 3000)))
