-- Format 1. "wp_" stands for the host's schema and prefix, "wpi_" for the prefix alone, and the types in braces
-- for each database's own. Times are milliseconds since the epoch. Every table has a tenant, and a table about
-- subjects calls them "subject": erasure finds its rows by those two names.

CREATE TABLE wp_tenants (
    tenant TEXT PRIMARY KEY,
    revision BIGINT NOT NULL
);

CREATE TABLE wp_definitions (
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

CREATE TABLE wp_heads (
    tenant TEXT NOT NULL,
    kind TEXT NOT NULL,
    slug TEXT NOT NULL,
    version INTEGER NOT NULL,
    imported_hash TEXT,
    paused BOOLEAN NOT NULL,
    PRIMARY KEY (tenant, kind, slug)
);

CREATE TABLE wp_backtests (
    seq {sequence},
    tenant TEXT NOT NULL,
    id TEXT NOT NULL,
    summary TEXT NOT NULL,
    UNIQUE (tenant, id)
);

CREATE TABLE wp_backtest_lines (
    seq {sequence},
    tenant TEXT NOT NULL,
    backtest_id TEXT NOT NULL,
    side TEXT NOT NULL,
    subject TEXT NOT NULL,
    content TEXT NOT NULL
);
CREATE INDEX wpi_backtest_lines_report ON wp_backtest_lines (tenant, backtest_id, seq);

CREATE TABLE wp_events (
    seq {sequence},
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
CREATE INDEX wpi_events_tenant ON wp_events (tenant, seq);
CREATE INDEX wpi_events_subject ON wp_events (tenant, subject, seq) WHERE subject IS NOT NULL;
CREATE INDEX wpi_events_waiting ON wp_events (received_at) WHERE revision = 0;

CREATE TABLE wp_runs (
    seq {sequence},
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
CREATE INDEX wpi_runs_tenant ON wp_runs (tenant, seq);
CREATE INDEX wpi_runs_agent ON wp_runs (tenant, agent, seq);
CREATE INDEX wpi_runs_status ON wp_runs (tenant, status, seq);
CREATE INDEX wpi_runs_agent_status ON wp_runs (tenant, agent, status, seq);
CREATE INDEX wpi_runs_subject ON wp_runs (tenant, subject, seq) WHERE subject IS NOT NULL;
CREATE INDEX wpi_runs_parent ON wp_runs (tenant, parent_id, seq) WHERE parent_id IS NOT NULL;
CREATE INDEX wpi_runs_lane ON wp_runs (tenant, agent, lane) WHERE finished_at IS NULL;
CREATE INDEX wpi_runs_working ON wp_runs (tenant, agent) WHERE working;
CREATE INDEX wpi_runs_gate ON wp_runs (tenant, gate, agent, seq) WHERE gate IS NOT NULL;
CREATE INDEX wpi_runs_expiring ON wp_runs (tenant, finished_at) WHERE finished_at IS NOT NULL AND NOT expired;

CREATE TABLE wp_turns (
    seq {sequence},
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
CREATE INDEX wpi_turns_history ON wp_turns (tenant, subject, agent, seq);

CREATE TABLE wp_steps (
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

-- Costs are in billionths of the host's currency. A day counts from 1970-01-01, and a month reads 202603.
CREATE TABLE wp_reservations (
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

CREATE TABLE wp_usage (
    seq {sequence},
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
CREATE INDEX wpi_usage_month ON wp_usage (tenant, month, seq);
CREATE INDEX wpi_usage_workflow_run ON wp_usage (tenant, workflow_run_id) WHERE workflow_run_id <> '';

CREATE TABLE wp_daily_spend (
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

CREATE TABLE wp_run_marks (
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
CREATE INDEX wpi_run_marks_age ON wp_run_marks (tenant, marked_at);
-- The runs that crew health counts. Most runs find nothing new, and stay out of it.
CREATE INDEX wpi_runs_work ON wp_runs (tenant, finished_at) WHERE parent_id IS NULL AND reason <> 'nothing_new';

CREATE TABLE wp_budget_notices (
    tenant TEXT NOT NULL,
    notice TEXT NOT NULL,
    PRIMARY KEY (tenant, notice)
);

CREATE TABLE wp_artifacts (
    seq {sequence},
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
CREATE INDEX wpi_artifacts_tenant ON wp_artifacts (tenant, seq);
CREATE INDEX wpi_artifacts_agent ON wp_artifacts (tenant, agent, seq);
CREATE INDEX wpi_artifacts_run ON wp_artifacts (tenant, run_id, seq);
CREATE INDEX wpi_artifacts_workflow ON wp_artifacts (tenant, workflow_run_id) WHERE workflow_run_id IS NOT NULL;

CREATE TABLE wp_approvals (
    seq {sequence},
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
CREATE INDEX wpi_approvals_tenant ON wp_approvals (tenant, seq);
CREATE INDEX wpi_approvals_state ON wp_approvals (tenant, state, seq);
CREATE INDEX wpi_approvals_run ON wp_approvals (tenant, run_id, seq);

CREATE TABLE wp_workflow_steps (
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

CREATE TABLE wp_declines (
    tenant TEXT NOT NULL,
    subject TEXT NOT NULL,
    agent TEXT NOT NULL,
    tag TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    run_id TEXT NOT NULL,
    PRIMARY KEY (tenant, subject, agent, tag)
);

CREATE TABLE wp_alerts (
    seq {sequence},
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
CREATE INDEX wpi_alerts_tenant ON wp_alerts (tenant, seq);
CREATE INDEX wpi_alerts_agent ON wp_alerts (tenant, agent, seq);
CREATE INDEX wpi_alerts_agent_state ON wp_alerts (tenant, agent, state, seq);
CREATE INDEX wpi_alerts_run ON wp_alerts (tenant, run_id, seq);
CREATE INDEX wpi_alerts_age ON wp_alerts (tenant, created_at);
CREATE INDEX wpi_alerts_state ON wp_alerts (tenant, state, seq);
CREATE INDEX wpi_alerts_subject ON wp_alerts (tenant, subject, seq) WHERE subject IS NOT NULL;
CREATE INDEX wpi_alerts_due ON wp_alerts (tenant, channel, due_at, seq) WHERE due_at IS NOT NULL;

CREATE TABLE wp_channels (
    tenant TEXT NOT NULL,
    name TEXT NOT NULL,
    quiet_until BIGINT NOT NULL,
    task_id TEXT,
    wake_at BIGINT,
    PRIMARY KEY (tenant, name)
);

CREATE TABLE wp_reviews (
    tenant TEXT NOT NULL,
    subject TEXT NOT NULL,
    seq BIGINT NOT NULL,
    state TEXT NOT NULL,
    assignee TEXT,
    changed_by TEXT,
    changed_at BIGINT NOT NULL,
    PRIMARY KEY (tenant, subject)
);
CREATE INDEX wpi_reviews_tenant ON wp_reviews (tenant, seq);
CREATE INDEX wpi_reviews_state ON wp_reviews (tenant, state, seq);

CREATE TABLE wp_review_changes (
    seq {sequence},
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
CREATE INDEX wpi_review_changes_subject ON wp_review_changes (tenant, subject, seq);

CREATE TABLE wp_escalations (
    tenant TEXT NOT NULL,
    id TEXT NOT NULL,
    alert_id TEXT NOT NULL,
    subject TEXT NOT NULL,
    recipient TEXT NOT NULL,
    waited TEXT NOT NULL,
    PRIMARY KEY (tenant, id)
);

CREATE TABLE wp_silences (
    seq {sequence},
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
CREATE INDEX wpi_silences_end ON wp_silences (tenant, ends_at);

CREATE TABLE wp_baselines (
    tenant TEXT NOT NULL,
    agent TEXT NOT NULL,
    run_id TEXT NOT NULL,
    PRIMARY KEY (tenant, agent)
);

CREATE TABLE wp_claims (
    tenant TEXT NOT NULL,
    subject TEXT NOT NULL,
    tag TEXT NOT NULL,
    owner TEXT NOT NULL,
    claimed_at BIGINT NOT NULL,
    PRIMARY KEY (tenant, subject, tag)
);

-- The one object here that hosts may read.
CREATE VIEW wp_tags AS
SELECT tenant, subject, tag, {claimed_at as time} AS tagged_at FROM wp_claims WHERE tag NOT LIKE 'shadow:%';

CREATE TABLE wp_memories (
    tenant TEXT NOT NULL,
    agent TEXT NOT NULL,
    revision BIGINT NOT NULL,
    PRIMARY KEY (tenant, agent)
);

CREATE TABLE wp_memory_entries (
    tenant TEXT NOT NULL,
    agent TEXT NOT NULL,
    path TEXT NOT NULL,
    content TEXT NOT NULL,
    last_used BIGINT NOT NULL,
    PRIMARY KEY (tenant, agent, path)
);

CREATE TABLE wp_memory_operations (
    tenant TEXT NOT NULL,
    agent TEXT NOT NULL,
    id TEXT NOT NULL,
    outcome TEXT NOT NULL,
    applied_at BIGINT NOT NULL,
    PRIMARY KEY (tenant, agent, id)
);
CREATE INDEX wpi_memory_operations_age ON wp_memory_operations (tenant, agent, applied_at);

-- The tenant of a system skill is empty.
CREATE TABLE wp_skills (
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

CREATE TABLE wp_trail (
    seq {sequence},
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
CREATE INDEX wpi_trail_age ON wp_trail (tenant, written_at);
CREATE INDEX wpi_trail_agent ON wp_trail (tenant, agent, seq);
CREATE INDEX wpi_trail_subject ON wp_trail (tenant, subject, seq) WHERE subject IS NOT NULL;
CREATE INDEX wpi_trail_event ON wp_trail (tenant, event_id) WHERE event_id IS NOT NULL;
CREATE INDEX wpi_trail_run ON wp_trail (tenant, run_id) WHERE run_id IS NOT NULL AND event_id IS NULL;

CREATE TABLE wp_audit (
    seq {sequence},
    tenant TEXT NOT NULL,
    written_at BIGINT NOT NULL,
    author TEXT NOT NULL,
    action TEXT NOT NULL,
    target TEXT NOT NULL,
    agent TEXT
);
CREATE INDEX wpi_audit_tenant ON wp_audit (tenant, seq);
CREATE INDEX wpi_audit_agent ON wp_audit (tenant, agent, seq) WHERE agent IS NOT NULL;

CREATE TABLE wp_request_counts (
    tenant TEXT NOT NULL,
    hour BIGINT NOT NULL,
    endpoint TEXT NOT NULL,
    outcome TEXT NOT NULL,
    requests BIGINT NOT NULL,
    last_reason TEXT NOT NULL,
    last_at BIGINT NOT NULL,
    PRIMARY KEY (tenant, hour, endpoint, outcome)
);

CREATE TABLE wp_timers (
    tenant TEXT NOT NULL,
    kind TEXT NOT NULL,
    agent TEXT NOT NULL,
    trigger_key TEXT NOT NULL,
    spec TEXT NOT NULL,
    due_at BIGINT NOT NULL,
    task_id TEXT,
    PRIMARY KEY (tenant, kind, agent, trigger_key)
);

CREATE TABLE wp_cooldowns (
    tenant TEXT NOT NULL,
    subject TEXT NOT NULL,
    agent TEXT NOT NULL,
    trigger_key TEXT NOT NULL,
    finished_at BIGINT NOT NULL,
    ends_at BIGINT NOT NULL,
    PRIMARY KEY (tenant, subject, agent, trigger_key)
);
CREATE INDEX wpi_cooldowns_age ON wp_cooldowns (tenant, ends_at);

CREATE TABLE wp_failure_streaks (
    tenant TEXT NOT NULL,
    agent TEXT NOT NULL,
    failures INTEGER NOT NULL,
    PRIMARY KEY (tenant, agent)
);

-- db-scheduler's tables, with a tenant added: one for runs and one for everything short.
CREATE TABLE wp_run_tasks (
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
CREATE INDEX wpi_run_tasks_due ON wp_run_tasks (execution_time, task_instance);
CREATE INDEX wpi_run_tasks_heartbeat ON wp_run_tasks (last_heartbeat) WHERE last_heartbeat IS NOT NULL;

CREATE TABLE wp_tasks (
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
CREATE INDEX wpi_tasks_due ON wp_tasks (execution_time, task_instance);
CREATE INDEX wpi_tasks_heartbeat ON wp_tasks (last_heartbeat) WHERE last_heartbeat IS NOT NULL;

