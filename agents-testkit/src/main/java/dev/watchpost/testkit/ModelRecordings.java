package dev.watchpost.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.ModelException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * Saves a model's replies to a JSON Lines file, and plays them back with no model, key or cost.
 *
 * <p>The file holds whole prompts and tool results, so treat it like the data that the agent read. It holds no key.
 * The models that these methods give are thread-safe.
 */
public final class ModelRecordings {
    private ModelRecordings() {}

    /** The model, with each reply or failure appended to the file as it comes. The file must not exist yet. */
    public static ChatModel record(ChatModel model, Path file) {
        try {
            Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
            return new Recorder(model, Files.createFile(file));
        } catch (FileAlreadyExistsException e) {
            throw new InvalidInputException(file.toString(), "exists already; delete it to record afresh");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * A model that gives each recorded outcome once, to a request with the same prompt, tools and messages, in any
     * order. Any other request fails, and the message names the part that differs.
     *
     * @throws InvalidInputException if the file is not a recording
     */
    public static ChatModel replay(Path file) {
        return new ModelReplay(file, true);
    }

    /** Like {@link #replay}, but gives the outcomes in order whatever is asked: for prompts that hold random ids. */
    public static ChatModel replayInOrder(Path file) {
        return new ModelReplay(file, false);
    }

    private record Recorder(ChatModel model, Path file) implements ChatModel {
        @Override
        public ChatReply chat(ChatRequest request) {
            ChatReply reply;
            try {
                reply = model.chat(request);
            } catch (ModelException e) {
                append(request, null, e);
                throw e;
            }
            append(request, reply, null);
            return reply;
        }

        private synchronized void append(
                ChatRequest request, @Nullable ChatReply reply, @Nullable ModelException failure) {
            RecordedCall call = new RecordedCall(name(), provider(), RecordedCall.describe(request), reply, failure);
            try {
                Files.write(file, (Json.write(call.toJson()) + "\n").getBytes(UTF_8), StandardOpenOption.APPEND);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public String name() {
            return model.name();
        }

        @Override
        public String provider() {
            return model.provider();
        }
    }
}
