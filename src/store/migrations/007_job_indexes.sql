-- So that no list of jobs, and no look for a waiting one, reads jobs that it does not want.
CREATE INDEX jobs_by_time ON jobs (created_at, id);
CREATE INDEX jobs_by_owner_and_state ON jobs (owner, state, created_at, id);
CREATE INDEX jobs_untried ON jobs (workflow, owner, state, attempts) WHERE state = 'queued' AND attempts = 0;
