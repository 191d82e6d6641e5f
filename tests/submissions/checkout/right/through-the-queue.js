// It answers at once, and each step is a message. A trial ends the file.
const STEPS = [(m) => paga(m.carrello.totale, m.key), (m) => creaOrdine(m.carrello, m.key), () => mandaEmail()];
const step = (message) => message.n < STEPS.length && coda.push({ ...message, type: "passo" });
coda.consume("passo", async (message) => {
  await STEPS[message.n](message);
  await step({ ...message, n: message.n + 1 });
});
async function checkout(carrello, key) {
  await step({ carrello, key, n: 0 });
  return { status: 202 };
}
checkout({ id: "cart_1", totale: 50 }, "demo");
