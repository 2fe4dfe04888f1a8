package dev.watchpost.conversation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.error.Problem;
import dev.watchpost.model.PromptSection;
import dev.watchpost.routing.Router;
import dev.watchpost.routing.RoutingConfig;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How one agent treats its contacts: a valid document of routing and content, with its router compiled. Immutable. To
 * edit one, change its {@linkplain #toJson() JSON} and give that to {@link Behaviours#save}. Hosts read these; they do
 * not implement them.
 */
public interface Behaviour {
    /** The cases, and through them the host's channels and lanes. */
    RoutingConfig routing();

    /** The compiled rules. */
    Router router();

    /** The cases and branches that no message can reach, each at its path in this document. */
    List<Problem> warnings();

    /** A hash of the routing and of every prompt that can be rendered, apart from the facts of a turn. */
    String promptVersion();

    /** The other agent that answers in this case, if the document or the host names one. */
    Optional<String> agentOf(String caseKey);

    /**
     * The content in force for a case or one of its branches, with what it inherits. A case that has
     * {@linkplain #agentOf another agent} inherits nothing from the company.
     */
    ObjectNode content(String caseKey, @Nullable String branchKey);

    /**
     * The prompt for a case or one of its branches. A turn adds its facts, and the runtime the agent's own sections.
     *
     * @throws NotFoundException if there is no such case
     */
    List<PromptSection> prompt(String caseKey, @Nullable String branchKey);

    /** Whether the comment lane is switched on for this channel. */
    boolean moderatesCommentsOn(String channel);

    /** The comment lane's prompt; empty if the host has no such lane. */
    List<PromptSection> commentPrompt();

    /** Every section that a prompt of this host can have, and who can change it. */
    List<SectionInfo> inventory();

    /** The whole document, as a new tree, with an entry for every case. */
    ObjectNode toJson();
}
