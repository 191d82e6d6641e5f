async function handle(key, body) {
  // @slot
  // @slot
  // @slot
  // @slot
  return receipt;
}
