-- The grade and the notes that go with stored SQL: see pipeline/standing.h.
ALTER TABLE runs ADD COLUMN standing TEXT;
ALTER TABLE turns ADD COLUMN standing TEXT;
ALTER TABLE pins ADD COLUMN standing TEXT;
ALTER TABLE links ADD COLUMN standing TEXT;

-- Earlier answers have their grade in their runs. Only a model's query could be bronze.
UPDATE runs SET standing = CASE grade
    WHEN 'bronze' THEN '{"origin":"model","grade":"bronze","notes":["This query was in doubt when it was written."]}'
    ELSE '{"grade":"' || grade || '","notes":[]}' END
WHERE grade IS NOT NULL AND forgotten = 0;

UPDATE turns SET standing = (SELECT standing FROM runs WHERE runs.id = turns.id) WHERE sql IS NOT NULL;

CREATE TABLE graded_answers (owner TEXT, source TEXT, sql TEXT, at BIGINT, standing TEXT);

INSERT INTO graded_answers
SELECT COALESCE(owner, ''), source, sql, at, standing FROM runs
WHERE standing IS NOT NULL AND sql IN (SELECT sql FROM pins UNION SELECT sql FROM links);

CREATE INDEX graded_answers_by_owner ON graded_answers (owner, at);

UPDATE pins SET standing = (
    SELECT a.standing FROM graded_answers a
    WHERE a.owner = pins.owner AND a.source = pins.source AND a.sql = pins.sql AND a.at <= pins.created_at
    ORDER BY a.at DESC LIMIT 1);

UPDATE links SET standing = (
    SELECT a.standing FROM graded_answers a
    WHERE a.owner = links.owner AND a.source = links.source AND a.sql = links.sql AND a.at <= links.created_at
    ORDER BY a.at DESC LIMIT 1);

DROP TABLE graded_answers;
