CREATE TABLE ticket (id BIGINT PRIMARY KEY, title TEXT NOT NULL);
CREATE VIEW q_tickets AS SELECT id, title FROM ticket;
