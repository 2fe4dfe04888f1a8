CREATE TABLE IF NOT EXISTS watchpost_format (version INTEGER PRIMARY KEY);

CREATE TABLE watchpost_tenants (
    tenant TEXT PRIMARY KEY,
    revision BIGINT NOT NULL
);

CREATE TABLE watchpost_definitions (
    tenant TEXT NOT NULL,
    kind TEXT NOT NULL,
    slug TEXT NOT NULL,
    version INTEGER NOT NULL,
    revision BIGINT NOT NULL,
    body TEXT NOT NULL,
    author TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (tenant, kind, slug, version)
);

CREATE TABLE watchpost_heads (
    tenant TEXT NOT NULL,
    kind TEXT NOT NULL,
    slug TEXT NOT NULL,
    version INTEGER NOT NULL,
    imported_hash TEXT,
    paused BOOLEAN NOT NULL,
    PRIMARY KEY (tenant, kind, slug)
);

CREATE TABLE watchpost_backtests (
    seq BIGINT GENERATED ALWAYS AS IDENTITY,
    tenant TEXT NOT NULL,
    id TEXT NOT NULL,
    summary TEXT NOT NULL,
    UNIQUE (tenant, id)
);

CREATE TABLE watchpost_backtest_lines (
    seq BIGINT GENERATED ALWAYS AS IDENTITY,
    tenant TEXT NOT NULL,
    backtest_id TEXT NOT NULL,
    side TEXT NOT NULL,
    subject TEXT NOT NULL,
    content TEXT NOT NULL
);

CREATE INDEX watchpost_backtest_lines_report ON watchpost_backtest_lines (tenant, backtest_id, seq);

CREATE TABLE watchpost_events (
    seq BIGINT GENERATED ALWAYS AS IDENTITY,
    tenant TEXT NOT NULL,
    id TEXT NOT NULL,
    type TEXT NOT NULL,
    subject TEXT,
    payload TEXT NOT NULL,
    happened_at BIGINT NOT NULL,
    received_at BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    duplicates INTEGER NOT NULL DEFAULT 0,
    last_duplicate_at BIGINT,
    UNIQUE (tenant, id)
);

CREATE INDEX watchpost_events_tenant ON watchpost_events (tenant, seq);

CREATE INDEX watchpost_events_subject ON watchpost_events (tenant, subject, seq) WHERE subject IS NOT NULL;

CREATE INDEX watchpost_events_waiting ON watchpost_events (received_at) WHERE revision = 0;

CREATE TABLE watchpost_runs (
    seq BIGINT GENERATED ALWAYS AS IDENTITY,
    tenant TEXT NOT NULL,
    id TEXT NOT NULL,
    kind TEXT NOT NULL,
    agent TEXT NOT NULL,
    source TEXT NOT NULL,
    subject TEXT,
    lane TEXT,
    parent_id TEXT,
    workflow TEXT,
    triggers TEXT NOT NULL,
    input TEXT NOT NULL,
    as_of BIGINT,
    created_at BIGINT NOT NULL,
    version INTEGER NOT NULL,
    status TEXT NOT NULL,
    reason TEXT,
    detail TEXT NOT NULL,
    output TEXT NOT NULL,
    labels TEXT NOT NULL,
    due_at BIGINT NOT NULL,
    started_at BIGINT,
    finished_at BIGINT,
    working BOOLEAN NOT NULL,
    epoch INTEGER NOT NULL,
    takeovers INTEGER NOT NULL,
    gate TEXT,
    task_id TEXT,
    task_pickup BIGINT NOT NULL,
    model_calls INTEGER NOT NULL DEFAULT 0,
    skills_read TEXT NOT NULL DEFAULT '[]',
    open_calls INTEGER NOT NULL DEFAULT 0,
    cost BIGINT NOT NULL DEFAULT 0,
    input_tokens BIGINT NOT NULL DEFAULT 0,
    cache_write_tokens BIGINT NOT NULL DEFAULT 0,
    cache_read_tokens BIGINT NOT NULL DEFAULT 0,
    output_tokens BIGINT NOT NULL DEFAULT 0,
    expired BOOLEAN NOT NULL DEFAULT FALSE,
    UNIQUE (id, tenant)
);

CREATE INDEX watchpost_runs_tenant ON watchpost_runs (tenant, seq);

CREATE INDEX watchpost_runs_agent ON watchpost_runs (tenant, agent, seq);

CREATE INDEX watchpost_runs_status ON watchpost_runs (tenant, status, seq);

CREATE INDEX watchpost_runs_agent_status ON watchpost_runs (tenant, agent, status, seq);

CREATE INDEX watchpost_runs_subject ON watchpost_runs (tenant, subject, seq) WHERE subject IS NOT NULL;

CREATE INDEX watchpost_runs_parent ON watchpost_runs (tenant, parent_id, seq) WHERE parent_id IS NOT NULL;

CREATE INDEX watchpost_runs_lane ON watchpost_runs (tenant, agent, lane) WHERE finished_at IS NULL;

CREATE INDEX watchpost_runs_working ON watchpost_runs (tenant, agent) WHERE working;

CREATE INDEX watchpost_runs_gate ON watchpost_runs (tenant, gate, agent, seq) WHERE gate IS NOT NULL;

CREATE INDEX watchpost_runs_expiring ON watchpost_runs (tenant, finished_at) WHERE finished_at IS NOT NULL AND NOT expired;

CREATE TABLE watchpost_turns (
    seq BIGINT GENERATED ALWAYS AS IDENTITY,
    tenant TEXT NOT NULL,
    agent TEXT NOT NULL,
    subject TEXT NOT NULL,
    message_id TEXT NOT NULL,
    run_id TEXT NOT NULL,
    answered_by TEXT NOT NULL DEFAULT '',
    exchanges TEXT NOT NULL DEFAULT '[]',
    UNIQUE (tenant, subject, agent, message_id),
    UNIQUE (tenant, run_id)
);

CREATE INDEX watchpost_turns_history ON watchpost_turns (tenant, subject, agent, seq);

CREATE TABLE watchpost_steps (
    tenant TEXT NOT NULL,
    run_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    step_key TEXT NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    input TEXT NOT NULL,
    output TEXT NOT NULL,
    error BOOLEAN NOT NULL,
    input_tokens BIGINT NOT NULL,
    cache_write_tokens BIGINT NOT NULL,
    cache_read_tokens BIGINT NOT NULL,
    output_tokens BIGINT NOT NULL,
    started_at BIGINT NOT NULL,
    finished_at BIGINT NOT NULL,
    PRIMARY KEY (tenant, run_id, number)
);

CREATE TABLE watchpost_reservations (
    tenant TEXT NOT NULL,
    id TEXT NOT NULL,
    run_id TEXT NOT NULL,
    agent TEXT NOT NULL,
    workflow TEXT NOT NULL,
    workflow_run_id TEXT NOT NULL,
    model TEXT NOT NULL,
    provider TEXT NOT NULL,
    started_at BIGINT NOT NULL,
    day BIGINT NOT NULL,
    priced BOOLEAN NOT NULL,
    cost BIGINT NOT NULL,
    PRIMARY KEY (tenant, id)
);

CREATE TABLE watchpost_usage (
    seq BIGINT GENERATED ALWAYS AS IDENTITY,
    tenant TEXT NOT NULL,
    id TEXT NOT NULL,
    run_id TEXT NOT NULL,
    agent TEXT NOT NULL,
    workflow TEXT NOT NULL,
    workflow_run_id TEXT NOT NULL,
    model TEXT NOT NULL,
    provider TEXT NOT NULL,
    started_at BIGINT NOT NULL,
    day BIGINT NOT NULL,
    priced BOOLEAN NOT NULL,
    cost BIGINT NOT NULL,
    month BIGINT NOT NULL,
    estimated BOOLEAN NOT NULL,
    input_tokens BIGINT NOT NULL,
    cache_write_tokens BIGINT NOT NULL,
    cache_read_tokens BIGINT NOT NULL,
    output_tokens BIGINT NOT NULL,
    UNIQUE (tenant, run_id, id)
);

CREATE INDEX watchpost_usage_month ON watchpost_usage (tenant, month, seq);

CREATE INDEX watchpost_usage_workflow_run ON watchpost_usage (tenant, workflow_run_id) WHERE workflow_run_id <> '';

CREATE TABLE watchpost_daily_spend (
    tenant TEXT NOT NULL,
    day BIGINT NOT NULL,
    agent TEXT NOT NULL,
    workflow TEXT NOT NULL,
    calls BIGINT NOT NULL,
    cost BIGINT NOT NULL,
    estimated_cost BIGINT NOT NULL,
    input_tokens BIGINT NOT NULL,
    cache_write_tokens BIGINT NOT NULL,
    cache_read_tokens BIGINT NOT NULL,
    output_tokens BIGINT NOT NULL,
    PRIMARY KEY (tenant, day, agent, workflow)
);

CREATE TABLE watchpost_run_marks (
    tenant TEXT NOT NULL,
    run_id TEXT NOT NULL,
    subject TEXT,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    amount DOUBLE PRECISION NOT NULL,
    author TEXT NOT NULL,
    marked_at BIGINT NOT NULL,
    PRIMARY KEY (tenant, run_id, kind, name)
);

CREATE INDEX watchpost_run_marks_age ON watchpost_run_marks (tenant, marked_at);

CREATE INDEX watchpost_runs_work ON watchpost_runs (tenant, finished_at) WHERE parent_id IS NULL AND reason <> 'nothing_new';

CREATE TABLE watchpost_budget_notices (
    tenant TEXT NOT NULL,
    notice TEXT NOT NULL,
    PRIMARY KEY (tenant, notice)
);

CREATE TABLE watchpost_artifacts (
    seq BIGINT GENERATED ALWAYS AS IDENTITY,
    tenant TEXT NOT NULL,
    id TEXT NOT NULL,
    run_id TEXT NOT NULL,
    subject TEXT,
    workflow TEXT,
    workflow_run_id TEXT,
    agent TEXT NOT NULL,
    kind TEXT NOT NULL,
    payload TEXT NOT NULL,
    json_schema TEXT,
    destination TEXT,
    autonomy TEXT NOT NULL,
    shadow BOOLEAN NOT NULL,
    state TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    UNIQUE (tenant, id)
);

CREATE INDEX watchpost_artifacts_tenant ON watchpost_artifacts (tenant, seq);

CREATE INDEX watchpost_artifacts_agent ON watchpost_artifacts (tenant, agent, seq);

CREATE INDEX watchpost_artifacts_run ON watchpost_artifacts (tenant, run_id, seq);

CREATE INDEX watchpost_artifacts_workflow ON watchpost_artifacts (tenant, workflow_run_id) WHERE workflow_run_id IS NOT NULL;

CREATE TABLE watchpost_approvals (
    seq BIGINT GENERATED ALWAYS AS IDENTITY,
    tenant TEXT NOT NULL,
    id TEXT NOT NULL,
    run_id TEXT NOT NULL,
    subject TEXT,
    workflow TEXT,
    workflow_run_id TEXT,
    agent TEXT NOT NULL,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    effect TEXT NOT NULL,
    proposal TEXT NOT NULL,
    json_schema TEXT,
    artifact_id TEXT,
    call_key TEXT,
    approvers TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    state TEXT NOT NULL,
    decided_by TEXT,
    decided_at BIGINT,
    reason TEXT NOT NULL,
    edits TEXT,
    edited BOOLEAN NOT NULL,
    UNIQUE (tenant, id)
);

CREATE INDEX watchpost_approvals_tenant ON watchpost_approvals (tenant, seq);

CREATE INDEX watchpost_approvals_state ON watchpost_approvals (tenant, state, seq);

CREATE INDEX watchpost_approvals_run ON watchpost_approvals (tenant, run_id, seq);

CREATE TABLE watchpost_workflow_steps (
    tenant TEXT NOT NULL,
    workflow_run_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    subject TEXT,
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    round INTEGER NOT NULL,
    attempt INTEGER NOT NULL,
    agent TEXT,
    run_id TEXT,
    started_at BIGINT NOT NULL,
    outcome TEXT NOT NULL,
    detail TEXT NOT NULL,
    artifact_id TEXT,
    approval_id TEXT,
    finished_at BIGINT,
    PRIMARY KEY (tenant, workflow_run_id, number)
);

CREATE TABLE watchpost_declines (
    tenant TEXT NOT NULL,
    subject TEXT NOT NULL,
    agent TEXT NOT NULL,
    tag TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    run_id TEXT NOT NULL,
    PRIMARY KEY (tenant, subject, agent, tag)
);

CREATE TABLE watchpost_alerts (
    seq BIGINT GENERATED ALWAYS AS IDENTITY,
    tenant TEXT NOT NULL,
    id TEXT NOT NULL,
    run_id TEXT,
    intent_key TEXT NOT NULL,
    agent TEXT NOT NULL,
    kind TEXT NOT NULL,
    channel TEXT NOT NULL,
    subject TEXT,
    tag TEXT,
    content TEXT NOT NULL,
    shadow BOOLEAN NOT NULL,
    created_at BIGINT NOT NULL,
    version INTEGER NOT NULL,
    state TEXT NOT NULL,
    reason TEXT NOT NULL,
    message_id TEXT,
    updated_at BIGINT NOT NULL,
    due_at BIGINT,
    send_by BIGINT,
    not_before BIGINT NOT NULL,
    threaded BOOLEAN NOT NULL,
    thread TEXT,
    assignee TEXT,
    verdict TEXT,
    verdict_by TEXT,
    revised_at BIGINT,
    UNIQUE (tenant, id),
    UNIQUE (tenant, run_id, intent_key)
);

CREATE INDEX watchpost_alerts_tenant ON watchpost_alerts (tenant, seq);

CREATE INDEX watchpost_alerts_agent ON watchpost_alerts (tenant, agent, seq);

CREATE INDEX watchpost_alerts_agent_state ON watchpost_alerts (tenant, agent, state, seq);

CREATE INDEX watchpost_alerts_run ON watchpost_alerts (tenant, run_id, seq);

CREATE INDEX watchpost_alerts_age ON watchpost_alerts (tenant, created_at);

CREATE INDEX watchpost_alerts_state ON watchpost_alerts (tenant, state, seq);

CREATE INDEX watchpost_alerts_subject ON watchpost_alerts (tenant, subject, seq) WHERE subject IS NOT NULL;

CREATE INDEX watchpost_alerts_due ON watchpost_alerts (tenant, channel, due_at, seq) WHERE due_at IS NOT NULL;

CREATE TABLE watchpost_channels (
    tenant TEXT NOT NULL,
    name TEXT NOT NULL,
    quiet_until BIGINT NOT NULL,
    task_id TEXT,
    wake_at BIGINT,
    PRIMARY KEY (tenant, name)
);

CREATE TABLE watchpost_reviews (
    tenant TEXT NOT NULL,
    subject TEXT NOT NULL,
    seq BIGINT NOT NULL,
    state TEXT NOT NULL,
    assignee TEXT,
    changed_by TEXT,
    changed_at BIGINT NOT NULL,
    PRIMARY KEY (tenant, subject)
);

CREATE INDEX watchpost_reviews_tenant ON watchpost_reviews (tenant, seq);

CREATE INDEX watchpost_reviews_state ON watchpost_reviews (tenant, state, seq);

CREATE TABLE watchpost_review_changes (
    seq BIGINT GENERATED ALWAYS AS IDENTITY,
    tenant TEXT NOT NULL,
    id TEXT NOT NULL,
    subject TEXT NOT NULL,
    state TEXT NOT NULL,
    assignee TEXT,
    changed_by TEXT,
    changed_at BIGINT NOT NULL,
    untold BOOLEAN NOT NULL,
    UNIQUE (tenant, id)
);

CREATE INDEX watchpost_review_changes_subject ON watchpost_review_changes (tenant, subject, seq);

CREATE TABLE watchpost_escalations (
    tenant TEXT NOT NULL,
    id TEXT NOT NULL,
    alert_id TEXT NOT NULL,
    subject TEXT NOT NULL,
    recipient TEXT NOT NULL,
    waited TEXT NOT NULL,
    PRIMARY KEY (tenant, id)
);

CREATE TABLE watchpost_silences (
    seq BIGINT GENERATED ALWAYS AS IDENTITY,
    tenant TEXT NOT NULL,
    id TEXT NOT NULL,
    agent TEXT,
    tag TEXT,
    subject TEXT,
    ends_at BIGINT NOT NULL,
    reason TEXT NOT NULL,
    author TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    lifted_by TEXT,
    UNIQUE (tenant, id)
);

CREATE INDEX watchpost_silences_end ON watchpost_silences (tenant, ends_at);

CREATE TABLE watchpost_baselines (
    tenant TEXT NOT NULL,
    agent TEXT NOT NULL,
    run_id TEXT NOT NULL,
    PRIMARY KEY (tenant, agent)
);

CREATE TABLE watchpost_claims (
    tenant TEXT NOT NULL,
    subject TEXT NOT NULL,
    tag TEXT NOT NULL,
    owner TEXT NOT NULL,
    claimed_at BIGINT NOT NULL,
    PRIMARY KEY (tenant, subject, tag)
);

CREATE VIEW watchpost_tags AS
SELECT tenant, subject, tag, to_timestamp(claimed_at / 1000.0) AS tagged_at FROM watchpost_claims WHERE tag NOT LIKE 'shadow:%';

CREATE TABLE watchpost_memories (
    tenant TEXT NOT NULL,
    agent TEXT NOT NULL,
    revision BIGINT NOT NULL,
    PRIMARY KEY (tenant, agent)
);

CREATE TABLE watchpost_memory_entries (
    tenant TEXT NOT NULL,
    agent TEXT NOT NULL,
    path TEXT NOT NULL,
    content TEXT NOT NULL,
    last_used BIGINT NOT NULL,
    PRIMARY KEY (tenant, agent, path)
);

CREATE TABLE watchpost_memory_operations (
    tenant TEXT NOT NULL,
    agent TEXT NOT NULL,
    id TEXT NOT NULL,
    outcome TEXT NOT NULL,
    applied_at BIGINT NOT NULL,
    PRIMARY KEY (tenant, agent, id)
);

CREATE INDEX watchpost_memory_operations_age ON watchpost_memory_operations (tenant, agent, applied_at);

CREATE TABLE watchpost_skills (
    tenant TEXT NOT NULL,
    name TEXT NOT NULL,
    version INTEGER NOT NULL,
    description TEXT NOT NULL,
    body TEXT NOT NULL,
    files TEXT NOT NULL,
    retired BOOLEAN NOT NULL,
    author TEXT NOT NULL,
    source_commit TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (tenant, name, version)
);

CREATE TABLE watchpost_trail (
    seq BIGINT GENERATED ALWAYS AS IDENTITY,
    tenant TEXT NOT NULL,
    written_at BIGINT NOT NULL,
    outcome TEXT NOT NULL,
    detail TEXT NOT NULL,
    agent TEXT,
    event_id TEXT,
    run_id TEXT,
    subject TEXT,
    tag TEXT
);

CREATE INDEX watchpost_trail_age ON watchpost_trail (tenant, written_at);

CREATE INDEX watchpost_trail_agent ON watchpost_trail (tenant, agent, seq);

CREATE INDEX watchpost_trail_subject ON watchpost_trail (tenant, subject, seq) WHERE subject IS NOT NULL;

CREATE INDEX watchpost_trail_event ON watchpost_trail (tenant, event_id) WHERE event_id IS NOT NULL;

CREATE INDEX watchpost_trail_run ON watchpost_trail (tenant, run_id) WHERE run_id IS NOT NULL AND event_id IS NULL;

CREATE TABLE watchpost_audit (
    seq BIGINT GENERATED ALWAYS AS IDENTITY,
    tenant TEXT NOT NULL,
    written_at BIGINT NOT NULL,
    author TEXT NOT NULL,
    action TEXT NOT NULL,
    target TEXT NOT NULL,
    agent TEXT
);

CREATE INDEX watchpost_audit_tenant ON watchpost_audit (tenant, seq);

CREATE INDEX watchpost_audit_agent ON watchpost_audit (tenant, agent, seq) WHERE agent IS NOT NULL;

CREATE TABLE watchpost_request_counts (
    tenant TEXT NOT NULL,
    hour BIGINT NOT NULL,
    endpoint TEXT NOT NULL,
    outcome TEXT NOT NULL,
    requests BIGINT NOT NULL,
    last_reason TEXT NOT NULL,
    last_at BIGINT NOT NULL,
    PRIMARY KEY (tenant, hour, endpoint, outcome)
);

CREATE TABLE watchpost_timers (
    tenant TEXT NOT NULL,
    kind TEXT NOT NULL,
    agent TEXT NOT NULL,
    trigger_key TEXT NOT NULL,
    spec TEXT NOT NULL,
    due_at BIGINT NOT NULL,
    task_id TEXT,
    PRIMARY KEY (tenant, kind, agent, trigger_key)
);

CREATE TABLE watchpost_cooldowns (
    tenant TEXT NOT NULL,
    subject TEXT NOT NULL,
    agent TEXT NOT NULL,
    trigger_key TEXT NOT NULL,
    finished_at BIGINT NOT NULL,
    ends_at BIGINT NOT NULL,
    PRIMARY KEY (tenant, subject, agent, trigger_key)
);

CREATE INDEX watchpost_cooldowns_age ON watchpost_cooldowns (tenant, ends_at);

CREATE TABLE watchpost_failure_streaks (
    tenant TEXT NOT NULL,
    agent TEXT NOT NULL,
    failures INTEGER NOT NULL,
    PRIMARY KEY (tenant, agent)
);

CREATE TABLE watchpost_run_tasks (
    tenant TEXT NOT NULL,
    task_name TEXT NOT NULL,
    task_instance TEXT NOT NULL,
    task_data BYTEA,
    execution_time TIMESTAMPTZ NOT NULL,
    picked BOOLEAN NOT NULL,
    picked_by TEXT,
    last_success TIMESTAMPTZ,
    last_failure TIMESTAMPTZ,
    consecutive_failures INTEGER,
    last_heartbeat TIMESTAMPTZ,
    version BIGINT NOT NULL,
    priority SMALLINT,
    PRIMARY KEY (task_name, task_instance)
);

CREATE INDEX watchpost_run_tasks_due ON watchpost_run_tasks (execution_time, task_instance);

CREATE INDEX watchpost_run_tasks_heartbeat ON watchpost_run_tasks (last_heartbeat) WHERE last_heartbeat IS NOT NULL;

CREATE TABLE watchpost_tasks (
    tenant TEXT NOT NULL,
    task_name TEXT NOT NULL,
    task_instance TEXT NOT NULL,
    task_data BYTEA,
    execution_time TIMESTAMPTZ NOT NULL,
    picked BOOLEAN NOT NULL,
    picked_by TEXT,
    last_success TIMESTAMPTZ,
    last_failure TIMESTAMPTZ,
    consecutive_failures INTEGER,
    last_heartbeat TIMESTAMPTZ,
    version BIGINT NOT NULL,
    priority SMALLINT,
    PRIMARY KEY (task_name, task_instance)
);

CREATE INDEX watchpost_tasks_due ON watchpost_tasks (execution_time, task_instance);

CREATE INDEX watchpost_tasks_heartbeat ON watchpost_tasks (last_heartbeat) WHERE last_heartbeat IS NOT NULL;

INSERT INTO watchpost_format (version) VALUES (1);

CREATE TABLE watchpost_format_rules (
    version INTEGER PRIMARY KEY,
    oldest_beside INTEGER NOT NULL
);

INSERT INTO watchpost_format_rules (version, oldest_beside) VALUES (2, 2);

ALTER TABLE watchpost_runs ADD COLUMN work_id TEXT;

ALTER TABLE watchpost_runs ADD COLUMN retry_of TEXT;

CREATE INDEX watchpost_runs_attempts ON watchpost_runs (work_id) WHERE work_id <> id;

CREATE INDEX watchpost_runs_inbox ON watchpost_runs (tenant, agent, due_at, seq) WHERE task_id = '';

CREATE TABLE watchpost_owed (
    seq BIGINT GENERATED ALWAYS AS IDENTITY,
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

CREATE INDEX watchpost_owed_tenant ON watchpost_owed (tenant, seq);

CREATE INDEX watchpost_owed_subject ON watchpost_owed (tenant, subject);

CREATE INDEX watchpost_owed_series ON watchpost_owed (tenant, agent, series);

CREATE INDEX watchpost_owed_event ON watchpost_owed (tenant, event_id) WHERE event_id IS NOT NULL;

CREATE INDEX watchpost_owed_due ON watchpost_owed (tenant, due_at, seq) WHERE due_at IS NOT NULL;

CREATE INDEX watchpost_owed_dependency ON watchpost_owed (tenant, dependency, changed_at, seq) WHERE dependency IS NOT NULL;

CREATE INDEX watchpost_owed_parked ON watchpost_owed (tenant, cause) WHERE state = 'parked';

CREATE TABLE watchpost_attempts (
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

CREATE INDEX watchpost_attempts_work ON watchpost_attempts (tenant, work_id);

CREATE INDEX watchpost_attempts_run ON watchpost_attempts (tenant, run_id);

CREATE TABLE watchpost_breakers (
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

CREATE INDEX watchpost_owed_cause ON watchpost_owed (tenant, cause, seq);

ALTER TABLE watchpost_channels ADD COLUMN last_turn TEXT NOT NULL DEFAULT '';

CREATE INDEX watchpost_alerts_turns ON watchpost_alerts (tenant, channel, agent, due_at, seq) WHERE due_at IS NOT NULL;

CREATE TABLE watchpost_past_counts (
    tenant TEXT NOT NULL,
    bucket BIGINT NOT NULL,
    runs BIGINT NOT NULL,
    failed BIGINT NOT NULL,
    alerts BIGINT NOT NULL,
    PRIMARY KEY (tenant, bucket)
);

INSERT INTO watchpost_past_counts (tenant, bucket, runs, failed, alerts)
SELECT tenant, finished_at / 900000, count(*), count(*) FILTER (WHERE status = 'failed' AND reason <> 'rejected'), 0
FROM watchpost_runs WHERE expired AND finished_at IS NOT NULL GROUP BY 1, 2;

CREATE INDEX watchpost_runs_empty ON watchpost_runs (tenant, finished_at) WHERE expired AND parent_id IS NULL AND reason = 'nothing_new';

CREATE INDEX watchpost_escalations_alert ON watchpost_escalations (tenant, alert_id);

CREATE INDEX watchpost_declines_run ON watchpost_declines (tenant, run_id);

ALTER TABLE watchpost_alerts ADD COLUMN undelivered BOOLEAN NOT NULL DEFAULT FALSE;

ALTER TABLE watchpost_alerts ADD COLUMN with_host BOOLEAN NOT NULL DEFAULT FALSE;

UPDATE watchpost_alerts SET undelivered = TRUE WHERE state = 'needs_operator';

CREATE INDEX watchpost_alerts_undelivered ON watchpost_alerts (tenant, seq) WHERE undelivered;

CREATE INDEX watchpost_alerts_summaries ON watchpost_alerts (tenant, seq) WHERE intent_key = 'undelivered:summary';

CREATE TABLE watchpost_health (
    id INTEGER PRIMARY KEY,
    beat INTEGER NOT NULL
);

CREATE TABLE watchpost_delivery_tasks (
    tenant TEXT NOT NULL,
    task_name TEXT NOT NULL,
    task_instance TEXT NOT NULL,
    task_data BYTEA,
    execution_time TIMESTAMPTZ NOT NULL,
    picked BOOLEAN NOT NULL,
    picked_by TEXT,
    last_success TIMESTAMPTZ,
    last_failure TIMESTAMPTZ,
    consecutive_failures INTEGER,
    last_heartbeat TIMESTAMPTZ,
    version BIGINT NOT NULL,
    priority SMALLINT,
    PRIMARY KEY (task_name, task_instance)
);

CREATE INDEX watchpost_delivery_tasks_due ON watchpost_delivery_tasks (execution_time, task_instance);

CREATE INDEX watchpost_delivery_tasks_heartbeat ON watchpost_delivery_tasks (last_heartbeat) WHERE last_heartbeat IS NOT NULL;

CREATE TABLE watchpost_callback_tasks (
    tenant TEXT NOT NULL,
    task_name TEXT NOT NULL,
    task_instance TEXT NOT NULL,
    task_data BYTEA,
    execution_time TIMESTAMPTZ NOT NULL,
    picked BOOLEAN NOT NULL,
    picked_by TEXT,
    last_success TIMESTAMPTZ,
    last_failure TIMESTAMPTZ,
    consecutive_failures INTEGER,
    last_heartbeat TIMESTAMPTZ,
    version BIGINT NOT NULL,
    priority SMALLINT,
    PRIMARY KEY (task_name, task_instance)
);

CREATE INDEX watchpost_callback_tasks_due ON watchpost_callback_tasks (execution_time, task_instance);

CREATE INDEX watchpost_callback_tasks_heartbeat ON watchpost_callback_tasks (last_heartbeat) WHERE last_heartbeat IS NOT NULL;

ALTER TABLE watchpost_definitions ADD COLUMN code TEXT;

ALTER TABLE watchpost_audit ADD COLUMN subject TEXT;

CREATE INDEX watchpost_audit_action ON watchpost_audit (tenant, action, written_at);

CREATE INDEX watchpost_runs_offered ON watchpost_runs (tenant, agent, version, seq) WHERE gate = 'node';

CREATE TABLE watchpost_starts (
    id     INTEGER PRIMARY KEY,
    starts BIGINT NOT NULL,
    stops  BIGINT NOT NULL
);

CREATE TABLE watchpost_current_release (
    id         INTEGER PRIMARY KEY,
    body       TEXT NOT NULL,
    node_start BIGINT NOT NULL,
    highest    BIGINT NOT NULL
);

CREATE TABLE watchpost_imports (
    tenant     TEXT NOT NULL,
    slug       TEXT NOT NULL,
    kind       TEXT NOT NULL,
    body       TEXT NOT NULL,
    state      TEXT NOT NULL,
    renamed_to TEXT NOT NULL,
    PRIMARY KEY (tenant, slug)
);

ALTER TABLE watchpost_alerts ADD COLUMN origin TEXT;

CREATE INDEX watchpost_alerts_raised ON watchpost_alerts (tenant, agent, created_at) WHERE origin IS NULL AND kind IN ('alert', 'message');

ALTER TABLE watchpost_alerts ADD COLUMN ended BOOLEAN NOT NULL DEFAULT FALSE;

CREATE TABLE watchpost_episodes (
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

CREATE INDEX watchpost_episodes_open ON watchpost_episodes (tenant, tag) WHERE since IS NOT NULL;

CREATE INDEX watchpost_episodes_over ON watchpost_episodes (tenant, changed_at) WHERE since IS NULL AND rearmed_at IS NULL;

CREATE TABLE watchpost_first_scans (
    tenant TEXT NOT NULL,
    tag TEXT NOT NULL,
    began_at BIGINT NOT NULL,
    PRIMARY KEY (tenant, tag)
);

CREATE TABLE watchpost_feedback (
    seq BIGINT GENERATED ALWAYS AS IDENTITY,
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

CREATE INDEX watchpost_feedback_tenant ON watchpost_feedback (tenant, seq);

CREATE INDEX watchpost_feedback_agent ON watchpost_feedback (tenant, agent, seq);

CREATE INDEX watchpost_feedback_subject ON watchpost_feedback (tenant, subject);

CREATE INDEX watchpost_feedback_run ON watchpost_feedback (tenant, run_id);

CREATE INDEX watchpost_feedback_age ON watchpost_feedback (raised_at);

CREATE TABLE watchpost_feedback_cases (
    seq BIGINT GENERATED ALWAYS AS IDENTITY,
    tenant TEXT NOT NULL,
    run_id TEXT NOT NULL,
    agent TEXT NOT NULL,
    frozen TEXT NOT NULL,
    UNIQUE (tenant, run_id)
);

CREATE INDEX watchpost_feedback_cases_agent ON watchpost_feedback_cases (tenant, agent, seq);

CREATE TABLE watchpost_case_subjects (
    tenant TEXT NOT NULL,
    run_id TEXT NOT NULL,
    subject TEXT NOT NULL,
    PRIMARY KEY (tenant, run_id, subject)
);

CREATE INDEX watchpost_case_subjects_subject ON watchpost_case_subjects (tenant, subject);

CREATE TABLE watchpost_precision_alarms (
    tenant TEXT NOT NULL,
    agent TEXT NOT NULL,
    version INTEGER NOT NULL,
    PRIMARY KEY (tenant, agent, version)
);

ALTER TABLE watchpost_alerts ADD COLUMN ratings TEXT;

CREATE TABLE watchpost_sign_outs (
    tenant TEXT NOT NULL,
    id TEXT NOT NULL,
    expires_at BIGINT NOT NULL,
    PRIMARY KEY (tenant, id)
);

INSERT INTO watchpost_format (version) VALUES (2);
