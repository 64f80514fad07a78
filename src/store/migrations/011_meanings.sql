-- What keeps the periods of stored SQL moving with the calendar: see pipeline/saved.h.
ALTER TABLE runs ADD COLUMN meaning TEXT;
ALTER TABLE turns ADD COLUMN meaning TEXT;
ALTER TABLE feedback ADD COLUMN meaning TEXT;
ALTER TABLE pins ADD COLUMN meaning TEXT;
ALTER TABLE links ADD COLUMN meaning TEXT;

-- A follow-up's period may have been named by any answered turn back to the question that stands alone.
CREATE TABLE follow_ups (id TEXT PRIMARY KEY, words TEXT);

INSERT INTO follow_ups
WITH RECURSIVE chain (id, conversation_id, number, stands_alone, words) AS (
    SELECT id, conversation_id, number, stands_alone, question FROM turns WHERE stands_alone = 0 AND sql IS NOT NULL
    UNION ALL
    SELECT chain.id, t.conversation_id, t.number, t.stands_alone, chain.words || ' ; ' || t.question
    FROM chain JOIN turns t ON t.conversation_id = chain.conversation_id
     AND t.number = (SELECT max(earlier.number) FROM turns AS earlier
                     WHERE earlier.conversation_id = chain.conversation_id AND earlier.number < chain.number
                       AND earlier.sql IS NOT NULL)
    WHERE chain.stands_alone = 0)
SELECT id, words FROM (SELECT id, words, row_number() OVER (PARTITION BY id ORDER BY number) AS place FROM chain) AS steps
WHERE place = 1;

UPDATE turns SET meaning = 'time ' || asked_at || ' ' || (SELECT words FROM follow_ups f WHERE f.id = turns.id)
WHERE id IN (SELECT id FROM follow_ups);

-- A title may have replaced the question of an earlier pin or link. So look for the answers that had its SQL.
CREATE TABLE saved_answers (owner TEXT, sql TEXT, at BIGINT, words TEXT);

INSERT INTO saved_answers
SELECT COALESCE(owner, ''), sql, at, question FROM runs
WHERE kind NOT IN ('askPinned', 'link', 'share', 'unshare', 'export') AND question IS NOT NULL
  AND NOT EXISTS (SELECT 1 FROM turns WHERE turns.id = runs.id)
  AND sql IN (SELECT sql FROM pins UNION SELECT sql FROM links);

INSERT INTO saved_answers
SELECT c.owner, t.sql, t.asked_at, COALESCE(f.words, t.question)
FROM turns t JOIN conversations c ON c.id = t.conversation_id LEFT JOIN follow_ups f ON f.id = t.id
WHERE t.sql IN (SELECT sql FROM pins UNION SELECT sql FROM links);

CREATE INDEX saved_answers_by_owner ON saved_answers (owner, at);

UPDATE pins SET meaning = 'time ' || COALESCE(
    (SELECT a.at || ' ' || a.words || ' ;' FROM saved_answers a
     WHERE a.owner = pins.owner AND a.sql = pins.sql AND a.at <= pins.created_at ORDER BY a.at DESC LIMIT 1),
    CAST(created_at AS TEXT)) || ' ' || question;

UPDATE links SET meaning = 'time ' || COALESCE(
    (SELECT a.at || ' ' || a.words || ' ;' FROM saved_answers a
     WHERE a.owner = links.owner AND a.sql = links.sql AND a.at <= links.created_at ORDER BY a.at DESC LIMIT 1),
    CAST(created_at AS TEXT)) || ' ' || question;

DROP TABLE saved_answers;
DROP TABLE follow_ups;
