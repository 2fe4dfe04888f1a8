package dev.watchpost.demo.output;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.alert.Notification;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Locale;

/**
 * Results go to standard output, as text or as JSON lines; notices and progress go to standard error. Thread-safe.
 */
public final class Output {
    // Escaping all but ASCII keeps the lines valid in any locale, and control codes away from the terminal.
    private static final JsonMapper JSON =
            JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
    private static final String ERASE_LINE = "\r\u001b[K";

    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean json;
    private final boolean terminal;
    private boolean barShown;

    /** Prints to these writers; {@code terminal} says whether standard error can redraw a line. */
    public Output(PrintWriter out, PrintWriter err, boolean json, boolean terminal) {
        this.out = out;
        this.err = err;
        this.json = json;
        this.terminal = terminal;
    }

    /** Starts a JSON line of a type. */
    public static ObjectNode line(String type) {
        return JSON.createObjectNode().put("type", type);
    }

    /** Prints a result in the form that was asked for. */
    public void result(JsonNode asJson, String asText) {
        if (json) {
            json(asJson);
        } else {
            print(out, Printable.lines("", asText));
        }
    }

    /** Prints a result that has no other form than JSON. */
    public void json(JsonNode line) {
        try {
            print(out, JSON.writeValueAsString(line));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Tells the user something that is not a result. */
    public void notice(String text) {
        print(err, Printable.lines("", text));
    }

    /** Prints a message that has reached people. */
    public void delivered(Notification message) {
        String text = Printable.line(message.channel() + "  "
                        + message.subject().map(subject -> subject + "  ").orElse("")
                        + message.title()
                        + message.tag().map(tag -> "  [" + tag + "]").orElse(""))
                + (message.body().isBlank() ? "" : "\n" + Printable.lines("    ", message.body()));
        switch (message.kind()) {
            case ALERT ->
                result(
                        line("alert")
                                .put("subject", message.subject().orElse(""))
                                .put("tag", message.tag().orElse(""))
                                .put("title", message.title()),
                        text);
            case MESSAGE ->
                result(line("message").put("channel", message.channel()).put("text", message.body()), text);
            case APPROVAL, NOTICE -> notice(text);
        }
    }

    /** Prints the last line of a command. */
    public void summary(Summary summary) {
        ObjectNode counts = JSON.valueToTree(summary);
        result(
                line("summary").setAll(counts),
                String.format(
                        Locale.ROOT,
                        "Events: %,d. Runs: %,d (%,d failed, %,d with a model, %,d model calls). Alerts: %,d (%,d failed).",
                        summary.events(),
                        summary.runs(),
                        summary.failedRuns(),
                        summary.modelRuns(),
                        summary.modelCalls(),
                        summary.alerts(),
                        summary.failedAlerts()));
    }

    /** Starts a progress bar, which the caller closes. */
    public Progress progress(String task, long steps) {
        return new Progress(task, steps, terminal, this);
    }

    synchronized void drawBar(String bar) {
        err.print(terminal ? ERASE_LINE + bar : bar + "\n");
        err.flush();
        barShown = terminal;
    }

    synchronized void eraseBar() {
        if (barShown) {
            err.print(ERASE_LINE);
            err.flush();
            barShown = false;
        }
    }

    private synchronized void print(PrintWriter writer, String text) {
        eraseBar();
        writer.print(text + "\n");
        writer.flush();
    }
}
