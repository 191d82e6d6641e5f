// One sentence a side, made only of the figures that are not zero.
import { counted, list, number } from "../../i18n/format";
import { bilingual } from "../../i18n/language";
import type { Runs, SideRun } from "../../lab-kit/page";

/** A figure's tone, and its words for one and for many. */
type Terms = Record<string, [tone: string, one: string, many: string]>;

const words = bilingual(
  {
    both: "Both sides:",
    right: (right: number, total: number) =>
      `${right === total ? "[good:every order is right]" : `${number(right)} of ${counted(total, "order", "orders")} right`}`,
    applied: (what: string) => `it applied ${what}`,
    harms: {
      appliedForged: ["bad", "forgery", "forgeries"],
      appliedReplay: ["bad", "replay", "replays"],
      appliedTwice: ["bad", "duplicate", "duplicates"],
      appliedStale: ["bad", "stale event", "stale events"],
    } as Terms,
    lost: (count: number) =>
      `[bad:${counted(count, "event was", "events were")} lost] after a 2xx, which ends the provider's retries`,
    missed: (count: number) =>
      `the provider [bad:gave up on ${counted(count, "event", "events")}] that never took effect`,
    parsed: ", since parsed JSON no longer matches its signature",
    stopped: (what: string) => `it stopped ${what}`,
    stops: {
      badSignature: ["bad", "forgery", "forgeries"],
      tooOld: ["bad", "old timestamp", "old timestamps"],
      duplicateIgnored: ["retry", "duplicate", "duplicates"],
      staleIgnored: ["wait", "stale event", "stale events"],
    } as Terms,
    survived: (count: number) => `it came through [fault:${counted(count, "crash", "crashes")}]`,
    untested: "nothing put it to the test",
    traffic: (late: boolean, timeouts: number, deliveries: number) =>
      `answering ${late ? "after" : "before"} the work, it met [wait:${counted(timeouts, "timeout", "timeouts")}] in ${counted(deliveries, "attempt", "attempts")}`,
  },
  {
    both: "Su entrambi i lati:",
    right: (right, total) =>
      right === total
        ? "[good:tutti gli ordini sono corretti]"
        : `${counted(right, "ordine corretto", "ordini corretti")} su ${number(total)}`,
    applied: (what) => `ha applicato ${what}`,
    harms: {
      appliedForged: ["bad", "falso", "falsi"],
      appliedReplay: ["bad", "replay", "replay"],
      appliedTwice: ["bad", "duplicato", "duplicati"],
      appliedStale: ["bad", "evento superato", "eventi superati"],
    },
    lost: (count) =>
      `[bad:${counted(count, "evento perso", "eventi persi")}] dopo un 2xx, che ferma i retry del provider`,
    missed: (count) =>
      `il provider [bad:ha rinunciato a ${counted(count, "evento mai applicato", "eventi mai applicati")}]`,
    parsed: ", perché il JSON riserializzato non corrisponde più alla firma",
    stopped: (what) => `ha fermato ${what}`,
    stops: {
      badSignature: ["bad", "falso", "falsi"],
      tooOld: ["bad", "timestamp scaduto", "timestamp scaduti"],
      duplicateIgnored: ["retry", "duplicato", "duplicati"],
      staleIgnored: ["wait", "evento superato", "eventi superati"],
    },
    survived: (count) => `ha retto a [fault:${number(count)} crash]`,
    untested: "niente lo ha messo alla prova",
    traffic: (late, timeouts, deliveries) =>
      `rispondendo ${late ? "dopo il" : "prima del"} lavoro ha avuto [wait:${number(timeouts)} timeout] su ${counted(deliveries, "tentativo", "tentativi")}`,
  },
);

const answersLate = ({ settings }: SideRun): boolean => settings.answer === "after-processing";
const isRight = ({ settings, summary }: SideRun): boolean =>
  summary.ordersRight === settings.orders;

function sentence(run: SideRun, compareTraffic: boolean): string {
  const say = words();
  const of = (metric: string): number => run.summary[metric] ?? 0;
  const terms = (table: Terms): string =>
    list(
      Object.entries(table)
        .filter(([metric]) => of(metric) > 0)
        .map(([metric, [tone, one, many]]) => `[${tone}:${counted(of(metric), one, many)}]`),
    );
  const [harms, stops] = [terms(say.harms), terms(say.stops)];
  const parsed = run.settings["raw-body"] === "off" && of("badSignature") > of("attacks");

  let clauses = [
    harms && say.applied(harms),
    of("lost") > 0 && say.lost(of("lost")),
    of("missed") > 0 && say.missed(of("missed")) + (parsed ? say.parsed : ""),
  ];
  if (compareTraffic) clauses = [say.traffic(answersLate(run), of("timeouts"), of("deliveries"))];
  else if (isRight(run))
    clauses = [of("crashed") > 0 && say.survived(of("crashed")), stops && say.stopped(stops)];
  const reasons = clauses.filter(Boolean).join("; ") || say.untested;
  return `${say.right(of("ordersRight"), Number(run.settings.orders))}; ${reasons}`;
}

export function caption({ a, b }: Runs): string {
  // Answering late harms no order. Its cost is the traffic, so that is then the news.
  const compareTraffic = isRight(a) && isRight(b) && answersLate(a) !== answersLate(b);
  const [first, second] = [a, b].map((run) => sentence(run, compareTraffic));
  return first === second ? `**${words().both}** ${first}.` : `**A:** ${first}. **B:** ${second}.`;
}
