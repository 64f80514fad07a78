-- Throughout, an owner is '' where nobody signs in.

-- Sums of the runs for each user and hour.
CREATE TABLE user_totals (
    hour BIGINT NOT NULL,
    owner TEXT NOT NULL,
    runs BIGINT NOT NULL,
    refused BIGINT NOT NULL,
    limited BIGINT NOT NULL,
    tokens BIGINT NOT NULL,
    cost DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (hour, owner)
);
INSERT INTO user_totals
SELECT at / 3600000, COALESCE(owner, ''), count(*), count(*) FILTER (WHERE status = 'refused'), 0,
       sum(tokens_in + tokens_out), sum(cost)
FROM runs GROUP BY 1, 2;

-- The tokens of users who have a budget, for each day in UTC. It is written around every call.
CREATE TABLE ledger (
    day BIGINT NOT NULL,
    owner TEXT NOT NULL,
    spent BIGINT NOT NULL,
    -- Set aside for calls under way. It lapses, for their process may die.
    held BIGINT NOT NULL,
    held_until BIGINT NOT NULL,
    PRIMARY KEY (day, owner)
);

-- A question and its SQL, for others to run with their own rights.
CREATE TABLE links (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    source TEXT NOT NULL,
    question TEXT NOT NULL,
    sql TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX links_by_owner ON links (owner, created_at);
