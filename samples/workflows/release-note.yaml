name: Release note
description: Turns a merged pull request into a note for customers, once a person has approved it.
channel: "#release-review"
triggers:
  - event: github_pr_merged
approval:
  approvers: [U0RELEASE1]   # made up; list your own Slack user ids
  timeout: 72h
steps:
  - name: draft
    agent: release-note-writer
    output_kind: release_note
    retry: 2
  - name: audit
    agent: voice-auditor
    reviewer: true
    retry: 2
    on_failure: draft
    max_rounds: 3
  - name: publish
    output_kind: release_note
    approval: true
    destination: "#releases"
