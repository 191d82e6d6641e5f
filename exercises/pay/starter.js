const sleep = (ms) => new Promise((r) => setTimeout(r, ms));

async function pay(amount) {
  // It retries. Does anyone pay twice? Press Run.
  for (let attempt = 1; attempt <= 5; attempt++) {
    try {
      const res = await fetch("/api/payments", {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify({ amount }),
      });
      console.log(attempt, res.status);
      if (res.ok) return await res.json();
    } catch (error) {
      console.log(attempt, error.message);
    }
    await sleep(300);
  }
  throw new Error("No confirmation");
}
