import { once } from "node:events";
import { type RequestOptions, request } from "node:http";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { riprova, startRoom } from "./riprova.ts";
import { serve } from "./server.ts";

const ADA = `token=${"a".repeat(32)}`;
const POLL = { name: "q", kind: "poll", options: 2, card: "{}" };

async function openRoom() {
  const room = await startRoom();
  onTestFinished(room.stop);
  const send = async (path: string, body?: unknown, options: RequestOptions = {}) => {
    const method = body === undefined ? "GET" : "POST";
    const sent = request(`${room.url}api/room/${path}`, { method, ...options });
    sent.end(typeof body === "string" ? body : JSON.stringify(body));
    return (await once(sent, "response"))[0].on("error", () => {});
  };
  const status = async (...args: Parameters<typeof send>) =>
    (await send(...args)).resume().statusCode;
  /** Gives a function that reads on to the first line that matches. */
  const listen = async (path: string) => {
    const lines = createInterface(await send(path))
      .on("error", () => {})
      [Symbol.asyncIterator]();
    return async (wanted: RegExp) => {
      for (let line = await lines.next(); !line.done; line = await lines.next()) {
        if (wanted.test(line.value)) return line.value.replace(/^\w+: /, "");
      }
    };
  };
  const key = `key=${room.key}`;
  expect(await status(`open?${key}`, {})).toBe(200);
  expect(await status(`join?${ADA}`, {})).toBe(200);
  return { key, status, listen };
}

test("a plain server has no room, and the room's help says where it listens", async () => {
  const server = await serve();
  expect((await fetch(`${server.url}api/room/join?${ADA}`, { method: "POST" })).status).toBe(404);
  expect((await riprova("room", "--help")).stdout).toContain("--host 0.0.0.0");
});

test("steering takes the key, the instructor's machine and our own page", async () => {
  const { key, status } = await openRoom();
  const elsewhere = process.platform === "linux" ? [{ localAddress: "127.0.0.2" }] : [];
  const strangers = [
    ...["https://example.test", "http://localhost:3000", "null"].map((origin) => ({
      headers: { origin },
    })),
    { headers: { host: "rebound.test" } },
    ...elsewhere,
  ];
  for (const path of ["open", "show", "steer", "judge", "close", "projector"]) {
    const body = path === "projector" ? undefined : {};
    for (const query of ["", ADA, `key=${"0".repeat(32)}`, `key=${"é".repeat(32)}`]) {
      expect(await status(`${path}?${query}`, body), `${path}?${query}`).toBe(403);
    }
    for (const options of strangers)
      expect(await status(`${path}?${key}`, body, options)).toBe(403);
  }
  expect(await status(`join?${ADA}`, {}, strangers[0])).toBe(403);
  expect(await status(`phone?token=${"b".repeat(32)}`)).toBe(403);
});

test("bad votes are refused, and a flood is slowed without harming its neighbour", async () => {
  const { key, status, listen } = await openRoom();
  await status(`show?${key}`, POLL);
  const { turn } = JSON.parse(await (await listen(`phone?${ADA}`))(/^data/));
  const options = [2, -1, 0.5, 2 ** 32, "0", null].map((option) => ({ turn, option }));
  for (const body of [...options, "{", "null", "x".repeat(20_000)]) {
    expect(await status(`vote?${ADA}`, body), JSON.stringify(body).slice(0, 40)).toBe(400);
  }
  expect(await status(`vote?${ADA}`, { turn: turn + 1, option: 0 })).toBe(409);
  expect(await status("join?token=short", {})).toBe(400);

  const burst = () => Array.from({ length: 100 }, () => status(`vote?${ADA}`, { turn, option: 0 }));
  while (!(await Promise.all(burst())).includes(429));
  const bob = `token=${"b".repeat(32)}`;
  await status(`join?${bob}`, {});
  expect(await status(`vote?${bob}`, { turn, option: 1 })).toBe(204);
  await status(`steer?${key}`, { command: "count" });
  const view = JSON.parse(await (await listen(`projector?${key}`))(/^data/));
  expect(view.poll.histograms[0].counts).toEqual([1, 1]);
});

test("a token has one stream, and held payments end when the projector moves on", async () => {
  const { key, status, listen } = await openRoom();
  await status(`show?${key}`, { name: "herd", kind: "herd", options: 0 });
  const [first, projector] = [await listen(`phone?${ADA}`), await listen(`projector?${key}`)];
  const second = await listen(`phone?${ADA}`);
  expect(await first(/^event: r/)).toBe("replaced");

  const { turn } = JSON.parse(await second(/^data/));
  const held = status(`pay?${ADA}`, { turn });
  expect(JSON.parse(await projector(/"phones":1/)).present).toBe(1);
  await status(`show?${key}`, POLL);
  expect(await held).toBe(503);

  await status(`close?${key}`, {});
  expect(await second(/^event: c/)).toBe("closed");
  expect(await status(`join?${ADA}`, {})).toBe(503);
});
