async function pay(amount) {
  let key;
  // @slot
  for (let n = 1; n <= 5; n++) {
    // @slot
    const res = await post(amount, key);
    if (res?.ok) return res.json();
    await backOff(n, res);
  }
  throw new Error("No answer");
}
