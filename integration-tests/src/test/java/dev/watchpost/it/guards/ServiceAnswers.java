package dev.watchpost.it.guards;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SendResult;
import dev.watchpost.internal.NamedChannel;
import dev.watchpost.llm.AnthropicModel;
import dev.watchpost.llm.OpenAiModel;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.StopReason;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.ToolCall;
import dev.watchpost.model.Usage;
import dev.watchpost.notifiers.PagerDutyNotifier;
import dev.watchpost.notifiers.WebhookNotifier;
import dev.watchpost.slack.SlackNotifier;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What must hold of any answer from a model's or a notifier's server. An input starts with the status line. */
final class ServiceAnswers {
    private static final String KEY = "madeUpKey0123456789abcdef0123456";
    private static final CannedService SERVICE = new CannedService();
    private static final Message QUESTION = new Message.User("Is ticket 7 urgent?");
    private static final List<ChatModel> MODELS = List.of(
            AnthropicModel.builder()
                    .baseUrl(SERVICE.url())
                    .apiKey(KEY)
                    .model("any")
                    .build(),
            openAi(OpenAiModel.Api.CHAT_COMPLETIONS),
            openAi(OpenAiModel.Api.RESPONSES));
    private static final Notifier SLACK =
            SlackNotifier.builder().baseUrl(SERVICE.url()).token(KEY).build();
    private static final List<Notifier> POSTERS = List.of(
            PagerDutyNotifier.builder()
                    .url(SERVICE.url())
                    .service("support", KEY)
                    .build(),
            WebhookNotifier.builder()
                    .endpoint("support", URI.create(SERVICE.url()), Senders.STANDARD_SECRET)
                    .build());

    private ServiceAnswers() {}

    private static ChatModel openAi(OpenAiModel.Api api) {
        return OpenAiModel.builder()
                .baseUrl(SERVICE.url())
                .apiKey(KEY)
                .model("any")
                .api(api)
                .build();
    }

    /** Each client gives a sound reply, which it can send back, or its own failure. A sound error counts as taken. */
    static synchronized boolean modelReply(String input) {
        String[] parts = (input + "\n").split("\n", 2);
        int status = SERVICE.answer(parts[0], parts[1]);
        boolean taken = status >= 400;
        for (ChatModel model : MODELS) {
            Optional<ChatReply> read = ask(model, List.of(QUESTION));
            read.ifPresent(reply -> {
                requireSound(reply, status);
                if (reply.stopReason() == StopReason.TOOL_CALLS) {
                    List<ToolAnswer> answers = reply.message().toolCalls().stream()
                            .map(call -> new ToolAnswer(call.id(), call.name(), "Done.", false))
                            .toList();
                    assertThat(ask(model, List.of(QUESTION, reply.message(), new Message.ToolAnswers(answers))))
                            .isPresent();
                }
            });
            taken |= read.isPresent();
        }
        return taken;
    }

    private static Optional<ChatReply> ask(ChatModel model, List<Message> messages) {
        try {
            return Optional.of(model.chat(ChatRequest.builder()
                    .messages(messages)
                    .timeout(Duration.ofSeconds(20))
                    .build()));
        } catch (ModelException e) {
            assertThat(e.getMessage()).isNotBlank().doesNotContain(KEY);
            assertThat(e.retryAfter().filter(Duration::isNegative)).isEmpty();
            return Optional.empty();
        }
    }

    private static void requireSound(ChatReply reply, int status) {
        List<ToolCall> calls = reply.message().toolCalls();
        assertThat(calls).extracting(ToolCall::id).doesNotHaveDuplicates().noneMatch(String::isBlank);
        Usage usage = reply.usage();
        assertThat(List.of(usage.input(), usage.cacheWrite(), usage.cacheRead(), usage.output()))
                .allMatch(count -> count >= 0);
        if (reply.stopReason() != StopReason.REFUSAL) {
            assertThat(status).isBetween(200, 299);
            assertThat(usage.total()).isPositive();
        }
        if (reply.stopReason() == StopReason.END) {
            assertThat(calls).isEmpty();
        }
    }

    /** The second line is the destination. No notifier throws, gives its key away, or takes an error for a post. */
    static synchronized boolean notifierAnswer(String input) {
        String[] parts = (input + "\n\n").split("\n", 3);
        int status = SERVICE.answer(parts[0], parts[2]);
        NamedChannel.of(parts[1])
                .ifPresent(to -> assertThat(NamedChannel.of(to.notifier() + ":" + to.channel()))
                        .hasValue(to));
        Optional<Notification> message =
                Refusals.unlessRefused(() -> Notification.builder(Notification.Kind.ALERT, "n1", "acme", parts[1])
                        .title("Card declined")
                        .build());
        message.ifPresent(alert -> {
            POSTERS.forEach(notifier -> requireSound(notifier.send(alert), status));
            SendResult result = SLACK.send(alert);
            requireSound(result, status);
            if (result instanceof SendResult.Sent sent) {
                assertThat(SLACK.update(sent.messageId(), alert)).isEqualTo(sent);
            }
            LookUpResult found = SLACK.lookUp(alert, Senders.NOW);
            if (!(found instanceof LookUpResult.Found)) {
                assertThat(found.toString()).doesNotContain(KEY);
            }
        });
        return message.isPresent();
    }

    private static void requireSound(SendResult result, int status) {
        if (result instanceof SendResult.Sent sent) {
            assertThat(status).isBetween(200, 299);
            assertThat(sent.messageId()).isNotBlank();
        } else {
            assertThat(result.toString()).doesNotContain(KEY);
        }
        if (result instanceof SendResult.Retry retry) {
            assertThat(retry.after()).isGreaterThanOrEqualTo(Duration.ZERO);
        }
    }
}
