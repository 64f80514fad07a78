-- A user has one fact on each subject.
CREATE TABLE facts (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    subject TEXT NOT NULL,
    text TEXT NOT NULL,
    origin TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    UNIQUE (owner, subject)
);

-- It has its own copy of the question and the SQL, as it outlives the answer. Approved rows are the examples.
CREATE TABLE feedback (
    id TEXT PRIMARY KEY,
    answer_id TEXT NOT NULL,
    owner TEXT NOT NULL,
    source TEXT,
    question TEXT NOT NULL,
    sql TEXT,
    stands_alone BIGINT NOT NULL,
    verdict TEXT NOT NULL,
    corrected_sql TEXT,
    comment TEXT,
    state TEXT NOT NULL,
    example_question TEXT,
    example_key TEXT,
    example_sql TEXT,
    reviewer TEXT,
    created_at BIGINT NOT NULL,
    reviewed_at BIGINT
);
CREATE UNIQUE INDEX feedback_open_once ON feedback (answer_id) WHERE state = 'open';
CREATE INDEX feedback_by_answer ON feedback (answer_id, created_at);
CREATE INDEX feedback_by_state ON feedback (state, created_at, id);
CREATE INDEX feedback_examples ON feedback (source, reviewed_at) WHERE state = 'approved';
