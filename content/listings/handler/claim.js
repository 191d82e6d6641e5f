async function handle(key, body) {
  const won = await store.claim(key, { ttl: 3 }); // @claim claimed
  if (!won) return receiptOr409(key, body); // @replay
  // @gap before-charge
  const receipt = await charge(body); // @charge charged approved
  // @gap after-charge
  await store.set(key, { body, receipt }); // @save saved
  // @gap before-reply
  return receipt; // @answer answered
}
