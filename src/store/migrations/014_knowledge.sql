-- What each source has been taught, and what has been suggested for it. See knowledge/record.h.
CREATE TABLE knowledge (
    id TEXT PRIMARY KEY,
    source TEXT NOT NULL,
    identity TEXT NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    fields TEXT NOT NULL,
    state TEXT NOT NULL,
    origin TEXT NOT NULL,
    evidence TEXT,
    imported TEXT,
    version BIGINT NOT NULL,
    author TEXT,
    changed_at BIGINT NOT NULL
);
CREATE UNIQUE INDEX knowledge_once ON knowledge (source, identity) WHERE state <> 'deleted';
CREATE INDEX knowledge_by_source ON knowledge (source, state);

-- Every version, the present one too.
CREATE TABLE knowledge_history (
    id TEXT NOT NULL REFERENCES knowledge (id) ON DELETE CASCADE,
    version BIGINT NOT NULL,
    subject TEXT NOT NULL,
    fields TEXT NOT NULL,
    state TEXT NOT NULL,
    origin TEXT NOT NULL,
    author TEXT,
    changed_at BIGINT NOT NULL,
    PRIMARY KEY (id, version)
);

-- It changes with a source's records, so that other machines have one row to watch.
CREATE TABLE knowledge_revisions (
    source TEXT PRIMARY KEY,
    revision TEXT NOT NULL
);
