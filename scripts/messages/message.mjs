// One ICU message, checked and turned into a TypeScript expression.
import { parse, TYPE } from "@formatjs/icu-messageformat-parser";

/** @typedef {import("@formatjs/icu-messageformat-parser").MessageFormatElement} Element */
/** @typedef {"string | number" | "string" | "number" | "boolean"} ArgumentType */
/** @typedef {Map<string, ArgumentType>} Arguments */

/** What may follow `{name, number, …`. Each is a function in www/i18n/format.ts. */
const NUMBER_STYLES = ["decimal", "duration", "euros", "millis", "percent"];

/** An argument that is only inserted, as in `{name}`. Any other use narrows its type. */
const INSERTED = "string | number";

/**
 * Notes one use of an argument.
 * @param {Arguments} known
 * @param {string} name
 * @param {ArgumentType} type
 */
export function noteArgument(known, name, type) {
  const before = known.get(name) ?? INSERTED;
  if (before === INSERTED) known.set(name, type);
  else if (type !== INSERTED && type !== before) {
    throw new Error(`{${name}} is used both as a ${before} and as a ${type}`);
  }
}

/**
 * A plural must cover every count up to a thousand. Rarer forms, such as the one that Italian has
 * for whole millions, may be left to `other`.
 * @param {string} language
 * @param {Intl.PluralRuleType} type
 */
function pluralCategories(language, type) {
  const rules = new Intl.PluralRules(language, { type });
  const needed = new Set(Array.from({ length: 1001 }, (_, count) => rules.select(count)));
  return { needed: [...needed], allowed: rules.resolvedOptions().pluralCategories };
}

/** @type {Map<string, { needed: string[], allowed: string[] }>} */
const categories = new Map();

/**
 * @param {string[]} cases
 * @param {string} language
 * @param {Intl.PluralRuleType} type
 */
function checkPlural(cases, language, type) {
  const known = categories.get(`${language} ${type}`) ?? pluralCategories(language, type);
  categories.set(`${language} ${type}`, known);
  const missing = known.needed.find((category) => !cases.includes(category));
  if (missing) throw new Error(`the plural lacks the category "${missing}"`);
  const stray = cases.find((name) => !name.startsWith("=") && !known.allowed.includes(name));
  if (stray) throw new Error(`this language has no plural category "${stray}"`);
}

/**
 * A message with no arguments becomes a string, and any other a function of one object.
 * @param {string} source
 * @param {string} language
 * @returns {{ code: string, args: Arguments }}
 */
export function compileMessage(source, language) {
  /** @type {Arguments} */
  const args = new Map();

  /** @type {(name: string, type: ArgumentType) => string} */
  const read = (name, type) => {
    if (!/^[a-z]\w*$/i.test(name)) throw new Error(`{${name}} needs a name, such as {count}`);
    noteArgument(args, name, type);
    return `a.${name}`;
  };

  /** @type {(options: Record<string, { value: Element[] }>, count?: string) => string} */
  const cases = (options, count) =>
    `{ ${Object.entries(options)
      .map(([name, { value }]) => `${JSON.stringify(name)}: ${sequence(value, count)}`)
      .join(", ")} }`;

  /** @type {(element: Element, count?: string) => string} `count` is what `#` stands for. */
  const expression = (element, count) => {
    switch (element.type) {
      case TYPE.literal:
        return JSON.stringify(element.value);
      case TYPE.argument:
        return read(element.value, INSERTED);
      case TYPE.pound:
        return `f.number(${count})`;
      case TYPE.number: {
        const { style, value } = element;
        if (style && !NUMBER_STYLES.includes(String(style))) {
          throw new Error(`the style of {${value}} must be one of ${NUMBER_STYLES.join(", ")}`);
        }
        return `f.${style ?? "number"}(${read(value, "number")})`;
      }
      case TYPE.select: {
        const isFlag = "true" in element.options || "false" in element.options;
        const value = read(element.value, isFlag ? "boolean" : "string");
        return `m.select(${value}, ${cases(element.options, count)})`;
      }
      case TYPE.plural: {
        const { options, offset, pluralType = "cardinal" } = element;
        if (offset) throw new Error("a plural's offset is not supported");
        checkPlural(Object.keys(options), language, pluralType);
        const value = read(element.value, "number");
        const choose = pluralType === "ordinal" ? "ordinal" : "plural";
        return `m.${choose}(${value}, ${cases(options, value)})`;
      }
      default:
        throw new Error("dates and times are not supported");
    }
  };

  /** @type {(elements: Element[], count?: string) => string} */
  const sequence = (elements, count) => {
    elements.forEach((element, at) => {
      const next = elements[at + 1];
      if (element.type === TYPE.pound && next?.type === TYPE.literal && /^\d/.test(next.value)) {
        throw new Error("in a plural, # is the count: write '#' for the sign itself");
      }
    });
    const parts = elements.map((element) => expression(element, count));
    // Starting from a string makes every `+` join text, and never add numbers.
    return (elements[0]?.type === TYPE.literal ? parts : ['""', ...parts]).join(" + ");
  };

  const body = sequence(parseMessage(source));
  return { code: args.size > 0 ? `(a) => ${body}` : body, args };
}

/** @param {string} source */
function parseMessage(source) {
  try {
    return parse(source, { ignoreTag: true });
  } catch (error) {
    const { message, location } = /** @type {Error & { location?: any }} */ (error);
    throw new Error(`not ICU MessageFormat: ${message} at character ${location?.start.column}`);
  }
}
