// Callbacks, and a FormData whose Content-Type is left to the platform.
function paga(importo) {
  var form = new FormData(), key = crypto.randomUUID(), n = 0;
  form.append("valuta", "€");
  form.append("importo", importo.toFixed(2));
  return new Promise(function attempt(resolve, reject) {
    function later(res) {
      var header = res && res.headers.get("retry-after");
      var hint = Math.max(0, header * 1000 || Date.parse(header) - Date.now() || 0);
      if (++n > 4 || hint > 30000) reject("esito sconosciuto");
      else setTimeout(attempt, hint + Math.random() * 300 * 2 ** n, resolve, reject);
    }
    fetch("/paga", { method: "POST", headers: { "Idempotency-Key": key }, body: form, signal: AbortSignal.timeout(4000) }).then(function (res) {
      if (res.ok) resolve(res.json());
      else if (res.status >= 500 || res.status == 409 || res.status == 429) later(res);
      else reject(res);
    }, function () { later(); });
  });
}
