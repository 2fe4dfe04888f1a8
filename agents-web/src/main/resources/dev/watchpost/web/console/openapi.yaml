openapi: 3.1.0
info:
  title: Watchpost operator API
  version: 0.1.0
  description: |
    Every request acts within the tenant of whoever sent it. Viewers may read; a change needs an operator, and is
    recorded with their name. Any request may fail with a problem document: 400 for bad input, with each field's path,
    401, 403, 404, 409 for a stale edit, 413, 415, or 503 while the store is down. Later releases may add fields, and
    values to a list of constants.
servers: [{url: .}]
security: [{token: []}, {session: []}]

paths:
  /api/session:
    get:
      summary: Who the sender is, if anyone, and how to sign in
      security: []
      responses: {200: {$ref: '#/components/responses/Session'}}
    post:
      summary: Trade a token for a session cookie
      security: []
      requestBody: {content: {application/json: {schema: {required: [token], properties: {token: {type: string}}}}}}
      responses: {204: {$ref: '#/components/responses/Done'}}
    delete:
      summary: End the session
      security: []
      responses: {204: {$ref: '#/components/responses/Done'}}
  /api/health:
    get:
      summary: The tenant's unfinished work; 503 if the store is down
      responses: {200: {$ref: '#/components/responses/Health'}}
  /api/attention:
    get:
      summary: What a person should look at, at most 20 of each kind, and how many there are of each
      responses: {200: {$ref: '#/components/responses/Attention'}}
  /api/days:
    get:
      summary: Runs and alerts by day, oldest first
      parameters: [{$ref: '#/components/parameters/days'}, {$ref: '#/components/parameters/zone'}]
      responses: {200: {$ref: '#/components/responses/Days'}}
  /api/tools:
    get:
      summary: The tools that agents may list
      parameters: [{$ref: '#/components/parameters/limit'}, {$ref: '#/components/parameters/cursor'}]
      responses: {200: {$ref: '#/components/responses/Tools'}}
  /api/audit:
    get:
      summary: Who changed what, newest first
      parameters: [{$ref: '#/components/parameters/agent'}, {$ref: '#/components/parameters/limit'}, {$ref: '#/components/parameters/cursor'}]
      responses: {200: {$ref: '#/components/responses/Audit'}}

  /api/agents:
    get:
      summary: The agents, by slug
      parameters: [{$ref: '#/components/parameters/limit'}, {$ref: '#/components/parameters/cursor'}]
      responses: {200: {$ref: '#/components/responses/Agents'}}
    post:
      summary: Create an agent
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Definition'}, example: {id: greeter, instructions: Say hello.}}}}
      responses: {201: {$ref: '#/components/responses/Agent'}}
  /api/agents/{slug}:
    parameters: [{$ref: '#/components/parameters/slug'}]
    get:
      summary: An agent
      responses: {200: {$ref: '#/components/responses/Agent'}}
    put:
      summary: Store a definition as the agent's next version
      parameters: [{$ref: '#/components/parameters/version'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Definition'}, example: {id: auditor, instructions: Audit tickets.}}}}
      responses: {200: {$ref: '#/components/responses/Agent'}}
    delete:
      summary: Remove an agent and cancel its runs
      responses: {204: {$ref: '#/components/responses/Done'}}
  /api/agents/{slug}/versions:
    get:
      summary: An agent's versions, newest first
      parameters: [{$ref: '#/components/parameters/slug'}, {$ref: '#/components/parameters/limit'}, {$ref: '#/components/parameters/cursor'}]
      responses: {200: {$ref: '#/components/responses/Versions'}}
  /api/agents/{slug}/activity:
    get:
      summary: What has lately happened to an agent, newest first
      parameters: [{$ref: '#/components/parameters/slug'}, {$ref: '#/components/parameters/limit'}, {$ref: '#/components/parameters/cursor'}]
      responses: {200: {$ref: '#/components/responses/Activity'}}
  /api/agents/{slug}/clone:
    post:
      summary: Copy an agent; the copy starts paused, and a copy of one in shadow is in shadow too
      parameters: [{$ref: '#/components/parameters/slug'}]
      requestBody: {content: {application/json: {schema: {required: [id], properties: {id: {type: string}, name: {type: string}}}, example: {id: second-auditor}}}}
      responses: {201: {$ref: '#/components/responses/Agent'}}
  /api/agents/{slug}/pause:
    post:
      summary: Stop waking an agent, and cancel its runs
      parameters: [{$ref: '#/components/parameters/slug'}]
      responses: {204: {$ref: '#/components/responses/Done'}}
  /api/agents/{slug}/resume:
    post:
      summary: Lift an operator's pause
      parameters: [{$ref: '#/components/parameters/slug'}]
      responses: {204: {$ref: '#/components/responses/Done'}}
  /api/agents/{slug}/triggers:
    get:
      summary: The state of each trigger, in the definition's order
      parameters: [{$ref: '#/components/parameters/slug'}]
      responses: {200: {$ref: '#/components/responses/Triggers'}}
  /api/condition-trials:
    post:
      summary: Try a condition on the newest 20 events of a type, among the newest 200; viewers may
      requestBody: {content: {application/json: {schema: {required: [event], properties: {event: {type: string}, subject: {type: string}, where: {type: object}}}, example: {event: ticket_updated, where: {ticket.status: open}}}}}
      responses: {200: {$ref: '#/components/responses/Trials'}}
  /api/agents/{slug}/config:
    parameters: [{$ref: '#/components/parameters/slug'}]
    get:
      summary: An agent's routing and content; 404 unless it holds conversations
      responses: {200: {$ref: '#/components/responses/Config'}}
    patch:
      summary: Change the document by a JSON merge patch (RFC 7396), from the next turn on
      parameters: [{$ref: '#/components/parameters/version'}]
      requestBody:
        content:
          application/merge-patch+json: {schema: {$ref: '#/components/schemas/BehaviourDocument'}}
          application/json: {schema: {$ref: '#/components/schemas/BehaviourDocument'}, example: {company: {tone: Cheerful.}}}
      responses: {200: {$ref: '#/components/responses/Config'}}
  /api/agents/{slug}/config/versions:
    get:
      summary: The saved documents, newest first, each as `definition`
      parameters: [{$ref: '#/components/parameters/slug'}, {$ref: '#/components/parameters/limit'}, {$ref: '#/components/parameters/cursor'}]
      responses:
        200:
          description: A page
          content: {application/json: {schema: {properties: {items: {items: {properties: {slug: {type: string}, version: {type: integer}, author: {type: string}, createdAt: {type: string}, definition: {$ref: '#/components/schemas/BehaviourDocument'}}}}, next: {type: [string, 'null']}}}}}
  /api/agents/{slug}/playground:
    post:
      summary: Send a message from a made-up contact, and wait for the reply. It is a real run
      parameters: [{$ref: '#/components/parameters/slug'}]
      requestBody:
        content:
          application/json:
            schema:
              required: [channel, text]
              properties:
                channel: {type: string}
                text: {type: string, maxLength: 20000}
                staff: {type: boolean, default: false}
                slots: {type: object, additionalProperties: {type: string}}
                conversation: {type: string, description: 'That of an earlier reply, to carry on from it'}
            example: {channel: instagram, text: 'Where is my invoice?', slots: {order: '1042'}}
      responses: {200: {$ref: '#/components/responses/PlaygroundTurn'}}
  /api/agents/{slug}/memory:
    parameters: [{$ref: '#/components/parameters/slug'}]
    get:
      summary: An agent's memory, which is its shadow memory while it is in shadow, and its caps
      responses: {200: {$ref: '#/components/responses/Memory'}}
    put:
      summary: Add an entry, or replace the one whose content is still `previous`
      parameters: [{$ref: '#/components/parameters/shadow'}]
      requestBody: {content: {application/json: {schema: {required: [path, content], properties: {path: {type: string}, content: {type: string}, previous: {type: string}}}, example: {path: /memories/core/tone.md, content: Be brief.}}}}
      responses: {200: {$ref: '#/components/responses/MemoryChange'}}
    delete:
      summary: Remove an entry
      parameters: [{name: path, in: query, required: true, schema: {type: string}, example: /memories/notes/customers.md}, {$ref: '#/components/parameters/shadow'}]
      responses: {200: {$ref: '#/components/responses/MemoryChange'}}

  /api/agents/{slug}/runs:
    post:
      summary: Queue a run, even of a paused agent
      parameters: [{$ref: '#/components/parameters/slug'}]
      requestBody: {$ref: '#/components/requestBodies/RunRequest'}
      responses: {202: {$ref: '#/components/responses/Run'}}
  /api/runs:
    get:
      summary: Runs, newest first
      parameters:
        - {name: status, in: query, schema: {$ref: '#/components/schemas/RunStatus'}}
        - {$ref: '#/components/parameters/agent'}
        - {$ref: '#/components/parameters/subject'}
        - {$ref: '#/components/parameters/run'}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
      responses: {200: {$ref: '#/components/responses/Runs'}}
  /api/runs/{runId}:
    get:
      summary: A run
      parameters: [{$ref: '#/components/parameters/runId'}]
      responses: {200: {$ref: '#/components/responses/Run'}}
  /api/runs/{runId}/steps:
    get:
      summary: A run's transcript, oldest first
      parameters: [{$ref: '#/components/parameters/runId'}, {$ref: '#/components/parameters/limit'}, {$ref: '#/components/parameters/cursor'}]
      responses: {200: {$ref: '#/components/responses/Steps'}}
  /api/runs/{runId}/stream:
    get:
      summary: Follow a run
      description: |
        Server-sent events: `step` with a Step, whose number is the event's id; `run` with the Run whenever it changes;
        and `end`. A stream that closes before `end` is resumed with `Last-Event-ID` or `after`, on any node.
      parameters: [{$ref: '#/components/parameters/runId'}, {name: after, in: query, schema: {type: integer}}, {name: Last-Event-ID, in: header, schema: {type: integer}}]
      responses: {200: {description: The events, content: {text/event-stream: {}}}}
  /api/runs/{runId}/cancel:
    post:
      summary: Stop a run before its next step; 409 if it has ended
      parameters: [{$ref: '#/components/parameters/runId'}]
      responses: {204: {$ref: '#/components/responses/Done'}}

  /api/breakers:
    get:
      summary: The dependencies that are failing, whose work waits
      responses: {200: {description: A list, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/Breaker'}}}}}}}}
  /api/episodes:
    get:
      summary: The newest 1,000 episodes that have not cleared
      parameters: [{$ref: '#/components/parameters/limit'}, {$ref: '#/components/parameters/cursor'}]
      responses: {200: {description: A page, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/Episode'}}, next: {type: [string, 'null']}}}}}}}
  /api/deploys:
    get:
      summary: The audit's newest 1,000 entries on deploys and rollbacks
      parameters: [{$ref: '#/components/parameters/limit'}, {$ref: '#/components/parameters/cursor'}]
      responses: {200: {$ref: '#/components/responses/Audit'}}
  /api/deploy-conflicts:
    get:
      summary: What still has no file, and the edits that deploys overwrote in the last week
      parameters: [{$ref: '#/components/parameters/limit'}, {$ref: '#/components/parameters/cursor'}]
      responses: {200: {$ref: '#/components/responses/Audit'}}
  /api/views:
    get:
      summary: The views that watch queries may read, each as `get_schema` describes it; 503 if the data is away
      responses: {200: {description: A list, content: {application/json: {schema: {properties: {items: {items: {type: object}}}}}}}}
  /api/watch-previews:
    post:
      summary: Run the watch queries of a definition, and store nothing
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Definition'}
            example: {id: draft, watch: [{tag: open, title: '{title}', sql: 'SELECT id AS subject, title FROM tickets'}]}
      responses: {200: {description: A list, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/WatchPreview'}}}}}}}}

  /api/owed:
    get:
      summary: The work that is owed or parked, newest first
      parameters:
        - {name: state, in: query, schema: {enum: [waiting, running, parked]}}
        - {$ref: '#/components/parameters/agent'}
        - {$ref: '#/components/parameters/subject'}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
      responses: {200: {$ref: '#/components/responses/OwedWork'}}
  /api/owed/{owedId}/retry:
    post:
      summary: Try the work now, in a new run; 409 if one is trying it already
      parameters: [{$ref: '#/components/parameters/owedId'}]
      responses: {202: {$ref: '#/components/responses/Run'}}
  /api/owed/{owedId}/dismiss:
    post:
      summary: Give the work up
      parameters: [{$ref: '#/components/parameters/owedId'}]
      responses: {204: {$ref: '#/components/responses/Done'}}
  /api/owed/retry:
    post:
      summary: Try all the work of one cause now
      requestBody:
        content:
          application/json:
            schema: {required: [cause], properties: {cause: {type: string}}}
            example: {cause: 'triage: watch_failed'}
      responses: {200: {$ref: '#/components/responses/Count'}}
  /api/owed/dismiss:
    post:
      summary: Give up all the work of one cause
      requestBody:
        content:
          application/json:
            schema: {required: [cause], properties: {cause: {type: string}}}
            example: {cause: 'triage: watch_failed'}
      responses: {200: {$ref: '#/components/responses/Count'}}

  /api/events:
    get:
      summary: Stored events, newest first
      parameters: [{$ref: '#/components/parameters/subject'}, {$ref: '#/components/parameters/limit'}, {$ref: '#/components/parameters/cursor'}]
      responses: {200: {$ref: '#/components/responses/Events'}}
  /api/trail:
    get:
      summary: What happened to a subject, an event, a run or an agent, and why, oldest first
      parameters: [{name: subject, in: query, schema: {type: string}, example: '42'}, {name: event, in: query, schema: {type: string}}, {$ref: '#/components/parameters/run'}, {$ref: '#/components/parameters/agent'}]
      responses: {200: {$ref: '#/components/responses/Trail'}}
  /api/watchers:
    get:
      summary: Run every agent's watch queries now, and say whether each returns a subject
      parameters: [{name: subject, in: query, required: true, schema: {type: string}, example: '42'}]
      responses:
        200:
          description: A list
          content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/Watcher'}}, unknownToHost: {type: boolean}}}}}

  /api/alerts:
    get:
      summary: The outbox, newest first
      parameters:
        - {name: state, in: query, schema: {type: string}}
        - {$ref: '#/components/parameters/agent'}
        - {$ref: '#/components/parameters/subject'}
        - {$ref: '#/components/parameters/run'}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
      responses: {200: {$ref: '#/components/responses/Alerts'}}
  /api/undelivered:
    get:
      summary: The messages that failed and that nobody has dealt with, newest first
      parameters:
        - {name: state, in: query, schema: {type: string}}
        - {$ref: '#/components/parameters/agent'}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
      responses: {200: {$ref: '#/components/responses/Alerts'}}
  /api/undelivered/resend:
    post:
      summary: Resend every undelivered message in one state
      requestBody: {content: {application/json: {schema: {required: [state], properties: {state: {enum: [parked, rejected, needs_operator]}}}, example: {state: parked}}}}
      responses: {200: {$ref: '#/components/responses/Count'}}
  /api/undelivered/dismiss:
    post:
      summary: Dismiss every undelivered message in one state
      requestBody: {content: {application/json: {schema: {required: [state], properties: {state: {enum: [parked, rejected, needs_operator]}}}, example: {state: parked}}}}
      responses: {200: {$ref: '#/components/responses/Count'}}
  /api/alerts/{alertId}:
    get:
      summary: An alert
      parameters: [{$ref: '#/components/parameters/alertId'}]
      responses: {200: {$ref: '#/components/responses/Alert'}}
  /api/alerts/{alertId}/resend:
    post:
      summary: Send again a message that is `parked`, `rejected` or in `needs_operator`; the last risks a second message
      parameters: [{$ref: '#/components/parameters/alertId'}]
      responses: {204: {$ref: '#/components/responses/Done'}}
  /api/alerts/{alertId}/dismiss:
    post:
      summary: Give up on an undelivered message; it keeps its tag, unless it was rejected
      parameters: [{$ref: '#/components/parameters/alertId'}]
      responses: {204: {$ref: '#/components/responses/Done'}}

  /api/directory:
    get:
      summary: The name of each workflow and agent
      responses: {200: {$ref: '#/components/responses/Directory'}}
  /api/spend:
    get:
      summary: What each agent cost on each day of the billing zone, and how much of each budget is used
      parameters: [{$ref: '#/components/parameters/days'}, {$ref: '#/components/parameters/zone'}]
      responses: {200: {$ref: '#/components/responses/Spend'}}
  /api/workflows:
    get:
      summary: The workflows, by slug
      parameters: [{$ref: '#/components/parameters/limit'}, {$ref: '#/components/parameters/cursor'}]
      responses: {200: {$ref: '#/components/responses/Workflows'}}
    post:
      summary: Create a workflow from the text of its file
      requestBody:
        content:
          application/json:
            schema: {required: [text], properties: {text: {type: string, description: The YAML of a workflow file}}}
            example: {text: '{id: digest, steps: [{name: draft, agent: auditor}]}'}
      responses: {201: {description: One, content: {application/json: {schema: {$ref: '#/components/schemas/WorkflowText'}}}}}
  /api/workflow-checks:
    post:
      summary: Check the text of a workflow as saving it would. An error's path is `workflow.yaml:LINE` where it has a line
      requestBody:
        content:
          application/json:
            schema: {required: [text], properties: {text: {type: string, description: The YAML of a workflow file}}}
            example: {text: '{id: digest, steps: [{name: draft, agent: auditor}]}'}
      responses: {200: {description: One, content: {application/json: {schema: {properties: {definition: {type: [object, 'null']}, errors: {items: {$ref: '#/components/schemas/FieldError'}}}}}}}}
  /api/workflows/{workflow}/text:
    parameters: [{$ref: '#/components/parameters/workflow'}]
    get:
      summary: A workflow as the text of a file, without the comments that its file had
      parameters: [{name: version, in: query, description: By default the current one, schema: {type: integer}}]
      responses: {200: {description: One, content: {application/json: {schema: {$ref: '#/components/schemas/WorkflowText'}}}}}
    put:
      summary: Save a text as the workflow's next version
      parameters: [{$ref: '#/components/parameters/version'}]
      requestBody:
        content:
          application/json:
            schema: {required: [text], properties: {text: {type: string, description: The YAML of a workflow file}}}
            example: {text: '{id: notes, steps: [{name: draft, agent: auditor}]}'}
      responses: {200: {description: One, content: {application/json: {schema: {$ref: '#/components/schemas/WorkflowText'}}}}}
  /api/workflows/{workflow}:
    get:
      summary: A workflow
      parameters: [{$ref: '#/components/parameters/workflow'}]
      responses: {200: {$ref: '#/components/responses/Workflow'}}
  /api/workflows/{workflow}/versions:
    get:
      summary: A workflow's versions, newest first
      parameters:
        - {$ref: '#/components/parameters/workflow'}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
      responses: {200: {$ref: '#/components/responses/Workflows'}}
  /api/workflows/{workflow}/pause:
    post:
      summary: Stop waking a workflow
      parameters: [{$ref: '#/components/parameters/workflow'}]
      responses: {204: {$ref: '#/components/responses/Done'}}
  /api/workflows/{workflow}/resume:
    post:
      summary: Lift an operator's pause
      parameters: [{$ref: '#/components/parameters/workflow'}]
      responses: {204: {$ref: '#/components/responses/Done'}}
  /api/workflows/{workflow}/runs:
    post:
      summary: Queue a run of a workflow
      parameters: [{$ref: '#/components/parameters/workflow'}]
      requestBody: {$ref: '#/components/requestBodies/RunRequest'}
      responses: {202: {$ref: '#/components/responses/Run'}}
  /api/workflow-runs/{workflowRunId}:
    get:
      summary: How far a workflow's run has come
      parameters: [{$ref: '#/components/parameters/workflowRunId'}]
      responses: {200: {$ref: '#/components/responses/WorkflowRun'}}
  /api/approvals:
    get:
      summary: Requests for approval, newest first; the review queue is `state=pending`
      parameters:
        - {name: state, in: query, schema: {type: string}}
        - {$ref: '#/components/parameters/agent'}
        - {$ref: '#/components/parameters/subject'}
        - {$ref: '#/components/parameters/run'}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
      responses: {200: {$ref: '#/components/responses/Approvals'}}
  /api/approvals/{approvalId}:
    get:
      summary: A request for approval
      parameters: [{$ref: '#/components/parameters/approvalId'}]
      responses: {200: {$ref: '#/components/responses/Approval'}}
  /api/approvals/{approvalId}/approve:
    post:
      summary: Let the work go on, with `edits` in place of the proposal if they are given
      parameters: [{$ref: '#/components/parameters/approvalId'}]
      requestBody: {content: {application/json: {schema: {properties: {edits: {}}}, example: {edits: A better note.}}}}
      responses: {200: {$ref: '#/components/responses/Approval'}}
  /api/approvals/{approvalId}/reject:
    post:
      summary: Refuse the work
      parameters: [{$ref: '#/components/parameters/approvalId'}]
      requestBody: {content: {application/json: {schema: {required: [reason], properties: {reason: {type: string}}}, example: {reason: Too long.}}}}
      responses: {200: {$ref: '#/components/responses/Approval'}}
  /api/agents/{slug}/decisions:
    get:
      summary: What became of an agent's newest 200 requests for approval
      parameters: [{$ref: '#/components/parameters/slug'}]
      responses: {200: {$ref: '#/components/responses/Decisions'}}
  /api/artifacts:
    get:
      summary: What runs have made, newest first
      parameters:
        - {name: state, in: query, schema: {type: string}}
        - {$ref: '#/components/parameters/agent'}
        - {$ref: '#/components/parameters/subject'}
        - {$ref: '#/components/parameters/run'}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
      responses: {200: {$ref: '#/components/responses/Artifacts'}}
  /api/reviews:
    get:
      summary: The subjects that have been alerted on, latest change first
      parameters:
        - {name: status, in: query, schema: {type: string}}
        - {$ref: '#/components/parameters/subject'}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
      responses: {200: {$ref: '#/components/responses/Reviews'}}
  /api/erasures:
    post:
      summary: Erase a subject, texts such as an e-mail address, or both
      requestBody: {content: {application/json: {schema: {properties: {subject: {type: string}, texts: {type: array, items: {type: string}}}}, example: {subject: '8', texts: [ann@example.com]}}}}
      responses:
        200:
          description: The receipt, with counts by kind of record
          content: {application/json: {schema: {type: object, required: [id, time, deleted, redacted], properties: {id: {type: string}, time: {type: string}, deleted: {type: object, additionalProperties: {type: integer}}, redacted: {type: object, additionalProperties: {type: integer}}}}}}
  /api/reviews/reopen:
    post:
      summary: Make a resolved subject unresolved again
      requestBody: {content: {application/json: {schema: {required: [subject], properties: {subject: {type: string}}}, example: {subject: '7'}}}}
      responses: {200: {$ref: '#/components/responses/Review'}}
  /api/reviews/resolve:
    post:
      summary: Resolve a subject's alerts
      requestBody: {content: {application/json: {schema: {required: [subject], properties: {subject: {type: string}}}, example: {subject: '7'}}}}
      responses: {200: {$ref: '#/components/responses/Review'}}
  /api/reviews/assign:
    post:
      summary: Give a subject's alerts an owner
      requestBody: {content: {application/json: {schema: {required: [subject, assignee], properties: {subject: {type: string}, assignee: {type: string}}}, example: {subject: '7', assignee: U123}}}}
      responses: {200: {$ref: '#/components/responses/Review'}}
  /api/tags/rearm:
    post:
      summary: Free one tag of one subject, so that it may be alerted on again
      requestBody: {content: {application/json: {schema: {required: [subject, tag], properties: {subject: {type: string}, tag: {type: string}}}, example: {subject: '7', tag: watcher/stale}}}}
      responses: {200: {description: Whether the subject had the tag, content: {application/json: {schema: {properties: {rearmed: {type: boolean}}}}}}}
  /api/silences:
    get:
      summary: The silences in force
      parameters: [{$ref: '#/components/parameters/limit'}, {$ref: '#/components/parameters/cursor'}]
      responses: {200: {$ref: '#/components/responses/Silences'}}
    post:
      summary: Hold back the alerts that match all of `agent`, `tag` and `subject` that are given
      requestBody: {content: {application/json: {schema: {required: [for], properties: {agent: {type: string}, tag: {type: string}, subject: {type: string}, for: {type: string}, reason: {type: string}}}, example: {tag: stale, for: 8h}}}}
      responses: {201: {$ref: '#/components/responses/Silence'}}
  /api/silences/{silenceId}:
    delete:
      summary: End a silence now
      parameters: [{$ref: '#/components/parameters/silenceId'}]
      responses: {204: {$ref: '#/components/responses/Done'}}
  /api/skills:
    get:
      summary: The current skills or the retired ones, without their content
      parameters: [{name: retired, in: query, schema: {type: boolean}}, {$ref: '#/components/parameters/limit'}, {$ref: '#/components/parameters/cursor'}]
      responses: {200: {$ref: '#/components/responses/Skills'}}
  /api/skills/{owner}/{skill}:
    get:
      summary: A skill; the owner is `system` or `org`, which falls back to the system's
      parameters: [{$ref: '#/components/parameters/owner'}, {$ref: '#/components/parameters/skill'}]
      responses: {200: {$ref: '#/components/responses/Skill'}}
  /api/skills/{owner}/{skill}/versions:
    get:
      summary: A skill's versions, newest first
      parameters:
        - {$ref: '#/components/parameters/owner'}
        - {$ref: '#/components/parameters/skill'}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
      responses: {200: {$ref: '#/components/responses/Skills'}}
  /api/skills/org/{skill}:
    put:
      summary: Store the next version of the tenant's own skill; `version` is 0 for a new one
      parameters: [{$ref: '#/components/parameters/skill'}, {$ref: '#/components/parameters/version'}]
      requestBody: {content: {application/json: {schema: {required: [description], properties: {description: {type: string}, body: {type: string}, files: {type: object}}}, example: {description: How we write, body: Be brief.}}}}
      responses: {200: {$ref: '#/components/responses/SavedSkill'}}
    delete:
      summary: Retire the tenant's own skill
      parameters: [{$ref: '#/components/parameters/skill'}]
      responses: {204: {$ref: '#/components/responses/Done'}}

  /api/crew:
    get:
      summary: Crew health; it has no figures until there are two weeks of runs
      parameters: [{$ref: '#/components/parameters/days'}, {$ref: '#/components/parameters/zone'}]
      responses: {200: {$ref: '#/components/responses/Crew'}}

  /api/alerts/{alertId}/rating:
    parameters: [{$ref: '#/components/parameters/alertId'}]
    put:
      summary: Rate an alert, in place of the sender's earlier rating; a `reason` goes with `not_useful`
      requestBody: {content: {application/json: {schema: {required: [rating], properties: {rating: {enum: [useful, not_useful]}, reason: {type: string, maxLength: 500}}}, example: {rating: not_useful, reason: A test ticket}}}}
      responses: {200: {$ref: '#/components/responses/RatedAlert'}}
    delete:
      summary: Take back the sender's rating; the id may also be that of a miss
      responses: {204: {$ref: '#/components/responses/Done'}}
  /api/agents/{slug}/misses:
    post:
      summary: Say that the agent should have alerted on a subject
      parameters: [{$ref: '#/components/parameters/slug'}]
      requestBody: {content: {application/json: {schema: {required: [subject, tag], properties: {subject: {type: [string, number]}, tag: {type: string}, reason: {type: string, maxLength: 500}}}, example: {subject: '108', tag: stale}}}}
      responses: {200: {$ref: '#/components/responses/RatedAlert'}}
  /api/feedback:
    get:
      summary: The rated alerts and the misses, newest first
      parameters:
        - {name: rating, in: query, schema: {$ref: '#/components/schemas/Rating'}}
        - {$ref: '#/components/parameters/agent'}
        - {$ref: '#/components/parameters/subject'}
        - {$ref: '#/components/parameters/run'}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
      responses: {200: {$ref: '#/components/responses/RatedAlerts'}}
  /api/precision:
    get:
      summary: The precision of each agent that has feedback on these days, by tag and version
      parameters: [{$ref: '#/components/parameters/days'}, {$ref: '#/components/parameters/zone'}]
      responses: {200: {$ref: '#/components/responses/Precisions'}}
  /api/agents/{slug}/trials:
    post:
      summary: Try a changed definition on the agent's feedback, saving nothing; the reply waits for the model, and a tenant has one at a time
      parameters:
        - {$ref: '#/components/parameters/slug'}
        - {name: cap, in: query, description: The most to spend, schema: {type: number, minimum: 0, maximum: 10, default: 10}}
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Definition'}, example: {id: auditor, instructions: Audit tickets.}}}}
      responses: {200: {$ref: '#/components/responses/TrialReport'}}

  /api/agents/{slug}/precision:
    get:
      summary: An agent's precision in each of the last 12 weeks, oldest first. A week ends on its `date`
      parameters: [{$ref: '#/components/parameters/slug'}, {$ref: '#/components/parameters/zone'}]
      responses: {200: {description: A list, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/WeeklyPrecision'}}}}}}}}
  /api/agents/{slug}/backtests:
    post:
      summary: Start a backtest of the days up to now, whose report is saved; 409 while another experiment runs
      parameters:
        - {$ref: '#/components/parameters/slug'}
        - {name: days, in: query, schema: {type: integer, minimum: 1, maximum: 366, default: 7}, example: 1}
        - {name: against, in: query, description: The version to compare with, schema: {type: integer}}
        - {$ref: '#/components/parameters/zone'}
        - {name: cap, in: query, description: 'The most that models may cost, up to 10', schema: {type: number}}
      requestBody: {description: 'An edit that is not saved; with none, the agent as it stands', content: {application/json: {schema: {$ref: '#/components/schemas/Definition'}}}}
      responses: {202: {description: One, content: {application/json: {schema: {$ref: '#/components/schemas/Experiment'}}}}}
  /api/agents/{slug}/evals:
    post:
      summary: Start an eval on the agent's newest runs that called a model; 409 while another experiment runs
      parameters:
        - {$ref: '#/components/parameters/slug'}
        - {name: runs, in: query, schema: {type: integer, minimum: 1, maximum: 200, default: 20}, example: 1}
        - {name: cap, in: query, description: 'The most that models may cost, up to 10', schema: {type: number}}
      requestBody: {description: 'An edit that is not saved; with none, the agent as it stands', content: {application/json: {schema: {$ref: '#/components/schemas/Definition'}}}}
      responses: {202: {description: One, content: {application/json: {schema: {$ref: '#/components/schemas/Experiment'}}}}}
  /api/experiment:
    get:
      summary: The latest backtest or eval that was started on the node that answers
      responses: {200: {description: One, content: {application/json: {schema: {properties: {latest: {anyOf: [{$ref: '#/components/schemas/Experiment'}, {type: 'null'}]}}}}}}}
    delete:
      summary: Stop it at its next event, day or case, if it is running
      responses: {204: {$ref: '#/components/responses/Done'}}
  /api/backtests:
    get:
      summary: The saved reports, newest first
      parameters: [{$ref: '#/components/parameters/limit'}, {$ref: '#/components/parameters/cursor'}]
      responses: {200: {$ref: '#/components/responses/Backtests'}}
  /api/backtests/{backtestId}:
    get:
      summary: A report, with its alerts by day in the backtest's zone
      parameters: [{$ref: '#/components/parameters/backtestId'}]
      responses: {200: {$ref: '#/components/responses/BacktestByDay'}}
    delete:
      summary: Remove a report
      parameters: [{$ref: '#/components/parameters/backtestId'}]
      responses: {204: {$ref: '#/components/responses/Done'}}
  /api/backtests/{backtestId}/entries:
    get:
      summary: What would have been posted, oldest first
      parameters:
        - {$ref: '#/components/parameters/backtestId'}
        - {name: list, in: query, schema: {enum: [alerts, digests, gained, lost], default: alerts}}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
      responses: {200: {$ref: '#/components/responses/BacktestEntries'}}

components:
  securitySchemes:
    token: {type: http, scheme: bearer}
    session: {type: apiKey, in: cookie, name: watchpost_session}

  parameters:
    shadow: {name: shadow, in: query, description: Whether the memory that was read is the shadow one; 409 if that no longer holds, schema: {type: boolean}}
    slug: {name: slug, in: path, required: true, schema: {type: string}}
    runId: {name: runId, in: path, required: true, schema: {type: string}}
    owedId: {name: owedId, in: path, required: true, schema: {type: string}}
    alertId: {name: alertId, in: path, required: true, schema: {type: string}}
    workflow: {name: workflow, in: path, required: true, schema: {type: string}}
    workflowRunId: {name: workflowRunId, in: path, required: true, schema: {type: string}}
    approvalId: {name: approvalId, in: path, required: true, schema: {type: string}}
    silenceId: {name: silenceId, in: path, required: true, schema: {type: string}}
    owner: {name: owner, in: path, required: true, schema: {type: string}}
    skill: {name: skill, in: path, required: true, schema: {type: string}}
    backtestId: {name: backtestId, in: path, required: true, schema: {type: string}}
    version: {name: version, in: query, required: true, description: The version that was edited, schema: {type: integer}, example: 1}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 50}}
    cursor: {name: cursor, in: query, description: The `next` of the page before, schema: {type: string}}
    agent: {name: agent, in: query, schema: {type: string}}
    subject: {name: subject, in: query, schema: {type: string}}
    run: {name: run, in: query, description: The id of the run that they belong to, schema: {type: string}}
    days: {name: days, in: query, schema: {type: integer, minimum: 1, maximum: 366, default: 14}}
    zone: {name: zone, in: query, schema: {type: string, default: UTC}}

  requestBodies:
    RunRequest: {content: {application/json: {schema: {properties: {subject: {type: [string, number]}, input: {type: object}}}, example: {subject: '42'}}}}

  responses:
    Done: {description: Done}
    Problem: {description: Any failure, content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}}
    Session: {description: One, content: {application/json: {schema: {$ref: '#/components/schemas/Session'}}}}
    Health: {description: One, content: {application/json: {schema: {$ref: '#/components/schemas/Health'}}}}
    Agent: {description: One, content: {application/json: {schema: {$ref: '#/components/schemas/Agent'}}}}
    Config: {description: One, content: {application/json: {schema: {$ref: '#/components/schemas/Config'}}}}
    PlaygroundTurn: {description: One, content: {application/json: {schema: {$ref: '#/components/schemas/PlaygroundTurn'}}}}
    MemoryChange: {description: One, content: {application/json: {schema: {$ref: '#/components/schemas/MemoryChange'}}}}
    Run: {description: One, content: {application/json: {schema: {$ref: '#/components/schemas/Run'}}}}
    Count: {description: How many, content: {application/json: {schema: {properties: {count: {type: integer}}}}}}
    Alert: {description: One, content: {application/json: {schema: {$ref: '#/components/schemas/Alert'}}}}
    Attention: {description: A list, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/AttentionItem'}}, totals: {type: object, description: 'By kind, and for `unowned` subjects (up to 500) and `parked_work`', additionalProperties: {type: integer}}}}}}}
    Days: {description: A list, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/Day'}}}}}}}
    Triggers: {description: A list, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/TriggerState'}}}}}}}
    Trials: {description: A list, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/Trial'}}}}}}}
    Memory: {description: A list, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/MemoryEntry'}}, shadow: {type: boolean}, caps: {type: object}}}}}}
    Trail: {description: A list, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/TrailEntry'}}, tags: {items: {type: string}}}}}}}
    Tools: {description: A page, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/Tool'}}, next: {type: [string, 'null']}}}}}}
    Audit: {description: A page, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/AuditEntry'}}, next: {type: [string, 'null']}}}}}}
    Agents: {description: A page, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/Agent'}}, next: {type: [string, 'null']}}}}}}
    Versions: {description: A page, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/AgentVersion'}}, next: {type: [string, 'null']}}}}}}
    Activity: {description: A page, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/ActivityItem'}}, next: {type: [string, 'null']}}}}}}
    Runs: {description: A page, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/Run'}}, next: {type: [string, 'null']}}}}}}
    OwedWork: {description: A page, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/OwedWork'}}, next: {type: [string, 'null']}}}}}}
    Steps: {description: A page, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/Step'}}, next: {type: [string, 'null']}}}}}}
    Events: {description: A page, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/Event'}}, next: {type: [string, 'null']}}}}}}
    Alerts: {description: A page, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/Alert'}}, next: {type: [string, 'null']}}}}}}
    RatedAlert: {description: One, content: {application/json: {schema: {$ref: '#/components/schemas/RatedAlert'}}}}
    RatedAlerts: {description: A page, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/RatedAlert'}}, next: {type: [string, 'null']}}}}}}
    Precisions: {description: A list, content: {application/json: {schema: {properties: {minRated: {type: integer}, items: {items: {$ref: '#/components/schemas/Precision'}}}}}}}
    TrialReport: {description: One, content: {application/json: {schema: {$ref: '#/components/schemas/TrialReport'}}}}
    Spend: {description: One, content: {application/json: {schema: {$ref: '#/components/schemas/Spend'}}}}
    Workflow: {description: One, content: {application/json: {schema: {$ref: '#/components/schemas/Workflow'}}}}
    WorkflowRun: {description: One, content: {application/json: {schema: {$ref: '#/components/schemas/WorkflowRun'}}}}
    Approval: {description: One, content: {application/json: {schema: {$ref: '#/components/schemas/Approval'}}}}
    Decisions: {description: One, content: {application/json: {schema: {$ref: '#/components/schemas/Decisions'}}}}
    Review: {description: One, content: {application/json: {schema: {$ref: '#/components/schemas/Review'}}}}
    Silence: {description: One, content: {application/json: {schema: {$ref: '#/components/schemas/Silence'}}}}
    Skill: {description: One, content: {application/json: {schema: {$ref: '#/components/schemas/Skill'}}}}
    SavedSkill: {description: One, content: {application/json: {schema: {$ref: '#/components/schemas/SavedSkill'}}}}
    Workflows: {description: A page, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/Workflow'}}, next: {type: [string, 'null']}}}}}}
    Approvals: {description: A page, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/Approval'}}, next: {type: [string, 'null']}}}}}}
    Artifacts: {description: A page, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/Artifact'}}, next: {type: [string, 'null']}}}}}}
    Reviews: {description: A page, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/Review'}}, next: {type: [string, 'null']}}}}}}
    Silences: {description: A page, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/Silence'}}, next: {type: [string, 'null']}}}}}}
    Skills: {description: A page, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/Skill'}}, next: {type: [string, 'null']}}}}}}
    Directory: {description: A list, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/Name'}}}}}}}
    Crew: {description: One, content: {application/json: {schema: {$ref: '#/components/schemas/Crew'}}}}
    BacktestByDay: {description: One, content: {application/json: {schema: {$ref: '#/components/schemas/BacktestByDay'}}}}
    Backtests: {description: A page, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/Backtest'}}, next: {type: [string, 'null']}}}}}}
    BacktestEntries: {description: A page, content: {application/json: {schema: {properties: {items: {items: {$ref: '#/components/schemas/BacktestEntry'}}, next: {type: [string, 'null']}}}}}}

  schemas:
    Definition: {type: object, description: "The fields of an agent file, with its body as `instructions`"}
    RunStatus: {enum: [queued, running, blocked_for_review, blocked_for_workflow, succeeded, failed, cancelled]}
    Problem:
      properties:
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        errors: {type: array, items: {$ref: '#/components/schemas/FieldError'}}
    FieldError:
      properties:
        path: {type: string}
        message: {type: string}
    Session:
      properties:
        signIn: {enum: [token, host, closed]}
        user: {type: [object, 'null']}
        notice: {type: string}
    Health:
      properties:
        now: {type: string, format: date-time}
        queuedRuns: {type: integer}
        runningRuns: {type: integer}
        waitingMessages: {type: integer}
        undeliveredMessages: {type: integer}
        owedWork: {type: integer}
        parkedWork: {type: integer}
        openBreakers: {items: {type: string}}
        abandonedThreads: {type: integer, description: Of the node that answers}
    AttentionItem:
      properties:
        kind: {type: string}
        since: {type: string, format: date-time}
        title: {type: string}
        detail: {type: string}
        agent: {type: string}
        runId: {type: string}
    Day:
      properties:
        date: {type: string}
        runs: {type: integer}
        failedRuns: {type: integer}
        alerts: {type: integer}
    Tool:
      properties:
        name: {type: string}
        group: {type: string}
        description: {type: string}
        effect: {enum: [none, internal, notifies, idempotent, irreversible]}
    AuditEntry:
      properties:
        time: {type: string, format: date-time}
        author: {type: string}
        action: {type: string}
        target: {type: string}
        agent: {type: [string, 'null']}
        subject: {type: [string, 'null']}
    AgentVersion:
      properties:
        slug: {type: string}
        version: {type: integer}
        author: {type: string}
        createdAt: {type: string, format: date-time}
        definition: {$ref: '#/components/schemas/Definition'}
    Agent:
      properties:
        slug: {type: string}
        version: {type: integer}
        author: {type: string}
        createdAt: {type: string, format: date-time}
        definition: {$ref: '#/components/schemas/Definition'}
        pausedByOperator: {type: boolean}
        conversational: {type: boolean, description: Whether it has a config and a playground}
        clonable: {type: boolean, description: False for an agent that is written in Java or holds conversations}
        bio: {type: string}
        capabilities: {type: array, items: {type: string}}
    BehaviourDocument:
      description: Described in docs/reference/conversations.md and docs/reference/routing.md
      properties: {routing: {type: object}, company: {type: object}, cases: {type: object}, lanes: {type: object}}
    Config:
      properties:
        version: {type: integer, description: 0 until the first save}
        author: {type: [string, 'null']}
        createdAt: {type: [string, 'null'], format: date-time}
        promptVersion: {type: string}
        document: {$ref: '#/components/schemas/BehaviourDocument'}
        warnings: {type: array, items: {$ref: '#/components/schemas/FieldError'}}
        channels: {type: array, items: {properties: {name: {type: string}, identifiesStaff: {type: boolean}}}}
        builtIns: {type: array, items: {properties: {key: {type: string}, traceName: {type: string}, agent: {type: [string, 'null']}}}}
        rails: {type: array, items: {properties: {name: {type: string}, rule: {type: string}, why: {type: string}}}}
        sections: {type: array, items: {properties: {name: {type: string}, access: {enum: [editable, fixed, locked]}, description: {type: string}}}}
    PlaygroundTurn:
      properties:
        conversation: {type: string}
        reply: {type: string}
        failSafe: {type: boolean}
        route:
          type: [object, 'null']
          properties:
            case: {type: string}
            branch: {type: [string, 'null']}
            reason: {type: string}
            passedOver: {type: array, items: {properties: {case: {type: string}, branch: {type: [string, 'null']}, reason: {type: string}}}}
        run: {$ref: '#/components/schemas/Run'}
    ActivityItem:
      properties:
        time: {type: string, format: date-time}
        kind: {type: string}
        state: {type: [string, 'null']}
        text: {type: string}
        runId: {type: [string, 'null']}
    TriggerState:
      properties:
        key: {type: string}
        enabled: {type: boolean}
        silentSince: {type: [string, 'null'], format: date-time}
        nextTimes: {type: array, items: {type: string, format: date-time}}
    Trial:
      properties:
        event: {$ref: '#/components/schemas/Event'}
        matches: {type: boolean}
        whyNot: {type: [string, 'null']}
        noSubject: {type: boolean, description: 'Whether the payload has no id at `subject`, so that no run would start'}
    Watcher:
      properties:
        agent: {type: string}
        status: {type: string}
        lastLook: {description: Its latest run that was a scan or about the subject, oneOf: [{$ref: '#/components/schemas/Run'}, {type: 'null'}]}
        queries: {items: {properties: {tag: {type: string}, sql: {type: string}, tagged: {type: boolean}, row: {type: [object, 'null']}, problem: {type: string}}}}
    MemoryEntry:
      properties:
        path: {type: string}
        content: {type: string}
        bytes: {type: integer}
        lastUsed: {type: string, format: date-time}
    MemoryChange:
      properties:
        detail: {type: string}
        evicted: {type: [string, 'null']}
    Tokens:
      properties:
        input: {type: integer}
        cacheWrite: {type: integer}
        cacheRead: {type: integer}
        output: {type: integer}
    Run:
      properties:
        id: {type: string}
        agent: {type: string}
        version: {type: integer}
        source: {type: string}
        subject: {type: [string, 'null']}
        parent: {type: [string, 'null']}
        retryOf: {type: [string, 'null']}
        status: {$ref: '#/components/schemas/RunStatus'}
        reason: {type: [string, 'null']}
        detail: {type: string}
        delivery: {enum: [none, delivered, pending, unknown, failed]}
        input: {type: object}
        output: {type: string}
        labels: {type: object}
        cost: {type: number}
        modelCalls: {type: integer}
        tokens: {$ref: '#/components/schemas/Tokens'}
        createdAt: {type: string, format: date-time}
        startedAt: {type: [string, 'null'], format: date-time}
        finishedAt: {type: [string, 'null'], format: date-time}
    Breaker:
      properties:
        dependency: {type: string}
        since: {type: string, format: date-time}
        nextAttempt: {type: string, format: date-time}
        detail: {type: string}
    Episode:
      properties:
        agent: {type: string}
        tag: {type: string}
        subject: {type: string}
        shadow: {type: boolean}
        number: {type: integer}
        since: {type: string, format: date-time}
        pending: {type: boolean}
        leftAt: {type: [string, 'null'], format: date-time}
    WatchPreview:
      properties:
        tag: {type: string}
        problem: {type: [string, 'null']}
        subjects: {type: integer, description: Counting stops at 10000}
        hasMore: {type: boolean}
        untagged: {type: integer}
        unreadable: {type: integer}
        rows: {items: {properties: {subject: {type: string}, values: {type: object}, title: {type: string}, summary: {type: string}, tagged: {type: boolean}}}}
    WorkflowText:
      properties:
        slug: {type: string}
        version: {type: integer}
        text: {type: string}
    WeeklyPrecision:
      properties:
        date: {type: string}
        useful: {type: integer}
        notUseful: {type: integer}
        missed: {type: integer}
        precision: {type: [number, 'null']}
        low: {type: [number, 'null']}
        high: {type: [number, 'null']}
        costOfUsefulAlert: {type: [number, 'null']}
    Experiment:
      properties:
        kind: {enum: [backtest, eval]}
        agent: {type: string}
        author: {type: string}
        startedAt: {type: string, format: date-time}
        state: {enum: [running, succeeded, failed, cancelled]}
        stopping: {type: boolean}
        progress: {type: number, minimum: 0, maximum: 1}
        problem: {type: string}
        result: {type: [object, 'null'], description: "A backtest's `backtestId`; or an eval's `cases`, `scores`, `shortfalls`, `warnings`, `modelCalls` and `cost`"}
    OwedWork:
      properties:
        id: {type: string}
        agent: {type: string}
        subject: {type: [string, 'null']}
        state: {enum: [waiting, running, parked]}
        cause: {type: string}
        reason: {type: string}
        detail: {type: string}
        attempts: {type: integer}
        runId: {type: string}
        since: {type: string, format: date-time}
        nextAttempt: {type: [string, 'null'], format: date-time}
    Step:
      properties:
        number: {type: integer}
        kind: {type: string}
        name: {type: string}
        input: {}
        output: {}
        error: {type: boolean}
        tokens: {$ref: '#/components/schemas/Tokens'}
        startedAt: {type: string, format: date-time}
        finishedAt: {type: string, format: date-time}
    Event:
      properties:
        id: {type: string}
        type: {type: string}
        subject: {type: [string, 'null']}
        time: {type: string, format: date-time}
        payload: {}
    TrailEntry:
      properties:
        time: {type: string, format: date-time}
        outcome: {type: string}
        detail: {type: string}
        agent: {type: [string, 'null']}
        eventId: {type: [string, 'null']}
        runId: {type: [string, 'null']}
        subject: {type: [string, 'null']}
        tag: {type: [string, 'null']}
    Alert:
      properties:
        id: {type: string}
        kind: {type: string}
        agent: {type: string}
        runId: {type: [string, 'null']}
        state: {type: string}
        reason: {type: string}
        channel: {type: string}
        title: {type: string}
        body: {type: string}
        subject: {type: [string, 'null']}
        tag: {type: [string, 'null']}
        origin: {type: [string, 'null'], description: 'The first message of the alert that this one takes to a further destination'}
        severity: {enum: [info, warning, critical]}
        verdict: {type: [string, 'null'], description: 'How the matter ended, such as Resolved or Cleared'}
        link: {type: [string, 'null']}
        details: {type: object}
        createdAt: {type: string, format: date-time}
        updatedAt: {type: string, format: date-time}
    Name:
      properties:
        kind: {enum: [agent, workflow]}
        slug: {type: string}
        name: {type: string}
    Spend:
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/DailySpend'}}
        budgets: {type: array, items: {$ref: '#/components/schemas/BudgetUse'}}
    DailySpend:
      properties:
        date: {type: string}
        agent: {type: string}
        calls: {type: integer}
        cost: {type: number}
        estimated: {type: number}
    BudgetUse:
      properties:
        owner: {type: string}
        period: {type: string}
        limit: {type: number}
        spent: {type: number}
    Workflow:
      properties:
        slug: {type: string}
        version: {type: integer}
        author: {type: string}
        createdAt: {type: string, format: date-time}
        definition: {type: object}
        pausedByOperator: {type: boolean}
    WorkflowRun:
      properties:
        run: {$ref: '#/components/schemas/Run'}
        steps: {type: array, items: {type: string}}
        timeline: {type: array, items: {$ref: '#/components/schemas/StepRun'}}
        context: {type: object}
    StepRun:
      properties:
        number: {type: integer}
        step: {type: string}
        role: {type: string}
        round: {type: integer}
        attempt: {type: integer}
        outcome: {type: string}
        detail: {type: string}
        run: {type: [object, 'null']}
        artifact: {type: [object, 'null']}
        approval: {type: [object, 'null']}
        context: {type: object}
        startedAt: {type: string, format: date-time}
        finishedAt: {type: [string, 'null'], format: date-time}
    Approval:
      properties:
        id: {type: string}
        kind: {type: string}
        state: {type: string}
        runId: {type: string}
        agent: {type: string}
        workflow: {type: [string, 'null']}
        workflowRunId: {type: [string, 'null']}
        subject: {type: [string, 'null']}
        title: {type: string}
        effect: {type: string}
        proposal: {}
        editable: {type: boolean}
        schema: {type: [object, 'null']}
        edits: {}
        reason: {type: string}
        createdAt: {type: string, format: date-time}
        expiresAt: {type: string, format: date-time}
        decidedBy: {type: [string, 'null']}
        decidedAt: {type: [string, 'null'], format: date-time}
    Decisions:
      properties:
        approved: {type: integer}
        edited: {type: integer}
        refused: {type: integer}
    Artifact:
      properties:
        id: {type: string}
        runId: {type: string}
        agent: {type: string}
        subject: {type: [string, 'null']}
        kind: {type: string}
        payload: {}
        destination: {type: [string, 'null']}
        state: {type: string}
        createdAt: {type: string, format: date-time}
    Review:
      properties:
        subject: {type: string}
        status: {type: string}
        assignee: {type: [string, 'null']}
        changedBy: {type: [string, 'null']}
        changedAt: {type: [string, 'null'], format: date-time}
        alerts: {description: 'In a list: the latest alert with each tag', items: {properties: {agent: {type: string}, title: {type: string}, body: {type: string}}}}
    Silence:
      properties:
        warnings: {type: array, description: Its parts that match nothing known, items: {type: string}}
        id: {type: string}
        agent: {type: [string, 'null']}
        tag: {type: [string, 'null']}
        subject: {type: [string, 'null']}
        until: {type: string, format: date-time}
        reason: {type: string}
        author: {type: string}
        createdAt: {type: string, format: date-time}
    Skill:
      properties:
        owner: {enum: [system, org]}
        name: {type: string}
        description: {type: string}
        version: {type: integer}
        retired: {type: boolean}
        author: {type: string}
        sourceCommit: {type: string}
        createdAt: {type: string, format: date-time}
        body: {type: string}
        files: {type: object}
    SavedSkill:
      properties:
        skill: {$ref: '#/components/schemas/Skill'}
        warnings: {type: array, items: {type: string}}
    Rating: {enum: [useful, not_useful, missed, disputed]}
    RatedAlert:
      properties:
        id: {type: string}
        agent: {type: string}
        version: {type: integer}
        tag: {type: string}
        subject: {type: string}
        title: {type: string}
        runId: {type: [string, 'null']}
        at: {type: string, format: date-time}
        rating: {$ref: '#/components/schemas/Rating'}
        votes: {type: array, items: {properties: {person: {type: string}, rating: {$ref: '#/components/schemas/Rating'}, reason: {type: string}, at: {type: string, format: date-time}}}}
    Precision:
      description: An agent's has `agent`, `tags` and `versions`; each of those has `tag` or `version`. With too few ratings the shares are null
      properties:
        agent: {type: string}
        tag: {type: string}
        version: {type: integer}
        useful: {type: integer}
        notUseful: {type: integer}
        missed: {type: integer}
        precision: {type: [number, 'null']}
        low: {type: [number, 'null']}
        high: {type: [number, 'null']}
        costOfUsefulAlert: {type: [number, 'null']}
        tags: {type: array, items: {$ref: '#/components/schemas/Precision'}}
        versions: {type: array, items: {$ref: '#/components/schemas/Precision'}}
    TrialReport:
      properties:
        summary: {type: string}
        usedTodaysData: {type: boolean}
        regressions: {type: array, items: {type: string}}
        warnings: {type: array, items: {type: string}}
        modelCalls: {type: integer}
        cost: {type: [number, 'null']}
        entries: {type: array, items: {$ref: '#/components/schemas/TrialEntry'}}
    TrialEntry:
      properties:
        subject: {type: string}
        tag: {type: string}
        title: {type: string}
        rating: {$ref: '#/components/schemas/Rating'}
        outcome: {enum: [kept, lost, removed, still_false, caught, still_missed, unknown, failed]}
        note: {type: string}
    Crew:
      properties:
        sufficientData: {type: boolean}
        precision: {type: array, items: {$ref: '#/components/schemas/Precision'}}
        figures: {type: array, items: {$ref: '#/components/schemas/Figure'}}
        outcomes: {type: array, items: {$ref: '#/components/schemas/Outcome'}}
    Figure:
      properties:
        measure: {type: string}
        value: {type: number}
        base: {type: integer}
        missesTarget: {type: boolean}
    Outcome:
      properties:
        name: {type: string}
        count: {type: integer}
        mean: {type: number}
    Backtest:
      properties:
        id: {type: string}
        createdAt: {type: string, format: date-time}
        from: {type: string, format: date-time}
        to: {type: string, format: date-time}
        fromDate: {type: string, format: date, description: In the backtest's zone}
        toDate: {type: string, format: date}
        stoppedAt: {type: [string, 'null'], format: date-time}
        events: {type: integer}
        warnings: {type: array, items: {type: string}}
        tried: {$ref: '#/components/schemas/BacktestOutcome'}
        against: {type: [object, 'null']}
        gained: {type: integer}
        lost: {type: integer}
    BacktestOutcome:
      properties:
        agents: {type: array, items: {type: string}}
        alerts: {type: integer}
        digests: {type: integer}
        runs: {type: integer}
        failedRuns: {type: integer}
        modelCalls: {type: integer}
        cost: {type: [number, 'null']}
    BacktestByDay:
      properties:
        summary: {$ref: '#/components/schemas/Backtest'}
        days: {type: array, items: {$ref: '#/components/schemas/Day'}}
    BacktestEntry:
      properties:
        at: {type: string, format: date-time}
        agent: {type: string}
        channel: {type: string}
        subject: {type: string}
        tag: {type: string}
        title: {type: string}
        body: {type: string}
