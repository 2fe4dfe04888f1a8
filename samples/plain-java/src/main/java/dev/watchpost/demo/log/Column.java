package dev.watchpost.demo.log;

import java.util.Locale;

/** What a column of a log can hold. Its key in a mapping file is its name in lower case. */
public enum Column {
    TICKET("ticket"),
    TIME("time"),
    ASSIGNEE("assignee"),
    STATUS("status"),
    OPENED("opened"),
    TITLE("title"),
    AUTHOR("author"),
    ROLE("role"),
    TEXT("text"),
    TEAM("team"),
    CUSTOMER("customer_id"),
    BUSINESS("business_id"),
    APPLICATION("application_id"),
    WIRE("wire_id"),
    TRANSACTION("transaction_id"),
    TAGS("tags"),
    FEATURE("feature"),
    STAGE("stage");

    private final String defaultHeading;

    Column(String defaultHeading) {
        this.defaultHeading = defaultHeading;
    }

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    String defaultHeading() {
        return defaultHeading;
    }

    boolean isRequired() {
        return this == TICKET || this == TIME || this == ASSIGNEE || this == STATUS;
    }
}
