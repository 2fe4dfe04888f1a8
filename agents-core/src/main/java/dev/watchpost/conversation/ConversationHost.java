package dev.watchpost.conversation;

import static java.util.Objects.requireNonNull;

import dev.watchpost.conversation.internal.Declaration;
import dev.watchpost.conversation.internal.Section;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Durations;
import dev.watchpost.internal.Slugs;
import dev.watchpost.internal.Spelling;
import dev.watchpost.internal.Text;
import dev.watchpost.routing.Router;
import dev.watchpost.routing.RoutingCase;
import dev.watchpost.routing.RoutingHost;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What the host application supplies to a conversational agent, and no operator can edit. Immutable. */
public sealed interface ConversationHost permits Declaration {
    /** Starts a declaration on the host's own channels and cases, with a plain default for each text. */
    static Builder builder(RoutingHost routing) {
        return new Builder(routing);
    }

    /** Starts a declaration on {@link RoutingHost#preset()}, in which the agent {@code staff-assistant} answers staff. */
    static Builder preset() {
        return builder(RoutingHost.preset())
                .agentOf("internal", "staff-assistant")
                .detection(
                        "jobSeeker",
                        "If the contact is looking for a job, they are not a lead: do not sell to them. Thank them, and tell them how to apply if you know.");
    }

    /** Builds a {@link ConversationHost}. Not thread-safe. A blank text is an {@link InvalidInputException}. */
    final class Builder {
        private final RoutingHost routing;
        private final Map<Section, String> texts = new EnumMap<>(Section.class);
        private final Map<String, String> detections = new HashMap<>();
        private final Map<String, String> agents = new HashMap<>();
        private ContactDirectory directory = new ContactDirectory() {};
        private @Nullable ModerationHandler moderationHandler;
        private UnaryOperator<Router> router = UnaryOperator.identity();
        private String failureText = "Sorry, I cannot answer right now. Please try again in a little while.";
        private String limitText = "Sorry, I could not finish that. Please ask again later, or one thing at a time.";
        private int historyTurns = 20;
        private int historyChars = 24_000;
        private Duration replyTimeout = Duration.ofMinutes(2);

        private Builder(RoutingHost routing) {
            this.routing = routing;
            identity("You are the company's automated assistant, and say so when asked.");
            language("Answer in the language that the contact writes in.");
            services("Describe only the services that this prompt or a tool result names.");
            triage("Work out what the contact wants before you answer. If that is unclear, ask one question.");
            leadCapture(
                    "When the contact shows interest, ask for what a colleague needs to follow up, one thing at a time.");
            tone("Be warm, plain and brief, as suits a chat.");
        }

        /** Sets who the agent is, and whom it speaks for. */
        public Builder identity(String text) {
            return text(Section.IDENTITY, text);
        }

        /** Sets which language it answers in. */
        public Builder language(String text) {
            return text(Section.LANGUAGE, text);
        }

        /** Sets what the company offers. */
        public Builder services(String text) {
            return text(Section.SERVICES, text);
        }

        /** Sets how it works out what a contact wants. */
        public Builder triage(String text) {
            return text(Section.TRIAGE, text);
        }

        /** Sets how it asks for a contact's details. */
        public Builder leadCapture(String text) {
            return text(Section.LEAD_CAPTURE, text);
        }

        /** Sets the host's own boundaries, which follow those of {@link Rail#BOUNDARIES} and cannot replace them. */
        public Builder boundaries(String text) {
            return text(Section.BOUNDARIES, text);
        }

        /** Sets how it sounds. */
        public Builder tone(String text) {
            return text(Section.TONE, text);
        }

        /** Sets how the model recognises a case that is left to it. Each such case needs this. */
        public Builder detection(String caseKey, String text) {
            requireBuiltIn("detection", caseKey, true);
            detections.put(caseKey, notBlank("detection", text));
            return this;
        }

        /** Sets the agent that answers in a built-in case, unless the document names another. */
        public Builder agentOf(String caseKey, String agent) {
            requireBuiltIn("agentOf", caseKey, false);
            agents.put(caseKey, Slugs.checked("agentOf", agent));
            return this;
        }

        /** Sets what the host knows about contacts. By default nobody is staff, no slot is known, and the office is open. */
        public Builder directory(ContactDirectory directory) {
            this.directory = directory;
            return this;
        }

        /**
         * Sets the host's own router. For each turn the function is given the router of the operators' rules, and gives
         * the one whose {@link Router#explain} is asked, which may wrap it. If that names a case or branch that cannot
         * take messages, the rules decide, and the turn's reason says so. If it throws, the turn fails.
         */
        public Builder router(UnaryOperator<Router> aroundRules) {
            this.router = requireNonNull(aroundRules, "router");
            return this;
        }

        /** Sets what carries out the comment lane's verdicts. Without one, a comment's run fails. */
        public Builder moderationHandler(ModerationHandler handler) {
            this.moderationHandler = handler;
            return this;
        }

        /** Sets the two texts of {@link Rail#FAIL_SAFE}; by default, short apologies in English. */
        public Builder failSafe(String failureText, String limitText) {
            this.failureText = notBlank("failureText", failureText);
            this.limitText = notBlank("limitText", limitText);
            return this;
        }

        /**
         * Sets how much of a contact's history the model is shown; 20 turns and 24,000 chars by default.
         *
         * <p>A turn's tool calls and results stay or go together, and are shown only to the version of the agent that
         * made them.
         */
        public Builder history(int turns, int chars) {
            if (turns < 1 || chars < 1) {
                throw new InvalidInputException("history", "must be at least 1 turn and 1 character");
            }
            this.historyTurns = turns;
            this.historyChars = chars;
            return this;
        }

        /** Sets how long a turn may take before the contact gets the limit's text; two minutes by default. */
        public Builder replyTimeout(Duration timeout) {
            this.replyTimeout = Durations.positive("replyTimeout", timeout);
            return this;
        }

        /** The declaration, or {@link InvalidInputException} if a case that the model detects has no text. */
        public ConversationHost build() {
            for (RoutingCase each : routing.builtIns()) {
                if (!each.routable() && !detections.containsKey(each.key())) {
                    throw new InvalidInputException("detection", "is required for " + Spelling.quote(each.key()));
                }
            }
            return new Declaration(
                    routing,
                    Map.copyOf(texts),
                    Map.copyOf(detections),
                    Map.copyOf(agents),
                    directory,
                    router,
                    Optional.ofNullable(moderationHandler),
                    failureText,
                    limitText,
                    historyTurns,
                    historyChars,
                    replyTimeout);
        }

        private Builder text(Section section, String text) {
            texts.put(section, notBlank(Text.name(section), text));
            return this;
        }

        private void requireBuiltIn(String setting, String caseKey, boolean detected) {
            if (routing.builtIns().stream()
                    .noneMatch(each -> each.key().equals(caseKey) && each.routable() != detected)) {
                throw new InvalidInputException(
                        setting,
                        Spelling.quote(caseKey) + " is not a built-in case that "
                                + (detected ? "the model detects" : "messages are routed to"));
            }
        }

        private static String notBlank(String setting, String text) {
            if (text.isBlank()) {
                throw new InvalidInputException(setting, "must not be blank");
            }
            return Text.clean(text.strip());
        }
    }
}
