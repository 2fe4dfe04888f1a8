package dev.watchpost.web.console;

import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.conversation.ConversationHost;

/** A made-up bakery whose reception holds conversations under the preset. */
final class Bakery {
    static final String RECEPTION = "reception";

    /** The built-in cases, with billing and catering above the fallback. */
    static final String DOCUMENT = """
            {"routing": {"version": 1, "cases": [
               {"key": "internal", "label": "Staff", "builtin": true, "enabled": true,
                "predicates": [{"kind": "channel-is", "channel": "whatsapp"}, {"kind": "sender-is-staff"}]},
               {"key": "jobSeeker", "label": "Job seeker", "builtin": true, "enabled": true, "modelDetect": true},
               {"key": "billing", "label": "Billing", "builtin": false, "enabled": true,
                "predicates": [{"kind": "text-matches", "keywords": ["invoice", "refund"]}],
                "branches": [{"key": "known-order", "label": "Order known",
                              "entersWhen": [{"kind": "slot-present", "slot": "order"}]}]},
               {"key": "catering", "label": "Catering", "builtin": false, "enabled": true,
                "predicates": [{"kind": "text-matches", "keywords": ["buffet"]}]},
               {"key": "client", "label": "Client", "builtin": true, "enabled": true, "fallback": true}]},
             "company": {"tone": "Warm.", "never": ["Name a competitor."]},
             "cases": {"billing": {"goal": "Find the invoice."}, "catering": {}}}
            """;

    private Bakery() {}

    static RuntimeBuilder open(RuntimeBuilder builder) {
        return builder.agents(
                        AgentDefinition.builder(RECEPTION)
                                .instructions("Answer the bakery's customers.")
                                .build(),
                        AgentDefinition.builder("staff-assistant")
                                .instructions("Answer the bakery's staff.")
                                .build())
                .conversation(RECEPTION, ConversationHost.preset().build());
    }
}
