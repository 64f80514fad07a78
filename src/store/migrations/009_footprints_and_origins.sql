-- What stored SQL read, and under which rights: see pipeline/rights/footprint.h.
ALTER TABLE runs ADD COLUMN footprint TEXT DEFAULT 'unknown';
ALTER TABLE pins ADD COLUMN footprint TEXT DEFAULT 'unknown';
ALTER TABLE links ADD COLUMN footprint TEXT DEFAULT 'unknown';

-- The conversation, facts and earlier answers whose words the run `id` may hold. A reach of 1 says that they
-- are in its prompts or its SQL, and 2 that they are in its question too. The run may be written later.
CREATE TABLE run_origins (
    id TEXT NOT NULL,
    origin TEXT NOT NULL,
    reach BIGINT NOT NULL,
    PRIMARY KEY (id, origin)
);
CREATE INDEX run_origins_by_origin ON run_origins (origin);

-- The conversations and facts that were deleted, and the runs that were erased for them. They are remembered
-- so that a record which arrives later is erased too.
CREATE TABLE forgotten (
    id TEXT PRIMARY KEY,
    reach BIGINT NOT NULL
);
ALTER TABLE runs ADD COLUMN forgotten BIGINT NOT NULL DEFAULT 0;

-- Earlier runs have no origins, so those are told from their words. Exports, links and reruns copy a question.
INSERT INTO run_origins
SELECT DISTINCT r.id, t.id, 2
FROM runs r JOIN turns t ON t.said = r.question JOIN conversations c ON c.id = t.conversation_id
WHERE r.kind IN ('export', 'share', 'unshare', 'rerun') AND c.owner = COALESCE(r.owner, '');

INSERT INTO run_origins
SELECT r.id, f.id, 2 FROM runs r JOIN facts f ON f.owner = COALESCE(r.owner, '')
WHERE r.kind IN ('chat', 'rerun') AND replace(lower(r.question), lower(f.text), '') <> lower(r.question)
ON CONFLICT DO NOTHING;

INSERT INTO run_origins
SELECT t.id, f.id, 2
FROM turns t JOIN conversations c ON c.id = t.conversation_id JOIN facts f ON f.owner = c.owner
JOIN turn_answers a ON a.id = t.id
WHERE t.said <> t.question AND replace(a.answer, replace(f.text, '"', '\"'), '') <> a.answer
ON CONFLICT DO NOTHING;

INSERT INTO run_origins
SELECT r.id, f.id, 1 FROM run_details d JOIN runs r ON r.id = d.id JOIN facts f ON f.owner = COALESCE(r.owner, '')
WHERE r.kind IN ('chat', 'rerun') AND replace(d.details, replace(f.text, '"', '\"'), '') <> d.details
ON CONFLICT DO NOTHING;

-- A message that succeeded and has no turn was in a conversation that has been deleted. Values cannot be taken
-- out of SQL here, so a query that has any string goes whole.
UPDATE runs SET question = NULL, forgotten = 1, sql = CASE WHEN sql NOT LIKE '%''%' THEN sql END
WHERE kind = 'chat' AND error IS NULL AND NOT EXISTS (SELECT 1 FROM turns WHERE turns.id = runs.id);
