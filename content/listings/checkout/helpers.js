const memory = new Map();

// A worker turns this message into an order and an email.
function orderJob(paymentId) {
  return { type: "create-order", paymentId };
}

function saveTodo(key, cart) {
  return db.transaction(async (tx) => {
    if (!(await tx.get(key))) await tx.set(key, { cart });
  });
}

function markDone(tx, key) {
  return tx.set(key, { done: true });
}

// Called after every restart, and every 10 minutes.
async function recover() {
  for (const [key, todo] of await db.entries()) {
    if (!todo.done) await checkout(todo.cart, key);
  }
}
