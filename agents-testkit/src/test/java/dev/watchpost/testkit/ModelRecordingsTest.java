package dev.watchpost.testkit;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.rateLimited;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.internal.Json;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ModelException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelRecordingsTest {
    private Path file;
    private ChatReply first;
    private ChatReply second;

    private static ChatRequest asking(String text) {
        return ChatRequest.builder().messages(List.of(new Message.User(text))).build();
    }

    @BeforeEach
    void recordThreeCalls(@TempDir Path folder) {
        file = folder.resolve("new/replies.jsonl");
        ChatModel model = ModelRecordings.record(
                ScriptedModel.of(
                                call("search").withProviderData(Json.object().put("signature", "c2ln")),
                                rateLimited(Duration.ofSeconds(3)),
                                say("Zoë\nis done."))
                        .named("recorded"),
                file);
        first = model.chat(asking("one"));
        assertThatThrownBy(() -> model.chat(asking("two"))).isInstanceOf(ModelException.class);
        second = model.chat(asking("two"));
    }

    @Test
    void replaysRepliesAndFailuresToTheirOwnRequests() {
        ChatModel replay = ModelRecordings.replay(file);

        assertThatThrownBy(() -> replay.chat(asking("two")))
                .isInstanceOfSatisfying(
                        ModelException.class, e -> assertThat(e.retryAfter()).contains(Duration.ofSeconds(3)));
        assertThat(replay.chat(asking("two"))).isEqualTo(second);
        assertThat(replay.chat(asking("one"))).isEqualTo(first);
        assertThat(replay.name()).isEqualTo("recorded");
        assertThatThrownBy(() -> replay.chat(asking("one")))
                .hasMessageContaining("every recorded call has been played");
    }

    @Test
    void aChangedRequestIsNamedUnlessOnlyTheOrderCounts() {
        assertThatThrownBy(() -> ModelRecordings.replay(file).chat(asking("other")))
                .hasMessageEndingWith("differs at /messages/0/text");
        assertThat(ModelRecordings.replayInOrder(file).chat(asking("other"))).isEqualTo(first);
    }

    @Test
    void readsAFileThatAnEditorSavedAndNamesABrokenLine() throws IOException {
        String saved = "\uFEFF" + Files.readString(file).replace("\n", "\r\n\r\n");
        Files.writeString(file, saved);
        assertThat(ModelRecordings.replay(file).chat(asking("one"))).isEqualTo(first);

        Files.writeString(file, saved + "{\"model\":\"half");
        assertThatThrownBy(() -> ModelRecordings.replay(file)).hasMessageContaining("replies.jsonl:7");
    }

    @Test
    void neverOverwritesARecording() {
        assertThatThrownBy(() -> ModelRecordings.record(ScriptedModel.of(), file))
                .hasMessageContaining("exists already");
        assertThat(ModelRecordings.replay(file).chat(asking("one"))).isEqualTo(first);
    }
}
