// Splits source code into the tokens that `syntax.css` colours, for listings and for the editor.
import "prism-code-editor/prism/languages/javascript";
import "prism-code-editor/prism/languages/python";
import "prism-code-editor/prism/languages/sql";
import { type Grammar, languages, type TokenStream, tokenizeText } from "prism-code-editor/prism";

export type CodeLanguage = "javascript" | "python" | "sql";

/** A word, gap or line longer than anyone types. The grammars take quadratic time on one. */
const ENDLESS = /[$\w\xa0-\uffff]{300}|\s{300}|^.{2000}/m;

/** Code that would take too long to colour is left plain. */
export function tokenizeCode(code: string, language: CodeLanguage): TokenStream {
  return ENDLESS.test(code) ? [code] : tokenizeText(code, languages[language] as Grammar);
}
