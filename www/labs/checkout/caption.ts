// One sentence a side: what the audit found, and the missing defence that explains the first harm.
import { counted, list } from "../../i18n/format";
import { bilingual } from "../../i18n/language";
import type { Settings } from "../../lab-kit/page";
import type { CheckoutRun } from "./picture";

const HARMS = ["paidNoOrder", "doubleCharged", "duplicateOrders", "missingEmails"] as const;
type Harm = (typeof HARMS)[number];

const words = bilingual(
  {
    both: "Both sides:",
    paidNoOrder: (count: number) => `${count} paid with no order`,
    doubleCharged: (count: number) => `${count} overcharged`,
    duplicateOrders: (count: number) => `${count} with duplicate orders`,
    missingEmails: (count: number) => `${count} never emailed`,
    reasons: {
      forgotten: "nothing remembers how far a checkout got",
      gap: "a crash before the push leaves no trace of the order",
      unrecovered: "nobody takes up the saved intent",
      dropped: "with no DLQ, a message is thrown away after its last delivery",
      keyless: "the bank never sees the key",
      repeated: "the consumer takes a repeated message for a new one",
    },
    sound: "[good:every payment has one order and its email]",
    despite: (crashes: number) => `, despite ${counted(crashes, "crash", "crashes")}`,
    kept: (count: number) => `: the DLQ stepped in ${counted(count, "time", "times")}`,
    nobody: "[muted:nobody got as far as paying]",
    emails: (count: number) =>
      `; with no key at the provider, [retry:${count} got the email more than once]`,
  },
  {
    both: "Su entrambi i lati:",
    paidNoOrder: (count) => `${counted(count, "pagamento", "pagamenti")} senza ordine`,
    doubleCharged: (count) => counted(count, "addebito doppio", "addebiti doppi"),
    duplicateOrders: (count) => counted(count, "ordine doppio", "ordini doppi"),
    missingEmails: (count) => counted(count, "email mancante", "email mancanti"),
    reasons: {
      forgotten: "nessuno ricorda fin dove era arrivato un checkout",
      gap: "un crash prima del push non lascia traccia dell'ordine",
      unrecovered: "nessuno riprende l'intento salvato",
      dropped: "senza DLQ, dopo l'ultima consegna il messaggio viene buttato",
      keyless: "la banca non riceve la chiave",
      repeated: "il consumer scambia un messaggio ripetuto per uno nuovo",
    },
    sound: "[good:ogni pagamento ha un ordine e la sua email]",
    despite: (crashes) => `, nonostante ${crashes} crash`,
    kept: (count) => `: la DLQ è intervenuta ${counted(count, "volta", "volte")}`,
    nobody: "[muted:nessuno è arrivato a pagare]",
    emails: (count) =>
      `; senza chiave presso il provider, [retry:${counted(count, "email arrivata", "email arrivate")} più volte]`,
  },
);

/** Nothing, where two missing defences could each be to blame. */
function reason(harm: Harm, { design, recovery, dlq }: Settings): string | undefined {
  const { reasons } = words();
  if (design === "sequential") return reasons.forgotten;
  if (harm === "doubleCharged") return reasons.keyless;
  if (harm === "duplicateOrders") return reasons.repeated;
  if (harm === "missingEmails" || (design === "outbox" && recovery === "on"))
    return reasons.dropped;
  if (dlq === "on") return design === "outbox" ? reasons.unrecovered : reasons.gap;
  return undefined;
}

function sentence({ summary, settings }: CheckoutRun): string {
  const { complete, crashes, deadLettered, duplicateEmails } = summary;
  const say = words();
  const harms = HARMS.filter((harm) => summary[harm]);
  if (harms[0]) {
    const found = list(harms.map((harm) => say[harm](summary[harm] ?? 0)));
    return [`[bad:${found}]`, reason(harms[0], settings)].filter(Boolean).join(": ");
  }
  if (!complete) return say.nobody;
  return (
    say.sound +
    (crashes ? say.despite(crashes) : deadLettered ? say.kept(deadLettered) : "") +
    (duplicateEmails ? say.emails(duplicateEmails) : "")
  );
}

export function caption(runs: Record<"a" | "b", CheckoutRun>): string {
  const [first, second] = [runs.a, runs.b].map(sentence);
  return first === second ? `**${words().both}** ${first}.` : `**A:** ${first}. **B:** ${second}.`;
}
