import os
import threading
import time

import stripe
import urllib3
from db import connect, create_tables
from flask import Flask, request

STORE = """
  INSERT INTO inbox (id, event) VALUES (%s, %s) ON CONFLICT DO NOTHING"""
# Taking an event also books its retry, in case this attempt fails.
TAKE = """
  UPDATE inbox SET attempts = attempts + 1,
    due_at = now() + interval '1 second' * 2 ^ least(attempts, 12)
  WHERE id = (SELECT id FROM inbox WHERE NOT done AND due_at <= now()
    ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED)
  RETURNING event"""
FINISH = "UPDATE inbox SET done = true WHERE id = %s AND NOT done"
# Dates are whole seconds. If ties matter, fetch the object from Stripe.
ADVANCE = """
  INSERT INTO newest AS old (object, created) VALUES (%s, %s)
  ON CONFLICT (object) DO UPDATE SET created = excluded.created
  WHERE old.created <= excluded.created"""

app = Flask(__name__)


@app.post("/api/webhooks")
def receive() -> tuple:
    # The signature covers the raw bytes, so no JSON parser may come first.
    body, signature = request.get_data(), request.headers.get("Stripe-Signature", "")
    secret = os.environ["RIPROVA_WEBHOOK_SECRET"]
    try:
        event = stripe.Webhook.construct_event(body, signature, secret)
    except (ValueError, stripe.SignatureVerificationError):
        return "", 400
    with connect() as db:
        db.execute(STORE, [event.id, body.decode()])
    return "", 200  # Only now that the event is safe.


def apply_due() -> None:
    with connect() as db:
        while row := db.execute(TAKE).fetchone():
            event = row[0]
            # If the effect fails, both writes are undone.
            with db.transaction():
                is_new = db.execute(FINISH, [event["id"]]).rowcount
                subject = event["data"]["object"].get("id", event["id"])
                is_current = db.execute(ADVANCE, [subject, event["created"]]).rowcount
                if not is_new or not is_current:
                    continue
                url, headers = os.environ["RIPROVA_EFFECT_URL"], {"Idempotency-Key": event["id"]}
                effect = urllib3.request("POST", url, json=event, headers=headers, timeout=10)
                if effect.status >= 300:
                    raise RuntimeError(f"{event['id']}: HTTP {effect.status}")


def work() -> None:
    while True:
        try:
            apply_due()
        except Exception:
            app.logger.exception("Will try again")
        time.sleep(0.2)


create_tables("inbox")
threading.Thread(target=work, daemon=True).start()
if __name__ == "__main__":
    app.run(port=int(os.environ.get("PORT", 3000)))
