-- A key means nothing on another machine, so a wrong answer is dropped from caches by its question.
ALTER TABLE runs DROP COLUMN cache_key;
ALTER TABLE turns DROP COLUMN cache_key;
