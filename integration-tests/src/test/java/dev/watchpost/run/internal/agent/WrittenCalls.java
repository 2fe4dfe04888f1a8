package dev.watchpost.run.internal.agent;

import dev.watchpost.tool.Tool;
import java.util.List;

/** Opens the package-private search for calls that were written as text to the tests of bad input. */
public final class WrittenCalls {
    private WrittenCalls() {}

    public static boolean isIn(String answer, List<Tool> offered) {
        return TextCalls.isIn(answer, offered);
    }
}
