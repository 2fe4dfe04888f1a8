-- Times are UTC text, yyyy-MM-dd HH:mm:ss. The file is rebuilt from the log on every start, so it skips fsync.
PRAGMA journal_mode = WAL;
PRAGMA synchronous = OFF;

CREATE TABLE tickets (
    id TEXT PRIMARY KEY, title TEXT, status TEXT, is_open INTEGER, stated_opened_at TEXT, opened_at TEXT,
    updated_at TEXT, assignee TEXT, last_assignee TEXT, last_team TEXT, customer_id TEXT, business_id TEXT,
    application_id TEXT, wire_id TEXT, transaction_id TEXT, feature TEXT, stage TEXT, stage_since TEXT
) WITHOUT ROWID;
CREATE INDEX tickets_open ON tickets (opened_at) WHERE is_open = 1;
CREATE INDEX tickets_by_customer ON tickets (customer_id) WHERE customer_id IS NOT NULL;
CREATE INDEX tickets_by_business ON tickets (business_id) WHERE business_id IS NOT NULL;
CREATE INDEX tickets_by_application ON tickets (application_id) WHERE application_id IS NOT NULL;
CREATE INDEX tickets_by_wire ON tickets (wire_id) WHERE wire_id IS NOT NULL;
CREATE INDEX tickets_by_transaction ON tickets (transaction_id) WHERE transaction_id IS NOT NULL;
CREATE INDEX tickets_by_feature ON tickets (feature, opened_at) WHERE feature IS NOT NULL;

CREATE TABLE assignments (
    id INTEGER PRIMARY KEY, ticket_id TEXT, assigned_at TEXT, assignee TEXT, team TEXT, previous_assignee TEXT,
    previous_team TEXT
);
CREATE INDEX assignments_by_ticket ON assignments (ticket_id, assignee);

CREATE TABLE parts (
    id INTEGER PRIMARY KEY, ticket_id TEXT, created_at TEXT, author TEXT, author_role TEXT, is_note INTEGER, body TEXT
);
CREATE INDEX parts_by_ticket ON parts (ticket_id);
CREATE INDEX notes_by_ticket ON parts (ticket_id) WHERE is_note = 1;

CREATE TABLE tags (ticket_id TEXT, tag TEXT, tagged_at TEXT, PRIMARY KEY (ticket_id, tag)) WITHOUT ROWID;
CREATE INDEX tags_by_name ON tags (tag);

CREATE VIEW q_conversations AS
SELECT id, coalesce(title, 'Ticket ' || id) AS title, status, is_open, opened_at, updated_at, assignee, customer_id,
    business_id, application_id, wire_id, transaction_id, feature, stage, stage_since
FROM tickets;

CREATE VIEW q_conversation_assignments AS
SELECT id, ticket_id AS conversation_id, assigned_at, assignee, team, previous_assignee, previous_team FROM assignments;

CREATE VIEW q_conversation_parts AS
SELECT id, ticket_id AS conversation_id, created_at, author, author_role, is_note, body FROM parts;

CREATE VIEW q_conversation_tags AS
SELECT ticket_id AS conversation_id, tag, tagged_at FROM tags;

-- Inserting a row of the log here applies it. The assignee is as the row has it; any other empty cell leaves the
-- ticket as it was.
CREATE TEMP VIEW log_rows (
    ticket, time, opened, is_open, role, tags, status, assignee, team, title, author, text, customer, business,
    application, wire, txn, feature, stage
) AS VALUES (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

CREATE TEMP TRIGGER apply_log_row INSTEAD OF INSERT ON log_rows
BEGIN
    INSERT OR IGNORE INTO tickets (id, opened_at) VALUES (NEW.ticket, NEW.time);

    -- Compared with the last person, so A, nobody, A is no reassignment.
    INSERT INTO assignments (ticket_id, assigned_at, assignee, team, previous_assignee, previous_team)
    SELECT id, NEW.time, NEW.assignee, NEW.team, last_assignee, last_team
    FROM tickets
    WHERE id = NEW.ticket AND NEW.assignee IS NOT NULL AND NEW.assignee IS NOT last_assignee;

    UPDATE tickets SET
        status = coalesce(NEW.status, status),
        is_open = iif(NEW.status IS NULL, coalesce(is_open, NEW.is_open), NEW.is_open),
        updated_at = NEW.time,
        stated_opened_at = coalesce(stated_opened_at, NEW.opened),
        opened_at = coalesce(stated_opened_at, NEW.opened, opened_at),
        assignee = NEW.assignee,
        last_assignee = coalesce(NEW.assignee, last_assignee),
        last_team = iif(NEW.assignee IS NULL OR NEW.assignee IS last_assignee, last_team, NEW.team),
        title = coalesce(NEW.title, title),
        customer_id = coalesce(NEW.customer, customer_id),
        business_id = coalesce(NEW.business, business_id),
        application_id = coalesce(NEW.application, application_id),
        wire_id = coalesce(NEW.wire, wire_id),
        transaction_id = coalesce(NEW.txn, transaction_id),
        feature = coalesce(NEW.feature, feature),
        stage = coalesce(NEW.stage, stage),
        stage_since = iif(NEW.stage IS NULL OR NEW.stage IS stage, stage_since, NEW.time)
    WHERE id = NEW.ticket;

    INSERT INTO parts (ticket_id, created_at, author, author_role, is_note, body)
    SELECT NEW.ticket, NEW.time, NEW.author, iif(NEW.role = 'note', 'agent', NEW.role), NEW.role = 'note', NEW.text
    WHERE NEW.role IS NOT NULL;

    DELETE FROM tags
    WHERE NEW.tags IS NOT NULL AND ticket_id = NEW.ticket AND tag NOT IN (SELECT value FROM json_each(NEW.tags));

    INSERT OR IGNORE INTO tags SELECT NEW.ticket, value, NEW.time FROM json_each(NEW.tags);
END;
