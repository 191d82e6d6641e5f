async function checkout(cart, key) {
  // @slot
  // @slot
  await db.transaction(async (tx) => {
    // @slot
    // @slot
  });
  return { id };
}
