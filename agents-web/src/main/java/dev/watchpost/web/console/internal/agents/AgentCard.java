package dev.watchpost.web.console.internal.agents;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.internal.Text;
import dev.watchpost.tool.Tool;
import java.text.BreakIterator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** What an agent's card says, worked out from its definition so that it cannot go stale. */
final class AgentCard {
    private static final int MAX_BIO = 280;

    enum Capability {
        READS_DATA,
        POSTS_MESSAGES,
        KEEPS_STATE,
        ACTS_OUTSIDE,
        ACTS_IRREVERSIBLY
    }

    private AgentCard() {}

    /** The description, or else the first two sentences of the instructions' first paragraph. */
    static String bio(AgentDefinition agent) {
        if (!agent.description().isBlank()) {
            return Text.cut(agent.description(), MAX_BIO);
        }
        String paragraph = Stream.of(
                        agent.instructions().replaceAll("(?m)^#.*$", "").strip().split("\\n\\s*\\n", 2))
                .findFirst()
                .orElse("")
                .replaceAll("\\s+", " ");
        BreakIterator sentences = BreakIterator.getSentenceInstance(Locale.ROOT);
        sentences.setText(paragraph);
        int end = sentences.next(2);
        return Text.cut(
                end == BreakIterator.DONE
                        ? paragraph
                        : paragraph.substring(0, end).strip(),
                MAX_BIO);
    }

    static Set<Capability> capabilities(AgentDefinition agent, List<Tool> tools) {
        Set<Capability> capabilities = EnumSet.noneOf(Capability.class);
        tools.forEach(tool -> capabilities.add(of(tool.effect())));
        if (!agent.watch().isEmpty()) {
            capabilities.add(Capability.READS_DATA);
        }
        if (!agent.usesModel()) {
            capabilities.add(Capability.POSTS_MESSAGES);
        }
        return capabilities;
    }

    private static Capability of(Tool.Effect effect) {
        return switch (effect) {
            case NONE -> Capability.READS_DATA;
            case INTERNAL -> Capability.KEEPS_STATE;
            case NOTIFIES -> Capability.POSTS_MESSAGES;
            case IDEMPOTENT -> Capability.ACTS_OUTSIDE;
            case IRREVERSIBLE -> Capability.ACTS_IRREVERSIBLY;
        };
    }
}
