// The form of a link, `#/herd?seed=7`: a hash, because that works from file://.

export interface Link {
  screen: string;
  query: URLSearchParams;
}

/** Whether a screen takes this name's value as free text, in which every character counts. */
export type IsText = (screen: string, name: string) => boolean;

/** Names that mail, chat and social sites add to a link, to follow who opens it. */
const TRACKER =
  "utm_\\w+|\\w+clid|[gw]braid|mc_[ce]id|igsh(?:id)?|li_fat_id|mkt_tok|mibextid|srsltid|_g[al]|_hs\\w+|authuser";
const IS_TRACKER = new RegExp(`^(?:${TRACKER})$`, "i");
/** Some add `?utm_source=…` even to a link that already has a query. */
const SECOND_QUERY = new RegExp(`\\?(?=(?:${TRACKER})=)`, "gi");
/** `&` once a link has been through HTML, perhaps more than once. */
const ESCAPED_AMPERSAND = /&(?:(?:amp|#0*38|#x26)(?:;|%3B))+/gi;

const SENTENCE_MARKS = /[\s.,;:!?…"'`*”’»]/;
const OPENERS: Record<string, string> = { ")": "(", "]": "[", "}": "{", ">": "<" };

/** Share writes these, so one that somebody adds to the end of a shared link is the one meant. */
const LAST_WINS = ["lang", "t"];

/** Reads a link as it was meant, whatever happened to it on the way. */
export function readLink(hash: string, isText: IsText): Link {
  const mended = hash.replace(ESCAPED_AMPERSAND, "&").replace(SECOND_QUERY, "&");
  const [, path = "", search = ""] = /^#?\/?([^?&]*)[?&]?(.*)$/s.exec(mended) ?? [];
  const [decoded = ""] = new URLSearchParams(path).keys();
  const screen = withoutPunctuation(decoded).replace(/\/$/, "").toLowerCase();

  const pairs = [...new URLSearchParams(search)]
    .map(([name, value]) => ({ name: withoutPunctuation(name).trim().toLowerCase(), value }))
    .filter(({ name, value }) => (name || value) && !IS_TRACKER.test(name));
  const last = pairs.at(-1);
  if (last && !isText(screen, last.name)) last.value = withoutPunctuation(last.value);

  const query = new URLSearchParams();
  for (const { name, value } of pairs) {
    if (LAST_WINS.includes(name)) query.set(name, value);
    else query.append(name, value);
  }
  return { screen, query };
}

/** Drops what belongs to the sentence around a link: a full stop, or a bracket opened before it. */
function withoutPunctuation(text: string): string {
  let end = text.length;
  for (; end > 0; end--) {
    const mark = text.charAt(end - 1);
    const opener = OPENERS[mark];
    if (opener ? text.includes(opener) : !SENTENCE_MARKS.test(mark)) break;
  }
  return text.slice(0, end);
}

/** The hash that `readLink` reads back. */
export function writeLink({ screen, query }: Link): string {
  const search = String(query)
    .replaceAll("%2C", ",")
    .replace(/(^|&)embed=(?=&|$)/, "$1embed")
    // A chat would take these for the end of a sentence, and leave them out of the link.
    .replace(/[.,*_-]$/, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
  return `#/${screen}${search && `?${search}`}`;
}

/** The page's own address for a link, less any trackers that it was opened with. */
export function fullAddress(link: Link): string {
  const address = new URL(writeLink(link), location.href);
  for (const name of [...address.searchParams.keys()]) {
    if (IS_TRACKER.test(name)) address.searchParams.delete(name);
  }
  return address.href;
}
