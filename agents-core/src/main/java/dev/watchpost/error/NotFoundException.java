package dev.watchpost.error;

/** The tenant has no agent, run, alert or other thing of that name. */
public final class NotFoundException extends WatchpostException {
    /** Names what was looked for, as in {@code new NotFoundException("agent", slug)}. */
    public NotFoundException(String kind, String name) {
        super("there is no " + kind + " '" + name + "'");
    }
}
