async function handle(key, body) {
  const old = await store.get(key); // @get
  if (old) return old.receipt; // @return-old
  const receipt = await charge(body); // @charge
  await store.set(key, { body, receipt }); // @save
  return receipt; // @answer
}
