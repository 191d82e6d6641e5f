// One sentence a side, made only of the figures that are not zero.

import { text } from "#messages/webhook";
import { list } from "../../i18n/format";
import { sidesCaption } from "../../lab-kit/caption";
import type { Runs, SideRun } from "../../lab-kit/page";

type Terms = Record<string, (values: { count: number }) => string>;

const answersLate = ({ settings }: SideRun): boolean => settings.answer === "after-processing";
const isRight = ({ settings, summary }: SideRun): boolean =>
  summary.ordersRight === settings.orders;

function sentence(run: SideRun, compareTraffic: boolean): string {
  const say = text().caption;
  const of = (metric: string): number => run.summary[metric] ?? 0;
  const terms = (table: Terms): string =>
    list(
      Object.entries(table)
        .filter(([metric]) => of(metric) > 0)
        .map(([metric, term]) => term({ count: of(metric) })),
    );
  const [harms, stops] = [terms(say.harms), terms(say.stops)];
  const parsed = run.settings["raw-body"] === "off" && of("badSignature") > of("attacks");

  let clauses = [
    harms && say.applied({ what: harms }),
    of("lost") > 0 && say.lost({ count: of("lost") }),
    of("missed") > 0 && (parsed ? say.parsed : say.missed)({ count: of("missed") }),
  ];
  if (compareTraffic)
    clauses = [
      say.traffic({
        late: answersLate(run),
        timeouts: of("timeouts"),
        deliveries: of("deliveries"),
      }),
    ];
  else if (isRight(run))
    clauses = [
      of("crashed") > 0 && say.survived({ count: of("crashed") }),
      stops && say.stopped({ what: stops }),
    ];
  const reasons = clauses.filter(Boolean).join("; ") || say.untested;
  const orders = isRight(run)
    ? say.allRight
    : say.right({ right: of("ordersRight"), total: Number(run.settings.orders) });
  return `${orders}; ${reasons}`;
}

export function caption({ a, b }: Runs): string {
  // Answering late harms no order. Its cost is the traffic, so that is then the news.
  const compareTraffic = isRight(a) && isRight(b) && answersLate(a) !== answersLate(b);
  return sidesCaption(sentence(a, compareTraffic), sentence(b, compareTraffic));
}
