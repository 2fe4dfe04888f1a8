package dev.watchpost.helpdesk;

/** A customer's request. */
record Ticket(long id, String customer, String title) {
    Ticket {
        if (customer == null || customer.isBlank() || title == null || title.isBlank()) {
            throw new IllegalArgumentException("a ticket needs a customer and a title");
        }
    }
}
