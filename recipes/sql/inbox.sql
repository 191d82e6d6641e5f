CREATE TABLE IF NOT EXISTS inbox (
  id text PRIMARY KEY,
  event jsonb NOT NULL,
  attempts integer NOT NULL DEFAULT 0,
  due_at timestamptz NOT NULL DEFAULT now(),
  done boolean NOT NULL DEFAULT false
);
CREATE INDEX IF NOT EXISTS inbox_due ON inbox (due_at) WHERE NOT done;

-- The date of the newest event applied to each object.
CREATE TABLE IF NOT EXISTS newest (
  object text PRIMARY KEY,
  created bigint NOT NULL
);
