/** `code` with each `from` replaced. A mutation that finds nothing to change is a broken test. */
export function mutate(code: string, ...changes: [from: string, to: string][]): string {
  return changes.reduce((text, [from, to]) => {
    if (!text.includes(from)) throw new Error(`Nothing to mutate: ${from}`);
    return text.replace(from, () => to);
  }, code);
}
