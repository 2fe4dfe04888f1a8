package dev.watchpost.web;

/** The names of common events. A trigger may listen for any other name just as well. */
public final class EventTypes {
    /** A ticket was opened. */
    public static final String TICKET_CREATED = "ticket_created";
    /** A ticket changed. One that is solved, closed or deleted has this event only for what changed besides. */
    public static final String TICKET_UPDATED = "ticket_updated";
    /** A ticket was solved, and can still be reopened. */
    public static final String TICKET_SOLVED = "ticket_solved";
    /** A ticket was closed for good. */
    public static final String TICKET_CLOSED = "ticket_closed";
    /** A ticket was deleted. */
    public static final String TICKET_DELETED = "ticket_deleted";
    /** A Jira issue was created. */
    public static final String JIRA_ISSUE_CREATED = "jira_issue_created";
    /** A Jira issue changed; {@code changelog.items} says how. */
    public static final String JIRA_ISSUE_UPDATED = "jira_issue_updated";
    /** A Jira issue was deleted. */
    public static final String JIRA_ISSUE_DELETED = "jira_issue_deleted";
    /** A Jira issue was commented on. */
    public static final String JIRA_COMMENT_CREATED = "jira_comment_created";
    /** The host received an email. */
    public static final String EMAIL_RECEIVED = "email_received";
    /** Somebody other than the app wrote in Slack. */
    public static final String SLACK_MESSAGE_RECEIVED = "slack_message_received";
    /** Sentry saw a new issue. */
    public static final String SENTRY_ISSUE_CREATED = "sentry_issue_created";
    /** A pull request was merged. One that was closed unmerged gives {@code github_pr_closed}. */
    public static final String GITHUB_PR_MERGED = "github_pr_merged";
    /** A GitHub issue was opened. */
    public static final String GITHUB_ISSUE_OPENED = "github_issue_opened";
    /** PostHog sent an event named {@code funnel_dropped}. */
    public static final String POSTHOG_FUNNEL_DROPPED = "posthog_funnel_dropped";
    /** A person or a script asked for a run. */
    public static final String MANUAL_WEBHOOK = "manual_webhook";

    private EventTypes() {}
}
