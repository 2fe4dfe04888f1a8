package dev.watchpost.model.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.ToolCall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * One request's conversation, as one model may be shown it.
 *
 * <p>Claude binds each thinking block to the prompt, tools and messages before it, and to the block before it. It lets
 * only the leading blocks be left out. So each reply is stored with a digest of what came before it, and thinking goes
 * back only from after the last turn whose digest no longer holds. That covers a changed prompt, a trimmed history and
 * a deploy in mid-run alike. How a turn is rewritten depends on nothing else, so later turns stay valid.
 */
final class SentHistory {
    private static final String PREFIX = "prefix";
    /** What all the formats accept: Anthropic limits the characters, and OpenAI the length. */
    private static final Pattern CALL_ID = Pattern.compile("[a-zA-Z0-9_-]{1,40}");

    private static final Pattern MISTRAL_CALL_ID = Pattern.compile("[a-zA-Z0-9]{9}");
    private static final int MAX_TOOL_NAME = 64;

    private final List<Message> messages;
    private final String mark;
    private final String author;
    private final ModelFamily family;
    /** The digest of all that comes before each message, and last that of the whole request. */
    private final List<String> prefixes = new ArrayList<>();

    SentHistory(ChatRequest request, String mark, String author, ModelFamily family) {
        this.messages = request.messages();
        this.mark = mark;
        this.author = author;
        this.family = family;
        String digest = Text.sha256(Json.write(request.system()) + Json.write(request.tools()));
        prefixes.add(digest);
        for (Message message : messages) {
            digest = Text.sha256(digest + Json.writeSorted(Json.tree(message)));
            prefixes.add(digest);
        }
    }

    /** Marks the provider data of the reply to this conversation. */
    ObjectNode sign(ObjectNode providerData) {
        return providerData.put(mark, author).put(PREFIX, prefixes.get(messages.size()));
    }

    /** A turn's provider data, if this model wrote it and all that came before it is as it was. */
    JsonNode unchangedData(int index) {
        JsonNode data = data(messages.get(index));
        return isOwn(data) && data.path(PREFIX).asText().equals(prefixes.get(index)) ? data : MissingNode.getInstance();
    }

    /** The messages, with nothing in them that providers refuse. */
    List<Message> sendable() {
        int lastUnbound = family == ModelFamily.CLAUDE ? lastUnbound() : -1;
        List<Message> sendable = new ArrayList<>();
        CallIds ids = new CallIds();
        for (int i = 0; i < messages.size(); i++) {
            Message message = messages.get(i);
            if (message instanceof Message.Assistant turn) {
                boolean own = i > lastUnbound && isOwn(data(turn));
                sendable.add(turn(turn, own, ids));
                // Only its author can continue a paused turn. To another it is a prefill, which newer models refuse.
                boolean answered = i + 1 < messages.size() && !(messages.get(i + 1) instanceof Message.Assistant);
                if (!own && !answered && turn.toolCalls().isEmpty()) {
                    sendable.add(new Message.User("Go on."));
                }
            } else if (message instanceof Message.ToolAnswers results) {
                sendable.add(new Message.ToolAnswers(results.answers().stream()
                        .map(answer -> new ToolAnswer(
                                ids.sent(answer.callId()), name(answer.toolName()), answer.content(), answer.error()))
                        .toList()));
            } else {
                sendable.add(new Message.User(orEmpty(((Message.User) message).text())));
            }
        }
        return sendable;
    }

    /** A turn with no provider data counts too, since whatever thinking it had is gone. */
    private int lastUnbound() {
        for (int i = messages.size() - 1; i >= 0; i--) {
            JsonNode data = data(messages.get(i));
            if (messages.get(i) instanceof Message.Assistant
                    && (data.isEmpty() || (isOwn(data) && unchangedData(i).isMissingNode()))) {
                return i;
            }
        }
        return -1;
    }

    private Message turn(Message.Assistant turn, boolean own, CallIds ids) {
        List<ToolCall> calls = new ArrayList<>();
        for (ToolCall call : turn.toolCalls()) {
            calls.add(new ToolCall(ids.choose(call.id(), own), name(call.name()), Turns.replayableArguments(call)));
        }
        return new Message.Assistant(
                calls.isEmpty() ? orEmpty(turn.text()) : turn.text(), calls, own ? turn.providerData() : null);
    }

    private boolean isOwn(JsonNode data) {
        return author.equals(data.path(mark).textValue());
    }

    private static JsonNode data(Message message) {
        return message instanceof Message.Assistant turn && turn.providerData() != null
                ? turn.providerData()
                : MissingNode.getInstance();
    }

    private static String orEmpty(String text) {
        return text.isBlank() ? "(empty)" : text;
    }

    /** A model can make up a name, such as {@code functions.search}, that its own provider refuses to read back. */
    private static String name(String tool) {
        String plain = tool.replaceAll("[^a-zA-Z0-9_-]", "_");
        return plain.isEmpty() ? "_" : plain.substring(0, Math.min(plain.length(), MAX_TOOL_NAME));
    }

    /** Replaces ids that are used twice, and those of another provider that this one would refuse. */
    private final class CallIds {
        private final Set<String> taken = new HashSet<>();
        private final Map<String, String> sent = new HashMap<>();

        String choose(String id, boolean own) {
            Pattern accepted = family == ModelFamily.MISTRAL ? MISTRAL_CALL_ID : CALL_ID;
            String chosen = id;
            while (!(own || accepted.matcher(chosen).matches()) || !taken.add(chosen)) {
                chosen = Text.sha256(chosen).substring(0, 9);
            }
            sent.put(id, chosen);
            return chosen;
        }

        String sent(String id) {
            return sent.getOrDefault(id, id);
        }
    }
}
