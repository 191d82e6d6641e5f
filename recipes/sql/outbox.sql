CREATE TABLE IF NOT EXISTS orders (
  key text PRIMARY KEY,
  email text NOT NULL
);

CREATE TABLE IF NOT EXISTS outbox (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  message jsonb NOT NULL,
  attempts integer NOT NULL DEFAULT 0,
  due_at timestamptz NOT NULL DEFAULT now(),
  error text,
  dead boolean NOT NULL DEFAULT false
);
CREATE INDEX IF NOT EXISTS outbox_due ON outbox (due_at) WHERE NOT dead;
