export type Span = [from: number, to: number];

/** From a value to its pixel. d3-scale would bring colour and number formatting along. */
export interface Scale {
  (value: number): number;
  range: Span;
}

export function linear([low, high]: Span, range: Span): Scale {
  const [from, to] = range;
  const share = (value: number): number => (high === low ? 0.5 : (value - low) / (high - low));
  return Object.assign((value: number) => from + (to - from) * share(value), { range });
}
