import { language } from "../i18n/language";
import { fullAddress } from "../platform/link";
import { withChanges } from "../platform/route";

/**
 * A link to give to others, in the reader's language. `lang` comes last, so that punctuation after
 * the link is never taken for part of a text value.
 */
export function sharedAddress(screen: string, query: URLSearchParams | string): string {
  const shared = withChanges(query, { lang: null, embed: null });
  shared.append("lang", language.value);
  return fullAddress({ screen, query: shared });
}

/** Whether other computers can open this page's address. */
export function isHosted(): boolean {
  return (
    location.protocol.startsWith("http") && !/^(localhost|127\..*|\[::1\])$/.test(location.hostname)
  );
}
