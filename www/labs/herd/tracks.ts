// A herd over time: what arrived, who sent it, and what the server made of it.

import type { HerdDetail } from "#core";
import { text } from "#messages/herd";
import { compact, number } from "../../i18n/format";
import { area, type Layer, type Track, ticks } from "../../ui/Tracks";
import type { Tone } from "../../ui/tones";
import { type HerdReport, isServed } from "./report";

type Rates = "first" | "retries" | "useful" | "wasted";

/** A stream is noisy, so it is drawn as this many means. A burst keeps its spikes. */
const STREAM_COLUMNS = 200;
const STRIP_ROWS_MAX = 200;

export function tracks(run: HerdReport, peers: HerdReport[]): Track[] {
  const any = (test: (report: HerdReport) => unknown): boolean => peers.some(test);
  const steady = any(({ detail }) => detail.steady);
  const endUs = Math.max(...peers.map((peer) => peer.endUs));
  const columnUs = steady ? endUs / STREAM_COLUMNS : 0;
  const words = text().tracks;
  const guard = peers.map(({ detail }) => detail.guard).find((kind) => kind !== "none");
  const overloaded = steady || any(({ summary }) => summary.wasted);

  const rates = (
    title: (bin: { averaged: boolean; binUs: number }) => string,
    low: [Rates, Tone],
    high: [Rates, Tone],
  ): Track => {
    const columnsOf = ({ detail }: HerdReport) => columns(detail, low[0], high[0], columnUs);
    const { atUs, lower, both, binUs } = columnsOf(run);
    const tops = peers.map((peer) => Math.max(peer.detail.capacity, ...columnsOf(peer).both));
    const [top, { capacity }] = [Math.max(...tops), run.detail];
    return {
      title: title({ averaged: binUs > 1e5, binUs }),
      description: words.peak({
        peak: number(Math.max(0, ...both), 1),
        capacity: number(capacity, 1),
      }),
      top,
      layers: [
        { tone: high[1], name: words[high[0]], path: area(atUs, both) },
        { tone: low[1], name: words[low[0]], path: area(atUs, lower) },
      ],
      rule: { value: capacity, name: words.capacity({ value: compact(capacity) }) },
      shaded: outage(run.detail),
    };
  };

  return [
    { ...rates(words.load, ["first", "request"], ["retries", "retry"]), weight: 1.25 },
    ...(steady ? [] : [strip(run)]),
    ...(overloaded
      ? [rates(words.work, ["useful", "good"], ["wasted", "muted"]), queue(run, peers)]
      : []),
    ...(guard ? [guardTrack(run, peers, guard)] : []),
  ];
}

function outage({ outage, outageUs }: HerdDetail): Track["shaded"] {
  return outage === "none" ? undefined : { name: text().outages[outage], us: outageUs };
}

function columns(detail: HerdDetail, low: Rates, high: Rates, columnUs: number) {
  const group = Math.max(1, Math.round(columnUs / detail.binUs));
  const count = Math.ceil(detail.first.length / group);
  const mean = (rates: number[], column: number): number =>
    rates.slice(column * group, (column + 1) * group).reduce((sum, rate) => sum + rate, 0) / group;
  // One column more, of nothing, ends the last.
  const lower = Array.from({ length: count + 1 }, (_, column) => mean(detail[low], column));
  const both = lower.map((rate, column) => rate + mean(detail[high], column));
  const binUs = group * detail.binUs;
  return { atUs: lower.map((_, column) => column * binUs), lower, both, binUs };
}

/** A row for each client, and a tick each time it sends. */
function strip({ detail }: HerdReport): Track {
  const rows = detail.sample.slice(0, STRIP_ROWS_MAX);
  const marks: Partial<Record<Tone, [us: number, row: number][]>> = {
    request: [],
    retry: [],
    good: [],
    bad: [],
  };
  rows.forEach((client, row) => {
    client.trips.forEach(({ sentUs }, nth) => {
      const last = client.ending && nth === client.trips.length - 1;
      marks[last ? (isServed(client) ? "good" : "bad") : nth > 0 ? "retry" : "request"]?.push([
        sentUs,
        row + 0.5,
      ]);
    });
  });
  const { strip, stripDescription } = text().tracks;
  const names: Record<string, string> = text().tracks.marks;
  const layers = Object.entries(marks).map(
    ([tone, points]) => ({ tone, name: names[tone], path: ticks(points) }) as Layer,
  );
  return {
    title: strip,
    description: stripDescription,
    top: rows.length,
    unscaled: true,
    layers,
    shaded: outage(detail),
  };
}

function seriesOf({ series }: HerdReport, name: string): { atUs: number[]; values: number[] } {
  return series.find(({ metric }) => metric === name) ?? { atUs: [], values: [] };
}

function queue(run: HerdReport, peers: HerdReport[]): Track {
  const { atUs, values } = seriesOf(run, "queued");
  return {
    title: text().tracks.queue,
    description: text().tracks.highest({ value: Math.max(0, ...values) }),
    top: Math.max(...peers.flatMap((peer) => seriesOf(peer, "queued").values), 1),
    layers: [{ tone: "wait", path: area(atUs, values) }],
    shaded: outage(run.detail),
    weight: 0.7,
  };
}

/** A side without a guard keeps the space, so that the charts of both sides line up. */
function guardTrack(run: HerdReport, peers: HerdReport[], otherGuard: string): Track {
  const { guard } = run.detail;
  const { atUs, values } = seriesOf(run, "guard");
  const words = text().tracks;
  const track = {
    description: "",
    shaded: outage(run.detail),
    weight: 0.5,
    top: 1,
    unscaled: true,
  };
  if (guard === "none")
    return {
      ...track,
      title: otherGuard === "budget" ? words.noBudget : words.noBreaker,
      layers: [],
    };
  if (guard === "breaker") {
    const state = (level: number) =>
      area(
        atUs,
        values.map((value) => Number(value === level)),
      );
    const layers: Layer[] = [
      { tone: "retry", name: words.probing, path: state(1) },
      { tone: "fault", name: words.open, path: state(2) },
    ];
    return { ...track, title: words.breaker, layers };
  }
  const budgets = peers.filter(({ detail }) => detail.guard === "budget");
  const top = Math.max(...budgets.flatMap((peer) => seriesOf(peer, "guard").values), 100) / 100;
  const tokens = values.map((value) => value / 100);
  return {
    ...track,
    title: words.tokens,
    top,
    unscaled: false,
    layers: [{ tone: "retry", path: area(atUs, tokens) }],
  };
}
