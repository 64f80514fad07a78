CREATE TABLE boards (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    title TEXT NOT NULL,
    -- 1 for the board that takes its owner's pins unless they name another.
    is_default BIGINT NOT NULL,
    -- Those that it opens with, as JSON: see boards/filters.h.
    filters TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX boards_by_owner ON boards (owner);
CREATE UNIQUE INDEX boards_by_default ON boards (owner) WHERE is_default = 1;

CREATE TABLE board_readers (
    board TEXT NOT NULL REFERENCES boards ON DELETE CASCADE,
    is_group BIGINT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (board, is_group, name)
);
CREATE INDEX board_readers_by_name ON board_readers (is_group, name);

-- `board` is no foreign key, because a store is copied in the order in which its tables were made.
ALTER TABLE pins ADD COLUMN board TEXT;
ALTER TABLE pins ADD COLUMN place BIGINT NOT NULL DEFAULT 0;
ALTER TABLE pins ADD COLUMN title TEXT;
ALTER TABLE pins ADD COLUMN view_name TEXT;
ALTER TABLE pins ADD COLUMN size TEXT;
ALTER TABLE pins ADD COLUMN keeps_period BIGINT NOT NULL DEFAULT 0;
CREATE INDEX pins_by_board ON pins (board, place);

-- Each user's pins become a board, still newest first. It borrows the id of one of them, which is random.
INSERT INTO boards SELECT min(id), owner, 'My board', 1, '{}', min(created_at) FROM pins GROUP BY owner;

UPDATE pins SET
    board = (SELECT id FROM boards WHERE boards.owner = pins.owner),
    place = (SELECT count(*) FROM pins AS other WHERE other.owner = pins.owner
             AND (other.created_at > pins.created_at OR (other.created_at = pins.created_at AND other.id <= pins.id)));
