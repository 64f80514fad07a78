-- `history` and `clarify` are all that the next turn needs, so that it reads no earlier one.
CREATE TABLE conversations (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    title TEXT NOT NULL,
    folded_title TEXT NOT NULL,
    source TEXT,
    history TEXT,
    clarify TEXT,
    turn_count BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL
);
CREATE INDEX conversations_by_use ON conversations (owner, updated_at, id);

-- A turn has its answer's id. `said` is what the user wrote, and `question` what the pipeline was asked.
CREATE TABLE turns (
    id TEXT PRIMARY KEY,
    conversation_id TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    number BIGINT NOT NULL,
    asked_at BIGINT NOT NULL,
    said TEXT NOT NULL,
    folded_said TEXT NOT NULL,
    question TEXT NOT NULL,
    stands_alone BIGINT NOT NULL,
    source TEXT,
    sql TEXT,
    cache_key TEXT,
    extraction TEXT,
    answer_bytes BIGINT NOT NULL,
    UNIQUE (conversation_id, number)
);

-- Apart from the turns, so that searching them never reads a result.
CREATE TABLE turn_answers (
    id TEXT PRIMARY KEY REFERENCES turns ON DELETE CASCADE,
    answer TEXT NOT NULL
);
