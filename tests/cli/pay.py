"""Pays once with urllib3, and exits 0 if the payment is confirmed: pay.py URL AMOUNT [KEY]"""

import sys

import urllib3

url, amount, *key = sys.argv[1:]
retries = urllib3.Retry(
    total=20,
    allowed_methods=["POST"],
    status_forcelist=[409, 429, 503],
    backoff_factor=0.05,
    backoff_max=0.2,
)
headers = {"Idempotency-Key": key[0]} if key else {}
response = urllib3.request("POST", url, json={"amount": int(amount)}, headers=headers, retries=retries)
sys.exit(response.status != 201)
