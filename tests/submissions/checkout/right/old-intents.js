// A promise chain with an outbox and hashed keys, which recovers only what is old, all at once.
const hash = async (text) => new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text))).join("");
const finish = (id, total) => pay(total, id).then((payment) =>
  db.transaction((tx) => { tx.delete(id); tx.push({ type: "create-order", paymentId: payment.id }); }));
const checkout = ({ total }, key) => hash(key).then((id) =>
  db.transaction((tx) => tx.set(id, { total, at: Date.now() })).then(() => finish(id, total)));
const recupera = () => db.entries().then((rows) =>
  Promise.all(rows.filter(([, row]) => Date.now() - row.at > 60_000).map(([id, row]) => finish(id, row.total))));
checkout({ total: 3 }, "demo").then(recupera);
