const sleep = (ms) => new Promise((r) => setTimeout(r, ms));

async function paga(importo) {
  // Riprova. Qualcuno paga due volte? Premi Esegui.
  for (let attempt = 1; attempt <= 5; attempt++) {
    try {
      const res = await fetch("/api/pagamenti", {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify({ importo }),
      });
      console.log(attempt, res.status);
      if (res.ok) return await res.json();
    } catch (error) {
      console.log(attempt, error.message);
    }
    await sleep(300);
  }
  throw new Error("Nessuna conferma");
}
