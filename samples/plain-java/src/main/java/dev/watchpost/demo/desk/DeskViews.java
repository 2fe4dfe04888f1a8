package dev.watchpost.demo.desk;

import dev.watchpost.tools.BusinessCalendar;
import dev.watchpost.tools.SqlData;
import javax.sql.DataSource;

/** What agents may read of the desk, and what a model is told of it. */
final class DeskViews {
    private static final String CONVERSATIONS = "q_conversations";
    private static final String ASSIGNMENTS = "q_conversation_assignments";
    private static final String PARTS = "q_conversation_parts";
    private static final String TAGS = "q_conversation_tags";

    private DeskViews() {}

    static SqlData of(DataSource desk, BusinessCalendar calendar) {
        return SqlData.readOnly(desk)
                .allow(CONVERSATIONS, ASSIGNMENTS, PARTS, TAGS)
                .calendar(calendar)
                .describe(
                        CONVERSATIONS, "One row per ticket. All times in all views are UTC text, yyyy-MM-dd HH:mm:ss.")
                .describe(CONVERSATIONS, "is_open", "1 or 0. Use this, not status, to tell whether a ticket is open.")
                .describe(CONVERSATIONS, "assignee", "Who has it now; NULL for nobody.")
                .describe(
                        CONVERSATIONS,
                        "application_id",
                        "A customer's request to open an account; it may have several tickets.")
                .describe(CONVERSATIONS, "wire_id", "A bank transfer.")
                .describe(CONVERSATIONS, "stage", "Where the application stands, since stage_since.")
                .describe(ASSIGNMENTS, "One row each time that a ticket goes to another person.")
                .describe(
                        ASSIGNMENTS,
                        "previous_assignee",
                        "NULL for a ticket's first assignment; any other is a reassignment.")
                .describe(PARTS, "One row per message, in order of id.")
                .describe(PARTS, "author_role", "customer, agent or system.")
                .describe(PARTS, "is_note", "1 for an internal note, which the customer does not see; else 0.")
                .describe(
                        TAGS,
                        "One row per tag that the help desk has on a ticket, in lower case. These are not alert tags.")
                .build();
    }
}
