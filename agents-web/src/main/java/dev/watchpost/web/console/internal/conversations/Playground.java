package dev.watchpost.web.console.internal.conversations;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.conversation.Contact;
import dev.watchpost.conversation.Reply;
import dev.watchpost.conversation.Turn;
import dev.watchpost.internal.document.Fields;
import dev.watchpost.internal.document.Value;
import dev.watchpost.run.Step;
import dev.watchpost.web.console.internal.agents.AgentApi;
import dev.watchpost.web.console.internal.http.ApiCall;
import dev.watchpost.web.console.internal.http.JsonView;
import dev.watchpost.web.console.internal.runs.RunApi;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/** A real turn from a made-up contact, whose facts the operator gives in place of the host's directory. */
final class Playground {
    /** Keeps the playground out of a real contact's history. */
    private static final String CONTACT_PREFIX = "playground:";

    private static final Pattern CONVERSATION = Pattern.compile("[\\w-]{1,64}");

    private record Draft(String conversation, String channel, String text, boolean staff, Map<String, String> slots) {
        static Draft read(Fields fields) {
            Value conversation = fields.get("conversation");
            if (!conversation.text().map(CONVERSATION.asMatchPredicate()::test).orElse(true)) {
                conversation.problem("must be 1 to 64 letters, digits, - and _");
            }
            Value text = fields.get("text");
            Map<String, String> slots = new HashMap<>();
            fields.get("slots")
                    .entries()
                    .forEach((name, value) -> value.text().ifPresent(known -> slots.put(name, known)));
            return new Draft(
                    conversation.text().orElseGet(() -> UUID.randomUUID().toString()),
                    fields.get("channel").required().text().orElse(""),
                    // The spaces around a message can decide whether a keyword matches.
                    text.json().isTextual()
                            ? text.json().asText()
                            : text.required().text().orElse(""),
                    fields.get("staff").bool().orElse(false),
                    slots);
        }

        Turn to(String agent) {
            return Turn.of(agent, new Contact(channel, CONTACT_PREFIX + conversation), text)
                    .withStaff(staff)
                    .withSlots(slots);
        }
    }

    private Playground() {}

    static JsonView send(ApiCall call) {
        String slug = AgentApi.slug(call);
        Draft draft = call.body(Draft::read);
        Reply reply = call.scope().converse(draft.to(slug));
        call.changed(reply.run().id(), slug);
        Optional<JsonView> route = call.scope().runs().steps(reply.run().id()).stream()
                .filter(step -> step.kind() == Step.Kind.ROUTE)
                .findFirst()
                .map(step -> route(step.output()));
        return JsonView.of("conversation", draft.conversation())
                .with("reply", reply.text())
                .with("failSafe", reply.failSafe())
                .with("route", route)
                .with("run", RunApi.view(reply.run()));
    }

    private static JsonView route(JsonNode decision) {
        return stop(decision)
                .with("passedOver", decision.path("passed_over").valueStream().map(Playground::stop));
    }

    private static JsonView stop(JsonNode decision) {
        return JsonView.of("case", decision.get("case"))
                .with("branch", decision.get("branch"))
                .with("reason", decision.get("reason"));
    }
}
