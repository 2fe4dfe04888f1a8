package dev.watchpost.run.internal.approval;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.agent.internal.OutputSpec;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.JsonLimits;
import dev.watchpost.internal.Schemas;
import dev.watchpost.internal.Text;
import dev.watchpost.model.PromptSection;
import dev.watchpost.model.internal.ModelJson;
import dev.watchpost.run.Approval;
import dev.watchpost.run.Artifact;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.internal.queue.Ending;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.session.RunStopped;
import dev.watchpost.store.internal.Ids;
import dev.watchpost.store.internal.Tx;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What one run is to make, and how its final answer becomes that artifact. */
public record ExpectedArtifact(
        RunRow run, AgentDefinition agent, String kind, Optional<JsonNode> schema, Optional<String> destination) {
    /** Models often fence JSON although they were asked not to. */
    private static final Pattern FENCED =
            Pattern.compile("```(?:json)?\\h*\\R(.*)```", Pattern.DOTALL | Pattern.CASE_INSENSITIVE);

    /** A step decides what its agent makes and where that goes. Empty for a run that makes no artifact. */
    public static Optional<ExpectedArtifact> of(RunRow run, AgentDefinition agent) {
        if (run.parentId == null) {
            return agent.outputKind()
                    .map(kind -> new ExpectedArtifact(run, agent, kind, agent.outputSchema(), agent.destination()));
        }
        OutputSpec step = StepAssignment.output(run);
        return step.kind()
                .map(kind -> new ExpectedArtifact(
                        run, agent, kind, step.schema().or(agent::outputSchema), step.destination()));
    }

    /** A payload as a run's output. */
    public static String text(JsonNode payload) {
        return payload.isTextual() ? payload.asText() : Json.write(payload);
    }

    public PromptSection contract() {
        return new PromptSection(
                "output-contract",
                "## Your product\nYour final answer is kept as it is, as the `" + kind
                        + "`. Give that alone, with no account of your work."
                        + schema.map(tree -> "\nIt must be JSON that fits this schema: " + Json.write(tree))
                                .orElse(""),
                true);
    }

    /**
     * The ending of a run that has answered, with its artifact. A step's artifact stays pending, for its workflow to
     * settle.
     *
     * @throws RunStopped if the answer will not do
     */
    public Ending store(Ending answered, ApprovalDesk approvals, Instant now) {
        ArtifactRow artifact = new ArtifactRow(
                OwningRun.of(run),
                Ids.next(now),
                run.agent,
                kind,
                payload(Text.clean(answered.output()).strip()),
                schema,
                destination,
                agent.autonomy(),
                agent.status() == AgentStatus.SHADOW,
                Artifact.State.PENDING,
                now);
        Consumer<Tx> insert = tx -> tx.table(ArtifactTable.class).insert(artifact);
        if (run.parentId != null) {
            return answered.and(insert);
        }
        if (!artifact.needsReview()) {
            return answered.and(insert).and(tx -> approvals.publisher().accept(tx, artifact, artifact.payload()));
        }
        ApprovalRequest request = ApprovalRequest.about(
                Approval.Kind.ARTIFACT,
                artifact,
                agent.name() + ": approve the " + artifact.label(),
                "If approved, " + artifact.fate() + ".");
        return Ending.setAside(RunStatus.BLOCKED_FOR_REVIEW, request.title())
                .and(insert)
                .and(tx -> approvals.ask(tx, run, request, agent.approval(), agent.channel()));
    }

    private JsonNode payload(String answer) {
        if (answer.length() > JsonLimits.MAX_CHARS) {
            throw new RunStopped(RunReason.INVALID_OUTPUT, "the answer is larger than 1 MiB");
        }
        boolean handedOn =
                run.parentId != null && run.input.path(StepAssignment.KEY).has(StepAssignment.HANDED_ON);
        if (answer.isEmpty() && (destination.isPresent() || handedOn)) {
            throw new RunStopped(RunReason.INVALID_OUTPUT, "the answer is empty, so there is nothing to deliver");
        }
        Matcher fenced = FENCED.matcher(answer);
        JsonNode parsed = ModelJson.parse(fenced.matches() ? fenced.group(1) : answer);
        JsonNode payload = parsed.isContainerNode() && !answer.isEmpty() ? parsed : TextNode.valueOf(answer);
        String problems = schema.map(tree -> Schemas.problems(tree, payload)).orElse("");
        if (!problems.isEmpty()) {
            throw new RunStopped(RunReason.INVALID_OUTPUT, "the answer does not fit the schema: " + problems);
        }
        return payload;
    }
}
