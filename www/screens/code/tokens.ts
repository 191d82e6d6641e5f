// Just enough of JavaScript's grammar to colour it. A real parser would cost a tenth of the page.

export interface Token {
  kind: string;
  from: number;
  to: number;
}

const KEYWORDS =
  "async await break case catch class const continue default delete do else export finally for function if in instanceof let new of return switch throw try typeof var void while yield";

const PATTERN = new RegExp(
  [
    /(?<comment>\/\/.*|\/\*[\s\S]*?(?:\*\/|$))/,
    /(?<string>"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|`(?:\\[\s\S]|[^`\\])*`?)/,
    /(?<number>\d[\w.]*|(?:true|false|null|undefined)\b)/,
    new RegExp(`(?<keyword>(?<!\\.)(?:${KEYWORDS.replaceAll(" ", "|")})\\b)`),
    /(?<call>[\w$]+(?=\())/,
    // Any other word, so that nothing is found inside it.
    /[\w$]+/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

export function tokens(code: string): Token[] {
  return [...code.matchAll(PATTERN)].flatMap(({ groups = {}, index, 0: text }) => {
    const kind = Object.keys(groups).find((name) => groups[name]);
    return kind ? [{ kind, from: index, to: index + text.length }] : [];
  });
}
