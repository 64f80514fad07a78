-- Throughout, an owner is '' where nobody signs in.

CREATE TABLE jobs (
    id TEXT PRIMARY KEY,
    workflow TEXT NOT NULL,
    owner TEXT NOT NULL,
    idempotency_key TEXT,
    schedule TEXT,
    traceparent TEXT,
    state TEXT NOT NULL,
    attempts BIGINT NOT NULL,
    -- Counts the claims. Only the holder of the latest may write.
    lease BIGINT NOT NULL,
    -- When it may next be claimed: for a running job, when its lease ends. NULL once it has ended.
    due_at BIGINT,
    created_at BIGINT NOT NULL,
    finished_at BIGINT,
    error TEXT,
    input TEXT NOT NULL,
    result TEXT
);
CREATE INDEX jobs_by_due ON jobs (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX jobs_by_end ON jobs (finished_at) WHERE finished_at IS NOT NULL;
CREATE INDEX jobs_by_owner ON jobs (owner, created_at, id);
CREATE INDEX jobs_by_state ON jobs (state, created_at, id);
CREATE UNIQUE INDEX jobs_by_key ON jobs (owner, idempotency_key) WHERE idempotency_key IS NOT NULL;

-- What a job has done already, so that a later attempt resumes.
CREATE TABLE job_steps (
    job TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
    name TEXT NOT NULL,
    result TEXT NOT NULL,
    PRIMARY KEY (job, name)
);

CREATE TABLE pins (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    source TEXT NOT NULL,
    question TEXT NOT NULL,
    sql TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX pins_by_owner ON pins (owner);

CREATE TABLE schedules (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    cron TEXT NOT NULL,
    time_zone TEXT NOT NULL,
    workflow TEXT NOT NULL,
    input TEXT NOT NULL,
    pin TEXT REFERENCES pins ON DELETE CASCADE,
    created_at BIGINT NOT NULL,
    next_at BIGINT NOT NULL,
    last_job TEXT
);
CREATE INDEX schedules_by_due ON schedules (next_at);
CREATE INDEX schedules_by_owner ON schedules (owner);

-- What every machine must hear of, since each has its own cache and indexes.
CREATE TABLE source_news (
    source TEXT PRIMARY KEY,
    changes BIGINT NOT NULL,
    reindexed_at BIGINT NOT NULL
);
