package dev.watchpost.model.internal;

import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.PromptSection;
import dev.watchpost.model.ToolAnswer;
import java.util.List;

/** Masks each request. The model's own tool calls and provider data go back untouched, since providers sign them. */
record MaskedModel(ChatModel model, Mask mask) implements ChatModel {
    @Override
    public ChatReply chat(ChatRequest request) {
        return model.chat(request.toBuilder()
                .system(request.system().stream()
                        .map(section -> new PromptSection(section.name(), mask.text(section.text()), section.stable()))
                        .toList())
                .messages(request.messages().stream().map(this::masked).toList())
                .build());
    }

    private Message masked(Message message) {
        if (message instanceof Message.User user) {
            return new Message.User(mask.text(user.text()));
        }
        if (message instanceof Message.Assistant reply) {
            return new Message.Assistant(mask.text(reply.text()), reply.toolCalls(), reply.providerData());
        }
        List<ToolAnswer> answers = ((Message.ToolAnswers) message).answers();
        return new Message.ToolAnswers(answers.stream()
                .map(answer ->
                        new ToolAnswer(answer.callId(), answer.toolName(), mask.text(answer.content()), answer.error()))
                .toList());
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
