// The core's refusals, in words.
import type { Kind, Problem } from "#core";
import { number } from "../i18n/format";
import { bilingual } from "../i18n/language";
import { type Wording, word } from "../i18n/wording";

const kinds = bilingual<Wording<Kind>>(
  {
    number: ({ unit, min, max }) =>
      unit === "probability"
        ? "a share from 0 to 1, or from 0% to 100%"
        : `a whole number from ${number(min)} to ${number(max)}`,
    choice: ({ choices }) => `one of ${choices.join(", ")}`,
    text: ({ bytesMax }) => `text of at most ${number(bytesMax)} bytes`,
    faults: ({ sites }) =>
      `a short list of faults, each at its own place, like lose.${sites[0]}.1.1 (places: ${sites.join(", ")})`,
  },
  {
    number: ({ unit, min, max }) =>
      unit === "probability"
        ? "una quota da 0 a 1, oppure da 0% a 100%"
        : `un numero intero da ${number(min)} a ${number(max)}`,
    choice: ({ choices }) => `uno tra ${choices.join(", ")}`,
    text: ({ bytesMax }) => `un testo di al massimo ${number(bytesMax)} byte`,
    faults: ({ sites }) =>
      `un breve elenco di guasti, ognuno in un punto diverso, come lose.${sites[0]}.1.1 (punti: ${sites.join(", ")})`,
  },
);

/** What a limit counts, by the name that the core gives it. */
const limits = bilingual<Record<string, string>>(
  {
    requests: "requests",
    "requests in flight": "requests in flight",
    calls: "calls",
    "calls each": "calls for one user",
    values: "values",
    events: "events",
    clients: "clients",
    messages: "messages",
  },
  {
    requests: "richieste",
    "requests in flight": "richieste in viaggio",
    calls: "chiamate",
    "calls each": "chiamate per un solo utente",
    values: "valori",
    events: "eventi",
    clients: "client",
    messages: "messaggi",
  },
);

const problems = bilingual<Wording<Problem>>(
  {
    unknown: ({ name, value, choices }) =>
      `There is no ${name} “${value}”. Use one of: ${choices.join(", ")}.`,
    repeated: ({ name }) => `${name} is given twice, with different values.`,
    "bad-value": ({ name, value, expected }) =>
      `${name} must be ${word(kinds(), expected)}, not “${value}”.`,
    ambiguous: ({ name, value, readings }) =>
      `${name}: “${value}” could mean ${readings.join(" or ")}. Write the one you mean.`,
    "out-of-order": ({ low, high }) => `${low} must not be greater than ${high}.`,
    "over-limit": ({ limit, asked, max, lower }) =>
      `This could take ${number(asked)} ${limits()[limit] ?? limit}, and the limit is ${number(max)}. Lower ${lower.join(" or ")}.`,
    "two-sides": () => "Choose side a or b.",
    "unknown-version": ({ value }) =>
      `The link is in format v=${value}, which this copy of Riprova does not know. It may need a newer one.`,
  },
  {
    unknown: ({ name, value, choices }) =>
      `«${value}» non è un ${name === "parameter" ? "parametro noto" : `valore valido per ${name}`}. Usa uno tra: ${choices.join(", ")}.`,
    repeated: ({ name }) => `${name} compare due volte, con valori diversi.`,
    "bad-value": ({ name, value, expected }) =>
      `${name} deve essere ${word(kinds(), expected)}, non «${value}».`,
    ambiguous: ({ name, value, readings }) =>
      `${name}: «${value}» può voler dire ${readings.join(" oppure ")}. Scrivi quello che intendi.`,
    "out-of-order": ({ low, high }) => `${low} non può superare ${high}.`,
    "over-limit": ({ limit, asked, max, lower }) =>
      `Si potrebbe arrivare a ${number(asked)} ${limits()[limit] ?? limit}, e il limite è ${number(max)}. Riduci ${lower.join(" oppure ")}.`,
    "two-sides": () => "Scegli il lato a o b.",
    "unknown-version": ({ value }) =>
      `Il link è nel formato v=${value}, che questa copia di Riprova non conosce. Forse ne serve una più recente.`,
  },
);

/** Plain text, because it quotes what the user typed. */
export function describeProblem(problem: Problem): string {
  return word(problems(), problem);
}
