CREATE TABLE units (
  entrypoint BLOB PRIMARY KEY,
  fingerprint BLOB NOT NULL
);

-- A unit's results are its records in the order of their ids.
CREATE TABLE records (
  id INTEGER PRIMARY KEY,
  entrypoint BLOB NOT NULL,
  record BLOB NOT NULL,  -- A seacoral.pb.Record.
  digest BLOB NOT NULL   -- Of the record: SQLite checks its own structure, but not what rows hold.
);

CREATE INDEX records_by_unit ON records (entrypoint, id);
