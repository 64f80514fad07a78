-- Everyone whom Rowsay knows, however they sign in. A removed user keeps the row, and so the name.
CREATE TABLE users (
    name TEXT PRIMARY KEY,
    -- Joined by commas. Behind a proxy, those that it passed last.
    group_names TEXT NOT NULL,
    password_hash TEXT,
    created_at BIGINT NOT NULL,
    removed_at BIGINT
);

INSERT INTO users (name, group_names, created_at)
SELECT owner, '', MIN(created_at) FROM (
    SELECT owner, created_at FROM conversations
    UNION ALL SELECT owner, created_at FROM facts
    UNION ALL SELECT owner, created_at FROM jobs
    UNION ALL SELECT owner, created_at FROM pins
    UNION ALL SELECT owner, created_at FROM schedules
    UNION ALL SELECT owner, at FROM runs
) AS owned WHERE owner <> '' GROUP BY owner;

CREATE TABLE sessions (
    token_hash TEXT PRIMARY KEY,
    owner TEXT NOT NULL REFERENCES users,
    created_at BIGINT NOT NULL
);
CREATE INDEX sessions_by_owner ON sessions (owner);

CREATE TABLE api_keys (
    id TEXT PRIMARY KEY,
    token_hash TEXT NOT NULL UNIQUE,
    owner TEXT NOT NULL REFERENCES users,
    name TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    used_at BIGINT
);
CREATE INDEX api_keys_by_owner ON api_keys (owner);

-- Tries at a password that failed, or are under way. The name is hashed: people type passwords there too.
CREATE TABLE password_attempts (
    id TEXT PRIMARY KEY,
    name_hash TEXT NOT NULL,
    address TEXT,
    at BIGINT NOT NULL
);
CREATE INDEX password_attempts_by_name ON password_attempts (name_hash, at);
CREATE INDEX password_attempts_by_address ON password_attempts (address, at);
