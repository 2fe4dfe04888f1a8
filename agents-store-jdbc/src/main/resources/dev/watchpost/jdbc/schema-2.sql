-- Format 2. It only adds to format 1, and is spelled the same way.

-- For each format from 2 on, the oldest format whose nodes may still run on a store that has it. Nodes of format 1 cannot
-- see owed work.
CREATE TABLE wp_format_rules (
    version INTEGER PRIMARY KEY,
    oldest_beside INTEGER NOT NULL
);
INSERT INTO wp_format_rules (version, oldest_beside) VALUES (2, 2);

-- Owed work.

-- Delivery and health.

-- Deploys and erasure.

-- Episodes and destinations.

-- Feedback.

-- The hosts' own triggers.
