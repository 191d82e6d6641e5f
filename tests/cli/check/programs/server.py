# A sound endpoint that serves one request at a time, and holds SQLite's lock while it charges.
import json
import os
import sqlite3
import urllib.request
from http.server import BaseHTTPRequestHandler, HTTPServer

db = sqlite3.connect(os.environ["STORE"] + "/payments.db", timeout=60, isolation_level=None)
db.execute("CREATE TABLE IF NOT EXISTS payments (key TEXT PRIMARY KEY, body, answer)")


def pay(key, body):
    if not key:
        return 400, ""
    old = db.execute("SELECT body, answer FROM payments WHERE key = ?", [key]).fetchone()
    if old:
        return (200, old[1]) if old[0] == body else (422, "")
    request = urllib.request.Request(os.environ["RIPROVA_BANK_URL"], body, {"Idempotency-Key": key})
    try:
        answer = json.dumps({"paid": True, "charge": json.load(urllib.request.urlopen(request))["id"]})
    except OSError:
        return 503, ""
    db.execute("INSERT INTO payments VALUES (?, ?, ?)", [key, body, answer])
    return 200, answer


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        db.execute("BEGIN IMMEDIATE")
        status, answer = pay(self.headers["Idempotency-Key"], body)
        db.execute("COMMIT")
        self.send_response(status)
        self.end_headers()
        self.wfile.write(answer.encode())


HTTPServer(("127.0.0.1", int(os.environ["PORT"])), Handler).serve_forever()
