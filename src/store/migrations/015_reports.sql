-- Where a user's mail goes. An operator or the web server sets it, and never the user.
ALTER TABLE users ADD COLUMN address TEXT;

CREATE TABLE reports (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    -- What it sends: a board, or else a saved query, as JSON in the form of a pin.
    board TEXT,
    pin TEXT,
    -- Its title, its times and its alert, as JSON: see jobs/reports/choices.h.
    choices TEXT NOT NULL,
    -- A report with no schedule is paused.
    schedule TEXT REFERENCES schedules ON DELETE SET NULL,
    created_at BIGINT NOT NULL,
    ran_at BIGINT,
    -- Why its last run reached nobody.
    problem TEXT
);
CREATE INDEX reports_by_owner ON reports (owner);
CREATE INDEX reports_by_schedule ON reports (schedule);

CREATE TABLE report_recipients (
    id TEXT PRIMARY KEY,
    report TEXT NOT NULL REFERENCES reports ON DELETE CASCADE,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    -- In the link that stops it. Each mail needs it, so it is not hashed.
    token TEXT NOT NULL UNIQUE,
    -- Its place in the owner's list. One who has stopped it keeps the row after leaving the list, with NULL
    -- here, so that being added again does not start it again.
    place BIGINT,
    stopped_at BIGINT,
    -- Of an alert: digests of the rows that met its condition at the last check; a count of the changes to
    -- those; and the job that delivers the last crossing.
    met TEXT NOT NULL,
    version BIGINT NOT NULL,
    delivery TEXT,
    state TEXT NOT NULL,
    outcome TEXT,
    outcome_at BIGINT,
    -- 1 if the outcome says something of the recipient's own rows.
    is_private BIGINT NOT NULL,
    UNIQUE (report, kind, name)
);
CREATE INDEX report_recipients_by_name ON report_recipients (kind, name);
