-- A spreadsheet that is a source. Each machine makes its own database of the file and the choices.
CREATE TABLE uploads (
    name TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    file_name TEXT NOT NULL,
    -- Its bytes are the upload_parts with this id.
    file TEXT NOT NULL,
    bytes BIGINT NOT NULL,
    -- New whenever the file or the choices are.
    version TEXT NOT NULL,
    row_count BIGINT NOT NULL,
    -- How many columns wait for their owner to say how they are read.
    question_count BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL,
    -- How it is to be read, and how it was, as JSON: see catalog/uploads/reading.h.
    choices TEXT NOT NULL,
    report TEXT NOT NULL
);
CREATE INDEX uploads_by_owner ON uploads (owner);

CREATE TABLE upload_readers (
    upload TEXT NOT NULL REFERENCES uploads ON DELETE CASCADE,
    is_group BIGINT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (upload, is_group, name)
);
CREATE INDEX upload_readers_by_name ON upload_readers (is_group, name);

-- They are written before their upload is, in many short transactions.
CREATE TABLE upload_parts (
    file TEXT NOT NULL,
    number BIGINT NOT NULL,
    written_at BIGINT NOT NULL,
    base64 TEXT NOT NULL,
    PRIMARY KEY (file, number)
);
