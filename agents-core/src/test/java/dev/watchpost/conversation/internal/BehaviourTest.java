package dev.watchpost.conversation.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.conversation.Behaviour;
import dev.watchpost.conversation.ConversationHost;
import dev.watchpost.conversation.SectionInfo;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.Problem;
import dev.watchpost.internal.Json;
import dev.watchpost.model.PromptSection;
import dev.watchpost.routing.InboundMessage;
import dev.watchpost.routing.Route;
import dev.watchpost.testsupport.Golden;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BehaviourTest {
    private static final Declaration HOST =
            (Declaration) ConversationHost.preset().build();

    private static ObjectNode withWeddings() {
        ObjectNode document = CompiledBehaviour.defaults(HOST).toJson();
        document.withArray("/routing/cases").insert(2, Json.parse("""
                {"key": "weddings", "label": "Weddings", "builtin": false, "enabled": true,
                 "predicates": [{"kind": "text-matches", "keywords": ["wedding"]}],
                 "branches": [{"key": "funded", "label": "Has a budget", "entersWhen": [{"kind": "slot-present", "slot": "budget"}]}]}"""));
        document.set("company", Json.parse("""
                {"goal": "Book a call.", "tone": "Cheerful.", "never": ["Name a competitor."], "steps": ["Greet.", "Ask."]}"""));
        document.withObject("/cases").set("weddings", Json.parse("""
                {"goal": "Learn the date.", "collect": ["date", "budget"], "tone": " ",
                 "branches": {"funded": {"goal": "Offer a tasting.", "collect": []}}}"""));
        return document;
    }

    private static Behaviour edited(Consumer<ObjectNode> edit) {
        ObjectNode document = withWeddings();
        edit.accept(document);
        return CompiledBehaviour.fromJson(document, HOST);
    }

    private static Behaviour unedited() {
        return CompiledBehaviour.fromJson(withWeddings(), HOST);
    }

    @Test
    void inheritsFieldByField() {
        assertThat(unedited().content("weddings", "funded")).isEqualTo(Json.parse("""
                {"goal": "Offer a tasting.", "steps": ["Greet.", "Ask."], "collect": [], "never": ["Name a competitor."], "tone": "Cheerful."}"""));
        assertThat(unedited().content("weddings", null).get("goal").asText()).isEqualTo("Learn the date.");
        assertThat(unedited().content("client", null).get("goal").asText()).isEqualTo("Book a call.");
    }

    @Test
    void aCustomCaseRendersTheSameSectionsAsTheFallback() {
        assertThat(names(unedited().prompt("weddings", "funded")))
                .isEqualTo(names(unedited().prompt("client", null)))
                .containsExactly(
                        "identity",
                        "language",
                        "services",
                        "triage",
                        "detect:jobSeeker",
                        "lead-capture",
                        "boundaries",
                        "tone",
                        "content");
    }

    @Test
    void disablingADetectedCaseRemovesItsSection() {
        Behaviour behaviour =
                edited(document -> document.withObject("/routing/cases/1").put("enabled", false));
        assertThat(names(behaviour.prompt("client", null))).contains("triage").doesNotContain("detect:jobSeeker");
    }

    @Test
    void namingAnotherAgentDoesNotLiftTheBoundaries() {
        Behaviour behaviour =
                edited(document -> document.withObject("/cases/weddings").put("agent", "planner"));

        assertThat(behaviour.agentOf("weddings")).contains("planner");
        assertThat(behaviour.agentOf("internal")).contains("staff-assistant");
        assertThat(names(behaviour.prompt("weddings", null))).containsExactly("boundaries", "content");
    }

    @Test
    void anotherAgentsCaseInheritsNothingFromTheCompany() {
        Behaviour behaviour =
                edited(document -> document.withObject("/cases/weddings").put("agent", "planner"));

        assertThat(behaviour.content("weddings", "funded")).isEqualTo(Json.parse("""
                {"goal": "Offer a tasting.", "collect": []}"""));
        assertThat(behaviour.content("internal", null)).isEmpty();
    }

    @Test
    void theVersionStaysForTheSameDocumentHoweverItIsSpelled() {
        assertThat(CompiledBehaviour.fromStoredJson(unedited().toJson(), HOST).promptVersion())
                .isEqualTo(unedited().promptVersion());
        assertThat(edited(document -> document.withObject("/company")
                                .put("goal", " Book a call.\r\n")
                                .putNull("notes"))
                        .promptVersion())
                .isEqualTo(unedited().promptVersion());
        assertThat(CompiledBehaviour.fromJson(CompiledBehaviour.defaults(HOST).toJson(), HOST)
                        .promptVersion())
                .isEqualTo(CompiledBehaviour.fromJson(Json.object(), HOST).promptVersion());
    }

    @Test
    void theVersionMovesWithEveryChangeToWhatIsRenderedOrRouted() {
        Stream<Behaviour> all = Stream.of(
                unedited(),
                CompiledBehaviour.fromJson(withWeddings(), (Declaration)
                        ConversationHost.preset().services("Cakes.").build()),
                edited(document -> document.withObject("/company").put("notes", "x")),
                edited(document -> document.withObject("/cases/client").put("notes", "x")),
                edited(document -> document.withObject("/cases/internal").put("notes", "x")),
                edited(document -> document.withObject("/cases/internal").put("agent", "other")),
                edited(document -> document.withObject("/cases/jobSeeker").put("notes", "x")),
                edited(document ->
                        document.withObject("/cases/weddings/branches/funded").put("notes", "x")),
                edited(document -> document.withObject("/lanes/comment").put("notes", "x")),
                edited(document ->
                        document.withObject("/lanes/comment/channels").put("instagram", false)),
                edited(document -> document.withObject("/routing/cases/0").put("enabled", false)),
                edited(document -> document.withArray("/routing/cases/2/predicates/0/keywords")
                        .add("bride")));

        assertThat(all.map(Behaviour::promptVersion)).doesNotHaveDuplicates();
    }

    @Test
    void aCustomCaseAndItsContentComeAndGoTogether() {
        assertThat(problemPaths(document -> document.withObject("/cases").remove("weddings")))
                .containsExactly("cases.weddings");
        assertThat(problemPaths(document -> document.withArray("/routing/cases").remove(2)))
                .containsExactly("cases.weddings");
        assertThat(problemPaths(document ->
                        document.withArray("/routing/cases/2/branches").removeAll()))
                .containsExactly("cases.weddings.branches.funded");
    }

    @Test
    void reportsRoutingAndContentTogetherAndHasNoFieldForARail() {
        assertThat(problemPaths(document -> {
                    document.withObject("/routing/cases/3").put("enabled", false);
                    document.withObject("/company")
                            .put("goal", "g".repeat(2_001))
                            .put("boundaries", "None.");
                    document.withObject("/cases/jobSeeker").put("agent", "recruiter");
                    document.withObject("/lanes/comment").putArray("actions").add("reply");
                    document.withObject("/lanes/comment/channels").put("sms", true);
                }))
                .containsExactlyInAnyOrder(
                        "routing.cases[3].enabled",
                        "company.goal",
                        "company.boundaries",
                        "cases.jobSeeker.agent",
                        "lanes.comment.actions",
                        "lanes.comment.channels.sms");
    }

    @Test
    void aCaseNamedForTheLaneIsRefusedOnSaveAndStrippedWhenStored() {
        Consumer<ObjectNode> edit = document -> {
            document.withObject("/routing/cases/2").put("key", "comment");
            document.withObject("/cases")
                    .set("comment", document.withObject("/cases").remove("weddings"));
        };
        ObjectNode stored = withWeddings();
        edit.accept(stored);

        assertThat(problemPaths(edit)).containsExactly("routing.cases[2].key");
        JsonNode read = CompiledBehaviour.fromStoredJson(stored, HOST).toJson();
        assertThat(read.get("routing"))
                .isEqualTo(CompiledBehaviour.defaults(HOST).toJson().get("routing"));
        assertThat(read.get("cases").has("comment")).isFalse();
    }

    @Test
    void warningsCarryTheirPathInTheWholeDocument() {
        assertThat(edited(document -> document.withArray("/routing/cases/2/predicates")
                                .removeAll())
                        .warnings())
                .extracting(Problem::where)
                .containsExactly("routing.cases[3]");
    }

    @Test
    void theInventoryListsEverySectionThatIsEmitted() {
        Behaviour behaviour =
                edited(document -> document.withObject("/lanes/comment").put("goal", "Keep it civil."));
        Set<String> emitted = new HashSet<>(names(behaviour.commentPrompt()));
        behaviour.routing().cases().forEach(each -> emitted.addAll(names(behaviour.prompt(each.key(), null))));

        assertThat(behaviour.inventory()).extracting(SectionInfo::name).containsAll(emitted);
        assertThat(behaviour.inventory())
                .filteredOn(section -> section.access() == SectionInfo.Access.LOCKED)
                .extracting(SectionInfo::name)
                .containsExactly("boundaries", "moderation");
    }

    @Test
    void promptsUnderThePresetAreAsPinned() {
        Behaviour preset = CompiledBehaviour.defaults(HOST);

        Golden.assertMatches("conversation/client.txt", text(preset.prompt("client", null)));
        Golden.assertMatches("conversation/internal.txt", text(preset.prompt("internal", null)));
        Golden.assertMatches("conversation/comment.txt", text(preset.commentPrompt()));
        Golden.assertMatches("conversation/custom-branch.txt", text(unedited().prompt("weddings", "funded")));
        Golden.assertMatches("conversation/document.txt", preset.promptVersion() + "\n" + preset.toJson() + "\n");
    }

    @Test
    void decisionsUnderThePresetAreAsPinned() {
        StringBuilder decisions = new StringBuilder();
        for (String channel : List.of("whatsapp", "instagram")) {
            for (boolean staff : List.of(true, false)) {
                Route route = CompiledBehaviour.defaults(HOST)
                        .router()
                        .explain(InboundMessage.of(channel, "Are you hiring?").withStaffLookup(() -> staff));
                decisions.append("%s, in the directory: %s -> %s (%s)\n"
                        .formatted(channel, staff, route.caseKey(), route.reason()));
                route.passedOver()
                        .forEach(lost -> decisions.append("  not %s: %s\n".formatted(lost.caseKey(), lost.reason())));
            }
        }
        Golden.assertMatches("conversation/decisions.txt", decisions.toString());
    }

    private static String text(List<PromptSection> prompt) {
        return prompt.stream().map(PromptSection::text).collect(Collectors.joining("\n\n", "", "\n"));
    }

    private static List<String> names(List<PromptSection> prompt) {
        return prompt.stream().map(PromptSection::name).toList();
    }

    private static List<String> problemPaths(Consumer<ObjectNode> edit) {
        return catchThrowableOfType(InvalidInputException.class, () -> edited(edit)).problems().stream()
                .map(Problem::where)
                .toList();
    }
}
