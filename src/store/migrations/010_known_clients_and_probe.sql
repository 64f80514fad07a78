-- Where each user has signed in from. Strangers' wrong passwords do not hold the user up there.
CREATE TABLE known_clients (
    owner TEXT NOT NULL REFERENCES users,
    -- An address, or the hash of the token in a browser's cookie.
    client TEXT NOT NULL,
    used_at BIGINT NOT NULL,
    PRIMARY KEY (owner, client)
);

-- Set if the try came from a browser that is known for the name.
ALTER TABLE password_attempts ADD COLUMN browser TEXT;

-- Always empty. A row is added and deleted in one transaction, to see that the store can be written.
CREATE TABLE write_probe (filler TEXT NOT NULL);
