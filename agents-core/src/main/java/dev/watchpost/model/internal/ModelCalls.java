package dev.watchpost.model.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.StopReason;
import dev.watchpost.model.Usage;
import java.util.List;
import java.util.function.Function;

/**
 * What every client and bridge does around its wire format: it makes the request fit to send, and lets only a whole
 * reply through. Thread-safe.
 */
public final class ModelCalls {
    private final String mark;
    private final String author;
    private final ModelFamily family;
    private final boolean ollama;

    /**
     * @param mark the field of a turn's provider data that names its author; part of the storage format
     * @param author whose provider data this client may send back: one server's additions are errors to another
     * @param ollama whether the server is known to be Ollama before it answers
     */
    public ModelCalls(String mark, String author, ModelFamily family, boolean ollama) {
        this.mark = mark;
        this.author = author;
        this.family = family;
        this.ollama = ollama;
    }

    /**
     * Makes one call.
     *
     * @param send is given a request whose turns have provider data only where it may go back
     */
    public ChatReply make(ChatRequest request, Function<ChatRequest, RawReply> send) {
        SentHistory history = new SentHistory(request, mark, author, family);
        RawReply raw;
        try {
            raw = send.apply(request.toBuilder()
                    .messages(history.sendable())
                    .tools(request.tools().stream().map(ToolSchemas::sendable).toList())
                    .build());
        } catch (ProviderError.Filtered e) {
            return ChatReply.of(
                    new Message.Assistant(String.valueOf(e.getMessage()), List.of(), null),
                    StopReason.REFUSAL,
                    Usage.NONE);
        }
        StopReason stop = FinishReasons.of(raw);
        ObjectNode data = history.sign(raw.providerData());
        if (ollama || raw.fingerprint().equals("fp_ollama")) {
            SilentCut.check(request, history, raw.usage(), data);
        }
        return Turns.metered(request, new Message.Assistant(raw.text(), raw.calls(), data), stop, raw.usage());
    }
}
