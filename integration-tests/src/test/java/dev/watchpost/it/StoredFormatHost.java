package dev.watchpost.it;

import static dev.watchpost.it.OnBothDatabases.agent;
import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;

import dev.watchpost.RuntimeBuilder;
import dev.watchpost.conversation.Contact;
import dev.watchpost.conversation.ConversationHost;
import dev.watchpost.conversation.Turn;
import dev.watchpost.model.Usage;
import dev.watchpost.skill.Skill;
import dev.watchpost.skill.SkillSet;
import dev.watchpost.spend.Price;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.testkit.ScriptedTurn;
import dev.watchpost.tool.Tool;
import dev.watchpost.tools.KnowledgeTools;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The application that left the stored fixture behind, and that takes it up again. Each model call costs 0.01. */
final class StoredFormatHost implements Consumer<RuntimeBuilder> {
    static final String NOTE = "/memories/core/notes.md";
    /** With what a dump could spoil: quotes, a backslash, a statement's end and letters outside ASCII. */
    static final String NOTE_TEXT = "It's \"Straße\" \\ 東京;\nSELECT 1;";

    static final String KEY_OF_CUT_OFF_CALL = "/memories/notes/key.md";

    record Payment(String to) {}

    record Call(String to, String idempotencyKey) {}

    final Tickets tickets;
    final List<Call> payments = new ArrayList<>();
    final ScriptedModel model = ScriptedModel.reacting(turn -> reply(turn).withUsage(new Usage(9_000, 0, 0, 1_000)));

    private final Consumer<Payment> whilePaying;

    StoredFormatHost(Path folder, Consumer<Payment> whilePaying) {
        this.tickets = new Tickets(folder).urgent(2);
        this.whilePaying = whilePaying;
    }

    static Turn turn(String id, String text) {
        return Turn.of("reception", new Contact("instagram", "bo"), text).withId(id);
    }

    @Override
    public void accept(RuntimeBuilder builder) {
        Tool pay = Tool.of("pay", "Pays.", Payment.class, (payment, context) -> {
                    payments.add(new Call(payment.to(), context.idempotencyKey()));
                    whilePaying.accept(payment);
                    return "paid " + payment.to();
                })
                .withEffect(Tool.Effect.IDEMPOTENT);
        builder.model(model)
                .price(model.name(), Price.perMillion("1", "1"))
                .data(tickets.data())
                .tools(pay, KnowledgeTools.create())
                .skills(SkillSet.of(Skill.of("refunds", "When a refund is due.", "Within 30 days.")))
                .agents(
                        agent("watcher", """
                                model: none
                                triggers:
                                  - {event: ticket_updated, subject: ticket.id, debounce: 60s}
                                  - {cron: "0 9 * * *", zone: UTC}
                                """ + Tickets.WATCH),
                        agent("payer", "tools: [pay, knowledge]\nbudget: {per_month: 5}"),
                        agent("clerk", "tools: [pay]\nautonomy: review_all"),
                        agent("writer", ""),
                        agent("reception", ""),
                        agent("staff-assistant", ""))
                .workflows(WithCrews.workflow("""
                        steps:
                          - {name: draft, agent: writer, output_kind: note}
                          - {name: publish, output_kind: note, approval: true, destination: "#releases"}
                        """))
                .conversation("reception", ConversationHost.preset().build());
    }

    private static ScriptedReply reply(ScriptedTurn turn) {
        if (!turn.toolNames().contains("pay")) {
            return say("Hello.");
        }
        if (turn.index() > 0) {
            return say(String.join(
                    ", ",
                    turn.answersOf("pay").stream().map(paid -> paid.content()).toList()));
        }
        return turn.toolNames().contains("knowledge")
                ? call("pay", Map.of("to", "first")).andCall("pay", Map.of("to", "second"))
                : call("pay", Map.of("to", "approved"));
    }
}
