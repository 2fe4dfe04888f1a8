-- Format 2. It only adds to format 1, and is spelled the same way.

-- For each format from 2 on, the oldest format whose nodes may still run on a store that has it. Nodes of format 1 cannot
-- see owed work.
CREATE TABLE wp_format_rules (
    version INTEGER PRIMARY KEY,
    oldest_beside INTEGER NOT NULL
);
INSERT INTO wp_format_rules (version, oldest_beside) VALUES (2, 2);

-- Owed work.

ALTER TABLE wp_runs ADD COLUMN work_id TEXT;
ALTER TABLE wp_runs ADD COLUMN retry_of TEXT;
CREATE INDEX wpi_runs_attempts ON wp_runs (work_id) WHERE work_id <> id;
-- An agent's inbox: the runs that share its one task.
CREATE INDEX wpi_runs_inbox ON wp_runs (tenant, agent, due_at, seq) WHERE task_id = '';

CREATE TABLE wp_owed (
    seq {sequence},
    tenant TEXT NOT NULL,
    id TEXT NOT NULL,
    agent TEXT NOT NULL,
    source TEXT NOT NULL,
    subject TEXT,
    series TEXT,
    triggers TEXT NOT NULL,
    input TEXT NOT NULL,
    event_id TEXT,
    as_of BIGINT,
    replaceable BOOLEAN NOT NULL,
    since BIGINT NOT NULL,
    state TEXT NOT NULL,
    run_id TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    reason TEXT NOT NULL,
    detail TEXT NOT NULL,
    cause TEXT NOT NULL,
    cause_since BIGINT NOT NULL,
    dependency TEXT,
    due_at BIGINT,
    park_at BIGINT,
    changed_at BIGINT NOT NULL,
    told_at BIGINT,
    asked_by TEXT,
    released BOOLEAN NOT NULL,
    UNIQUE (tenant, id)
);
CREATE INDEX wpi_owed_tenant ON wp_owed (tenant, seq);
CREATE INDEX wpi_owed_subject ON wp_owed (tenant, subject);
CREATE INDEX wpi_owed_series ON wp_owed (tenant, agent, series);
CREATE INDEX wpi_owed_event ON wp_owed (tenant, event_id) WHERE event_id IS NOT NULL;
CREATE INDEX wpi_owed_due ON wp_owed (tenant, due_at, seq) WHERE due_at IS NOT NULL;
CREATE INDEX wpi_owed_dependency ON wp_owed (tenant, dependency, changed_at, seq) WHERE dependency IS NOT NULL;
CREATE INDEX wpi_owed_parked ON wp_owed (tenant, cause) WHERE state = 'parked';

CREATE TABLE wp_attempts (
    tenant TEXT NOT NULL,
    subject TEXT NOT NULL,
    agent TEXT NOT NULL,
    tag TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    work_id TEXT NOT NULL,
    run_id TEXT NOT NULL,
    paid INTEGER NOT NULL,
    progress TEXT NOT NULL,
    paid_by TEXT NOT NULL,
    problem TEXT NOT NULL,
    written_at BIGINT NOT NULL,
    PRIMARY KEY (tenant, subject, agent, tag)
);
CREATE INDEX wpi_attempts_work ON wp_attempts (tenant, work_id);
CREATE INDEX wpi_attempts_run ON wp_attempts (tenant, run_id);

CREATE TABLE wp_breakers (
    tenant TEXT NOT NULL,
    dependency TEXT NOT NULL,
    failures INTEGER NOT NULL,
    failing_since BIGINT NOT NULL,
    worked_at BIGINT NOT NULL,
    probe_at BIGINT,
    told BOOLEAN NOT NULL,
    detail TEXT NOT NULL,
    PRIMARY KEY (tenant, dependency)
);

-- Floods and history.

CREATE INDEX wpi_owed_cause ON wp_owed (tenant, cause, seq);

-- The agent whose message a channel took last, where agents take turns.
ALTER TABLE wp_channels ADD COLUMN last_turn TEXT NOT NULL DEFAULT '';
CREATE INDEX wpi_alerts_turns ON wp_alerts (tenant, channel, agent, due_at, seq) WHERE due_at IS NOT NULL;

-- What the expired runs and deleted alerts of each quarter of an hour came to.
CREATE TABLE wp_past_counts (
    tenant TEXT NOT NULL,
    bucket BIGINT NOT NULL,
    runs BIGINT NOT NULL,
    failed BIGINT NOT NULL,
    alerts BIGINT NOT NULL,
    PRIMARY KEY (tenant, bucket)
);
INSERT INTO wp_past_counts (tenant, bucket, runs, failed, alerts)
SELECT tenant, finished_at / 900000, count(*), count(*) FILTER (WHERE status = 'failed' AND reason <> 'rejected'), 0
FROM wp_runs WHERE expired AND finished_at IS NOT NULL GROUP BY 1, 2;

CREATE INDEX wpi_runs_empty ON wp_runs (tenant, finished_at) WHERE expired AND parent_id IS NULL AND reason = 'nothing_new';
CREATE INDEX wpi_escalations_alert ON wp_escalations (tenant, alert_id);
CREATE INDEX wpi_declines_run ON wp_declines (tenant, run_id);

-- Delivery and health.

-- undelivered: it failed, and nobody has dealt with that. with_host: it is posted, and only the host's onAlert is due.
ALTER TABLE wp_alerts ADD COLUMN undelivered BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE wp_alerts ADD COLUMN with_host BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE wp_alerts SET undelivered = TRUE WHERE state = 'needs_operator';
CREATE INDEX wpi_alerts_undelivered ON wp_alerts (tenant, seq) WHERE undelivered;
CREATE INDEX wpi_alerts_summaries ON wp_alerts (tenant, seq) WHERE intent_key = 'undelivered:summary';

-- One row, which a check of health changes to see that the store takes writes.
CREATE TABLE wp_health (
    id INTEGER PRIMARY KEY,
    beat INTEGER NOT NULL
);

-- Deliveries and calls to the host each have db-scheduler's table and threads of their own. Timers stay in wp_tasks.
CREATE TABLE wp_delivery_tasks (
    tenant TEXT NOT NULL,
    task_name TEXT NOT NULL,
    task_instance TEXT NOT NULL,
    task_data {bytes},
    execution_time {time} NOT NULL,
    picked BOOLEAN NOT NULL,
    picked_by TEXT,
    last_success {time},
    last_failure {time},
    consecutive_failures INTEGER,
    last_heartbeat {time},
    version BIGINT NOT NULL,
    priority SMALLINT,
    PRIMARY KEY (task_name, task_instance)
);
CREATE INDEX wpi_delivery_tasks_due ON wp_delivery_tasks (execution_time, task_instance);
CREATE INDEX wpi_delivery_tasks_heartbeat ON wp_delivery_tasks (last_heartbeat) WHERE last_heartbeat IS NOT NULL;

CREATE TABLE wp_callback_tasks (
    tenant TEXT NOT NULL,
    task_name TEXT NOT NULL,
    task_instance TEXT NOT NULL,
    task_data {bytes},
    execution_time {time} NOT NULL,
    picked BOOLEAN NOT NULL,
    picked_by TEXT,
    last_success {time},
    last_failure {time},
    consecutive_failures INTEGER,
    last_heartbeat {time},
    version BIGINT NOT NULL,
    priority SMALLINT,
    PRIMARY KEY (task_name, task_instance)
);
CREATE INDEX wpi_callback_tasks_due ON wp_callback_tasks (execution_time, task_instance);
CREATE INDEX wpi_callback_tasks_heartbeat ON wp_callback_tasks (last_heartbeat) WHERE last_heartbeat IS NOT NULL;

-- Deploys and erasure.

-- What of the host's code a version needs: 'java', 'conversation' or nothing. Null for a version of format 1.
ALTER TABLE wp_definitions ADD COLUMN code TEXT;

ALTER TABLE wp_audit ADD COLUMN subject TEXT;
CREATE INDEX wpi_audit_action ON wp_audit (tenant, action, written_at);

-- The runs that wait for a node which has what they need.
CREATE INDEX wpi_runs_offered ON wp_runs (tenant, agent, version, seq) WHERE gate = 'node';

-- These two have one row each, for the whole store.
CREATE TABLE wp_starts (
    id     INTEGER PRIMARY KEY,
    starts BIGINT NOT NULL,
    stops  BIGINT NOT NULL
);

CREATE TABLE wp_current_release (
    id         INTEGER PRIMARY KEY,
    body       TEXT NOT NULL,
    node_start BIGINT NOT NULL,
    highest    BIGINT NOT NULL
);

CREATE TABLE wp_imports (
    tenant     TEXT NOT NULL,
    slug       TEXT NOT NULL,
    kind       TEXT NOT NULL,
    body       TEXT NOT NULL,
    state      TEXT NOT NULL,
    renamed_to TEXT NOT NULL,
    PRIMARY KEY (tenant, slug)
);

-- Episodes and destinations.

-- The first message of the alert that this one takes to a further destination, or escalates.
ALTER TABLE wp_alerts ADD COLUMN origin TEXT;
CREATE INDEX wpi_alerts_raised ON wp_alerts (tenant, agent, created_at) WHERE origin IS NULL AND kind IN ('alert', 'message');
-- Its tag has been re-armed since it was raised.
ALTER TABLE wp_alerts ADD COLUMN ended BOOLEAN NOT NULL DEFAULT FALSE;

-- since is null between episodes. A row that has been re-armed lasts as long as a tag would.
CREATE TABLE wp_episodes (
    tenant TEXT NOT NULL,
    subject TEXT NOT NULL,
    tag TEXT NOT NULL,
    id TEXT NOT NULL,
    number INTEGER NOT NULL,
    since BIGINT,
    firing BOOLEAN NOT NULL,
    left_at BIGINT,
    look_at BIGINT,
    rearmed_at BIGINT,
    changed_at BIGINT NOT NULL,
    PRIMARY KEY (tenant, subject, tag),
    UNIQUE (tenant, id)
);
CREATE INDEX wpi_episodes_open ON wp_episodes (tenant, tag) WHERE since IS NOT NULL;
CREATE INDEX wpi_episodes_over ON wp_episodes (tenant, changed_at) WHERE since IS NULL AND rearmed_at IS NULL;

CREATE TABLE wp_first_scans (
    tenant TEXT NOT NULL,
    tag TEXT NOT NULL,
    began_at BIGINT NOT NULL,
    PRIMARY KEY (tenant, tag)
);

-- Feedback.

-- A rated alert or a miss. Its rating is what most of its votes say.
CREATE TABLE wp_feedback (
    seq {sequence},
    tenant TEXT NOT NULL,
    id TEXT NOT NULL,
    agent TEXT NOT NULL,
    version INTEGER NOT NULL,
    tag TEXT NOT NULL,
    subject TEXT NOT NULL,
    title TEXT NOT NULL,
    run_id TEXT,
    raised_at BIGINT NOT NULL,
    rating TEXT NOT NULL,
    votes TEXT NOT NULL,
    UNIQUE (tenant, id)
);
CREATE INDEX wpi_feedback_tenant ON wp_feedback (tenant, seq);
CREATE INDEX wpi_feedback_agent ON wp_feedback (tenant, agent, seq);
CREATE INDEX wpi_feedback_subject ON wp_feedback (tenant, subject);
CREATE INDEX wpi_feedback_run ON wp_feedback (tenant, run_id);
CREATE INDEX wpi_feedback_age ON wp_feedback (raised_at);

-- What the model of a rated run was shown, and the subjects that are in it.
CREATE TABLE wp_feedback_cases (
    seq {sequence},
    tenant TEXT NOT NULL,
    run_id TEXT NOT NULL,
    agent TEXT NOT NULL,
    frozen TEXT NOT NULL,
    UNIQUE (tenant, run_id)
);
CREATE INDEX wpi_feedback_cases_agent ON wp_feedback_cases (tenant, agent, seq);

CREATE TABLE wp_case_subjects (
    tenant TEXT NOT NULL,
    run_id TEXT NOT NULL,
    subject TEXT NOT NULL,
    PRIMARY KEY (tenant, run_id, subject)
);
CREATE INDEX wpi_case_subjects_subject ON wp_case_subjects (tenant, subject);

-- The versions whose low precision the operators have been told of.
CREATE TABLE wp_precision_alarms (
    tenant TEXT NOT NULL,
    agent TEXT NOT NULL,
    version INTEGER NOT NULL,
    PRIMARY KEY (tenant, agent, version)
);

-- The count of ratings that a message shows.
ALTER TABLE wp_alerts ADD COLUMN ratings TEXT;

-- The console.

-- The sessions that were ended before their time.
CREATE TABLE wp_sign_outs (
    tenant TEXT NOT NULL,
    id TEXT NOT NULL,
    expires_at BIGINT NOT NULL,
    PRIMARY KEY (tenant, id)
);
