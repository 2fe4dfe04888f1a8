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
    seq INTEGER PRIMARY KEY,
    tenant TEXT NOT NULL,
    id TEXT NOT NULL,
    summary TEXT NOT NULL,
    UNIQUE (tenant, id)
);

CREATE TABLE watchpost_backtest_lines (
    seq INTEGER PRIMARY KEY,
    tenant TEXT NOT NULL,
    backtest_id TEXT NOT NULL,
    side TEXT NOT NULL,
    subject TEXT NOT NULL,
    content TEXT NOT NULL
);

CREATE INDEX watchpost_backtest_lines_report ON watchpost_backtest_lines (tenant, backtest_id, seq);

CREATE TABLE watchpost_events (
    seq INTEGER PRIMARY KEY,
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
    seq INTEGER PRIMARY KEY,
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
    seq INTEGER PRIMARY KEY,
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
    seq INTEGER PRIMARY KEY,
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
    seq INTEGER PRIMARY KEY,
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
    seq INTEGER PRIMARY KEY,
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
    seq INTEGER PRIMARY KEY,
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
    seq INTEGER PRIMARY KEY,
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
    seq INTEGER PRIMARY KEY,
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
SELECT tenant, subject, tag, datetime(claimed_at / 1000, 'unixepoch') AS tagged_at FROM watchpost_claims WHERE tag NOT LIKE 'shadow:%';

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
    seq INTEGER PRIMARY KEY,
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
    seq INTEGER PRIMARY KEY,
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
    task_data BLOB,
    execution_time BIGINT NOT NULL,
    picked BOOLEAN NOT NULL,
    picked_by TEXT,
    last_success BIGINT,
    last_failure BIGINT,
    consecutive_failures INTEGER,
    last_heartbeat BIGINT,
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
    task_data BLOB,
    execution_time BIGINT NOT NULL,
    picked BOOLEAN NOT NULL,
    picked_by TEXT,
    last_success BIGINT,
    last_failure BIGINT,
    consecutive_failures INTEGER,
    last_heartbeat BIGINT,
    version BIGINT NOT NULL,
    priority SMALLINT,
    PRIMARY KEY (task_name, task_instance)
);

CREATE INDEX watchpost_tasks_due ON watchpost_tasks (execution_time, task_instance);

CREATE INDEX watchpost_tasks_heartbeat ON watchpost_tasks (last_heartbeat) WHERE last_heartbeat IS NOT NULL;

INSERT INTO watchpost_format (version) VALUES (1);
