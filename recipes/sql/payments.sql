CREATE TABLE IF NOT EXISTS payments (
  key text PRIMARY KEY,
  request text NOT NULL,
  leased_until timestamptz NOT NULL,
  status integer, -- null until the bank has answered
  response text
);
