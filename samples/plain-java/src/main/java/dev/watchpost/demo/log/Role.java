package dev.watchpost.demo.log;

import java.util.List;
import java.util.Locale;

/** What kind of message a row holds, by who wrote it and for whom. */
public enum Role {
    /** From the customer. */
    CUSTOMER("customer", "client", "user", "end-user", "end_user", "requester", "reporter", "contact"),
    /** From the desk to the customer. */
    AGENT("agent", "admin", "staff", "support", "reply"),
    /** From the desk, hidden from the customer. */
    NOTE("note", "internal", "internal note", "internal_note", "internal-note", "private"),
    /** Automated. */
    SYSTEM("system", "bot", "automation");

    private final String spellings;

    Role(String... spellings) {
        this.spellings = String.join(",", spellings);
    }

    /** The role's name in a mapping file and in an event. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    List<String> defaultSpellings() {
        return List.of(spellings.split(",", -1));
    }
}
