-- Who asked what, and how it went. An id starts with its time, so the key is the index by time too.
CREATE TABLE runs (
    id TEXT PRIMARY KEY,
    at BIGINT NOT NULL,
    owner TEXT,
    kind TEXT NOT NULL,
    source TEXT,
    question TEXT,
    sql TEXT,
    status TEXT NOT NULL,
    grade TEXT,
    error TEXT,
    cached BIGINT NOT NULL,
    row_count BIGINT NOT NULL,
    model_calls BIGINT NOT NULL,
    tokens_in BIGINT NOT NULL,
    tokens_out BIGINT NOT NULL,
    cost DOUBLE PRECISION NOT NULL,
    ms DOUBLE PRECISION NOT NULL,
    cache_key TEXT NOT NULL
);
CREATE INDEX runs_by_owner ON runs (owner, id) WHERE owner IS NOT NULL;

-- The request, plan, prompts and replies of a fresh run, as JSON. They go sooner than its record.
CREATE TABLE run_details (
    id TEXT PRIMARY KEY,
    bytes BIGINT NOT NULL,
    details TEXT NOT NULL
);
CREATE INDEX run_details_sizes ON run_details (id, bytes);

-- Sums for each hour, kind of run and band of durations, so that the operator's page reads no single run.
CREATE TABLE run_totals (
    hour BIGINT NOT NULL,
    kind TEXT NOT NULL,
    band BIGINT NOT NULL,
    runs BIGINT NOT NULL,
    failed BIGINT NOT NULL,
    cached BIGINT NOT NULL,
    late BIGINT NOT NULL,
    tokens BIGINT NOT NULL,
    cost DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (hour, kind, band)
);
