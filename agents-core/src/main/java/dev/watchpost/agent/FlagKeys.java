package dev.watchpost.agent;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Slugs;
import dev.watchpost.internal.Spelling;

/** The part of a tag after the agent's namespace. */
final class FlagKeys {
    private FlagKeys() {}

    /** The flag key of a tag that is bare or in the agent's own namespace. */
    static String bare(String tag, String slug) {
        int slash = tag.indexOf('/');
        if (slash >= 0 && !tag.substring(0, slash).equals(slug)) {
            throw new InvalidInputException(
                    "tag",
                    Spelling.quote(tag) + " is in another agent's namespace; write just "
                            + Spelling.quote(tag.substring(slash + 1)));
        }
        return Slugs.checked("tag", tag.substring(slash + 1));
    }
}
