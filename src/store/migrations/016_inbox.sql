-- The inbox keeps no copy of anyone's words. It reads runs and feedback, so it forgets what they forget.
ALTER TABLE runs ADD COLUMN set_aside BIGINT NOT NULL DEFAULT 0;
ALTER TABLE feedback ADD COLUMN set_aside BIGINT NOT NULL DEFAULT 0;
CREATE INDEX runs_declined ON runs (source, id) WHERE status IN ('unanswered', 'clarify');
CREATE INDEX runs_of_models ON runs (source, id) WHERE model_calls > 0;

-- Earlier declines are added to the quickest band of their hour, since only their sum is read.
ALTER TABLE run_totals ADD COLUMN declined BIGINT NOT NULL DEFAULT 0;
UPDATE run_totals SET declined = found.runs
FROM (SELECT at / 3600000 AS hour, kind, count(*) AS runs FROM runs WHERE status = 'unanswered' GROUP BY 1, 2) AS found
WHERE found.hour = run_totals.hour AND found.kind = run_totals.kind
  AND band = (SELECT min(band) FROM run_totals t WHERE t.hour = found.hour AND t.kind = found.kind);

-- The last time that a source's examples were run again. `version` is its registry's, or '' if a run is wanted.
CREATE TABLE regression_runs (
    source TEXT PRIMARY KEY,
    version TEXT NOT NULL,
    started_at BIGINT NOT NULL,
    finished_at BIGINT
);

-- How each example behaves, and how it did when that was last accepted. It holds no question and no rows.
CREATE TABLE regression_results (
    source TEXT NOT NULL,
    digest TEXT NOT NULL,
    baseline TEXT,
    outcome TEXT NOT NULL,
    since BIGINT NOT NULL,
    checked_at BIGINT NOT NULL,
    PRIMARY KEY (source, digest)
);
