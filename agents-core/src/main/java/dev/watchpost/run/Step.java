package dev.watchpost.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.model.Usage;
import java.time.Instant;

/** One entry in a run's transcript, which is also its checkpoint. Hosts read these; they do not implement them. */
public interface Step {
    /** What a step was. Later releases may add to these. */
    enum Kind {
        /** The watch queries ran. The output has the new {@code rows} and how many more are {@code waiting}. */
        WATCH,
        /** A turn was routed. The output has the {@code case}, {@code branch} and {@code reason}, and those {@code passed_over}. */
        ROUTE,
        /** The prompt was built. The output has the {@code system} sections and the first {@code message}. */
        PROMPT,
        /** The model replied, with {@code text} and {@code tool_calls}; or an attempt failed, with an {@code error}. */
        MODEL,
        /** A tool that cannot be repeated was about to be called. */
        TOOL_STARTED,
        /** A tool call was answered. The input is the arguments, and the output is the text that the model was shown. */
        TOOL
    }

    /** Its place in the run, from 1. */
    int number();

    /** What it was. */
    Kind kind();

    /** The tool's or the model's name; otherwise empty. */
    String name();

    /** What went in; JSON null if nothing did. */
    JsonNode input();

    /** What came out; JSON null if nothing did. */
    JsonNode output();

    /** Whether it failed. */
    boolean error();

    /** The tokens that a model step used. */
    Usage usage();

    /** When it began. */
    Instant startedAt();

    /** When it ended. */
    Instant finishedAt();
}
