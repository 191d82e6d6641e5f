const sleep = (ms) => new Promise((r) => setTimeout(r, ms));

async function fetchWithRetry(url, options = {}) {
  // One attempt, for now. Press Run to see what it costs.
  const response = await fetch(url, options);
  console.log("status", response.status);
  return response;
}
