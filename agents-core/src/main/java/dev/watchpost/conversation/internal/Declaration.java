package dev.watchpost.conversation.internal;

import dev.watchpost.conversation.ContactDirectory;
import dev.watchpost.conversation.ConversationHost;
import dev.watchpost.conversation.ModerationHandler;
import dev.watchpost.routing.Router;
import dev.watchpost.routing.RoutingHost;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A {@link ConversationHost} as the runtime reads it. The builder's methods say what each part is. */
public record Declaration(
        RoutingHost routing,
        Map<Section, String> texts,
        Map<String, String> detections,
        Map<String, String> agents,
        ContactDirectory directory,
        UnaryOperator<Router> router,
        Optional<ModerationHandler> moderationHandler,
        String failureText,
        String limitText,
        int historyTurns,
        int historyChars,
        Duration replyTimeout)
        implements ConversationHost {

    String text(Section section) {
        return texts.getOrDefault(section, "");
    }

    String detection(String caseKey) {
        return detections.getOrDefault(caseKey, "");
    }

    Optional<String> agentOf(String caseKey) {
        return Optional.ofNullable(agents.get(caseKey));
    }
}
