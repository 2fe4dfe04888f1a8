package dev.watchpost.it;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.AgentRuntime;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.TenantScope;
import dev.watchpost.conversation.BehaviourVersion;
import dev.watchpost.conversation.Contact;
import dev.watchpost.conversation.ConversationHost;
import dev.watchpost.conversation.Turn;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolResult;
import dev.watchpost.tools.MemoryTools;
import java.util.List;
import java.util.function.Consumer;

/** A receptionist that talks to contacts under the preset, and the staff's assistant. */
abstract class Conversing extends OnBothDatabases {
    static final String AGENT = "reception";
    static final Contact ADA = new Contact("whatsapp", "+15550100");
    static final Contact BO = new Contact("instagram", "bo");

    record Item(String name) {}

    final ConversationHost.Builder host = ConversationHost.preset().failSafe("It failed.", "It ran out.");

    void configure(RuntimeBuilder builder, ChatModel model) {
        builder.model(model)
                .tools(
                        Tool.of("price", "An item's price.", Item.class, (item, context) -> ToolResult.of("12 euros")),
                        Tool.of(
                                "payroll",
                                "Who earns what.",
                                Item.class,
                                (item, context) -> ToolResult.of("secret of " + context.agent())),
                        MemoryTools.create())
                .agents(
                        agent(
                                AGENT,
                                "name: Reception\ntools: [price, memory]\nlimits: {model_calls: 3}\ntriggers: [{event: comment_created, subject: id}]"),
                        agent("staff-assistant", "name: Staff Assistant\ntools: [payroll]"))
                .conversation(AGENT, host.build());
    }

    AgentRuntime start(ChatModel model) {
        return test.start(builder -> configure(builder, model));
    }

    static Turn from(Contact contact, String text) {
        return Turn.of(AGENT, contact, text);
    }

    static BehaviourVersion edit(TenantScope scope, Consumer<ObjectNode> edit) {
        BehaviourVersion current = scope.behaviours().get(AGENT);
        ObjectNode document = current.behaviour().toJson();
        edit.accept(document);
        return scope.behaviours().save(AGENT, document, current.version(), "olivia");
    }

    /** What contact and agent said, and what tools answered. */
    static List<String> words(ChatRequest request) {
        return request.messages().stream()
                .map(message -> {
                    if (message instanceof Message.ToolAnswers answers) {
                        return answers.answers().get(0).content();
                    }
                    return message instanceof Message.User user ? user.text() : ((Message.Assistant) message).text();
                })
                .filter(text -> !text.isEmpty())
                .toList();
    }
}
