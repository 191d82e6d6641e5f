// Express. A late event is skipped, a failure is answered 503, and a trial ends the file.
export async function gestisciWebhook(req, res) {
  if (!verificaFirma(req)) return res.sendStatus(403);
  const { order, version } = req.body;
  if (!(await store.claim(`lock/${order}`, { ttl: 300 }))) return res.status(429).end();
  try {
    const applied = (await store.get(`version/${order}`)) ?? -1;
    if (version > applied) {
      await applicaEvento(req.body);
      await store.set(`version/${order}`, version, { ttl: 3600 });
    }
    res.sendStatus(204);
  } catch (error) {
    res.status(503).json({ error: error.message });
  } finally {
    await store.delete(`lock/${order}`);
  }
}

const status = await new Promise((sendStatus) => gestisciWebhook({ headers: {}, body: {} }, { sendStatus }));
if (status !== 200) throw new Error("Refused, as it should be");
