import "./syntax.css";
import type { ComponentChild, JSX } from "preact";
import type { TokenStream } from "prism-code-editor/prism";
import { type CodeLanguage, tokenizeCode } from "./tokenize";

interface CodeProps extends Omit<JSX.IntrinsicElements["code"], "children"> {
  children: string;
  language?: CodeLanguage;
}

/** A line or a block in a `<code>`, coloured. Put it in a `<pre>` to keep its white space. */
export function Code({ children, language = "javascript", ...rest }: CodeProps): JSX.Element {
  return <code {...rest}>{spans(tokenizeCode(children, language))}</code>;
}

function spans(tokens: TokenStream | string): ComponentChild {
  if (typeof tokens === "string") return tokens;
  return tokens.map((token, index) =>
    typeof token === "string" ? (
      token
    ) : (
      <span key={index} class={`token ${token.type} ${token.alias ?? ""}`}>
        {spans(token.content)}
      </span>
    ),
  );
}
