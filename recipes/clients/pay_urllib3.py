import os
import sys
import uuid

import urllib3

retries = urllib3.Retry(
    total=4,
    allowed_methods=["POST"],  # Safe only because of the key.
    status_forcelist=[408, 409, 429, 500, 502, 503, 504],
    backoff_factor=0.3,
    backoff_jitter=0.6,
)
payment = urllib3.request(
    "POST",
    os.environ["RIPROVA_URL"],
    json={"amount": 100},
    # One key for this payment, the same in every attempt.
    headers={"Idempotency-Key": str(uuid.uuid4())},
    timeout=5,
    retries=retries,
)
if payment.status >= 300:
    sys.exit(f"Refused with {payment.status}")
print(payment.json())
