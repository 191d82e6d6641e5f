const sleep = (ms) => new Promise((r) => setTimeout(r, ms));

async function fetchConRetry(url, options = {}) {
  // Per ora, un solo tentativo. Premi Esegui e guarda.
  const response = await fetch(url, options);
  console.log("status", response.status);
  return response;
}
