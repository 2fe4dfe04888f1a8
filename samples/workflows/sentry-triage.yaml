name: Sentry triage
description: Gives each new error or fatal issue in Sentry a first assessment.
channel: "#eng-triage"
triggers:
  - event: sentry_issue_created
    where: {data.issue.level: [error, fatal]}
steps:
  - name: triage
    agent: error-triager
    output_kind: triage_note
    retry: 2
    destination: "#eng-triage"
    output_schema:
      type: object
      required: [severity, text]
      properties:
        severity: {enum: [urgent, soon, backlog]}
        text: {type: string, minLength: 1, description: "The note for the channel, in Markdown."}
