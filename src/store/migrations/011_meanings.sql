-- What keeps the periods of stored SQL moving with the calendar: see pipeline/saved.h.
ALTER TABLE runs ADD COLUMN meaning TEXT;
ALTER TABLE turns ADD COLUMN meaning TEXT;
ALTER TABLE feedback ADD COLUMN meaning TEXT;
ALTER TABLE pins ADD COLUMN meaning TEXT;
ALTER TABLE links ADD COLUMN meaning TEXT;

-- A title may have replaced the question of an earlier pin or link. So look for the answers that had its SQL,
-- and for a follow-up also take the question that it leaned on.
CREATE TABLE saved_answers (owner TEXT, sql TEXT, at BIGINT, words TEXT);

INSERT INTO saved_answers
SELECT COALESCE(owner, ''), sql, at, question FROM runs
WHERE kind NOT IN ('askPinned', 'link', 'share', 'unshare', 'export') AND question IS NOT NULL
  AND NOT EXISTS (SELECT 1 FROM turns WHERE turns.id = runs.id)
  AND sql IN (SELECT sql FROM pins UNION SELECT sql FROM links);

INSERT INTO saved_answers
SELECT c.owner, t.sql, t.asked_at,
       t.question || COALESCE((SELECT ' ; ' || opening.question FROM turns AS opening
                               WHERE t.stands_alone = 0 AND opening.conversation_id = t.conversation_id
                                 AND opening.number < t.number AND opening.stands_alone = 1 AND opening.sql IS NOT NULL
                               ORDER BY opening.number DESC LIMIT 1), '')
FROM turns t JOIN conversations c ON c.id = t.conversation_id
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
