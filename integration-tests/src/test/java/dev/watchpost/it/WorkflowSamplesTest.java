package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.say;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.alert.Notification;
import dev.watchpost.run.Delivery;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.run.RunStatus;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testsupport.SharedData;
import dev.watchpost.tools.MemoryTools;
import dev.watchpost.web.WebhookSources;
import dev.watchpost.webhook.WebhookRequest;
import dev.watchpost.workflow.WorkflowFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;

/** The files in samples/workflows, on GitHub's and Sentry's sample payloads. The model is scripted. */
@NotAboutStorage
class WorkflowSamplesTest extends WithCrews {
    private static final String SECRET = "made-up-secret";
    private static final String MERGED = "pull_request.closed.merged.json";

    /** The first draft is too loud, and the auditor sends it back. */
    private final ScriptedModel model = ScriptedModel.reacting(turn -> {
        if (turn.system().contains("You are Error Triager")) {
            return say("```json\n{\"severity\": \"soon\", \"text\": \"IPE-1 needs a look.\"}\n```");
        }
        if (turn.system().contains("You are Voice Auditor")) {
            return say(
                    turn.input().contains("Amazing!")
                            ? "{\"verdict\": \"revise\", \"reasons\": [\"Drop the boast.\"]}"
                            : "{\"verdict\": \"pass\"}");
        }
        return say(turn.input().contains("Drop the boast.") ? "The README is clearer." : "Amazing!");
    });

    private void samples(RuntimeBuilder builder) {
        Path samples = SharedData.projectRoot().resolve("samples/workflows");
        builder.model(model)
                .tools(MemoryTools.create())
                .agents(AgentFiles.load(samples))
                .workflows(WorkflowFiles.load(samples));
    }

    @Test
    void theReleaseNoteRunsTenTimesInARowWithNothingButItsApproval() throws Exception {
        test.start(this::samples);

        for (int i = 1; i <= 10; i++) {
            fromGitHub(MERGED, "delivery-" + i);
            test.clock().runDue();
            assertThat(postedTo("#releases")).hasSize(i - 1);
            assertThat(pending().effect())
                    .isEqualTo(
                            "If approved, the release note is sent to #releases, and workflow release-note finishes.");
            approve();
        }

        assertThat(postedTo("#releases")).hasSize(10).containsOnly("The README is clearer.");
        assertThat(releaseNotes()).hasSize(10).allSatisfy(run -> {
            assertThat(run.status()).isEqualTo(RunStatus.SUCCEEDED);
            assertThat(run.delivery()).isEqualTo(Delivery.DELIVERED);
            assertThat(timeline(run))
                    .containsExactly(
                            "draft succeeded",
                            "audit sent_back",
                            "draft succeeded",
                            "audit succeeded",
                            "publish succeeded");
        });
        assertThat(model.calls()).isEqualTo(40);
        assertThat(model.lastTurn().input())
                .contains("\"title\":\"test\"", "Creating draft pr", "\"html_url\":\"https://github.com/");
    }

    @Test
    void aPullRequestClosedUnmergedStartsNothing() throws Exception {
        test.start(this::samples);

        fromGitHub("pull_request.closed.unmerged.json", "delivery-1");
        test.clock().runDue();

        assertThat(test.runtime().events(Query.all()).items()).hasSize(1);
        assertThat(test.runs()).isEmpty();
    }

    @Test
    void restartingAtEveryStepBoundaryAndWhileBlockedDoesEachStepOnceAndPostsOnce() throws Exception {
        List<List<String>> stepsByNode = new ArrayList<>();
        test.start(builder -> {
            List<String> steps = new ArrayList<>();
            stepsByNode.add(steps);
            samples(builder.listener(new RunListener() {
                @Override
                public void runFinished(Run run) {
                    if (run.parent().isPresent()) {
                        steps.add(run.agent());
                        test.restart();
                    }
                }
            }));
        });
        fromGitHub(MERGED, "delivery-1");
        test.restart();
        test.clock().advance(Duration.ofHours(1));
        test.restart();
        approvals().approve(pending().id(), "ana");
        test.restart();
        test.clock().advance(Duration.ofDays(4));

        assertThat(stepsByNode)
                .as("no node did two steps")
                .allSatisfy(steps -> assertThat(steps).hasSizeLessThan(2));
        assertThat(stepsByNode.stream().flatMap(List::stream))
                .containsExactly("release-note-writer", "voice-auditor", "release-note-writer", "voice-auditor");
        assertThat(model.calls()).isEqualTo(4);
        assertThat(test.notifier().attempts())
                .extracting(Notification::channel)
                .containsExactly("#release-review", "#releases");
        assertThat(releaseNotes()).extracting(Run::status).containsExactly(RunStatus.SUCCEEDED);
    }

    @Test
    void onlyErrorsAndWorseAreTriaged() throws Exception {
        test.start(this::samples);
        String issue = Files.readString(SharedData.path("webhooks/sentry/issue.created.json"));

        for (String level : List.of("error", "warning", "fatal", "info")) {
            byte[] body = issue.replace("\"level\": \"error\"", "\"level\": \"" + level + "\"")
                    .getBytes(UTF_8);
            Map<String, String> headers = Map.of(
                    "Sentry-Hook-Resource", "issue",
                    "Sentry-Hook-Timestamp", Long.toString(START.getEpochSecond()),
                    "Sentry-Hook-Signature", sign(body));
            test.runtime().receive("sentry", WebhookSources.sentry(SECRET), WebhookRequest.of(headers, body));
            test.clock().runDue();
        }

        assertThat(test.runtime().events(Query.all()).items()).hasSize(4);
        assertThat(postedTo("#eng-triage")).containsExactly("IPE-1 needs a look.", "IPE-1 needs a look.");
        assertThat(test.runtime()
                        .artifacts()
                        .list(Query.all().agent("error-triager"))
                        .items())
                .extracting(artifact -> artifact.payload().path("severity").asText())
                .containsExactly("soon", "soon");
    }

    private List<Run> releaseNotes() {
        return test.runtime().runs().list(Query.all().agent("release-note")).items();
    }

    private void fromGitHub(String file, String delivery) throws Exception {
        byte[] body = Files.readAllBytes(SharedData.path("webhooks/github/" + file));
        Map<String, String> headers = Map.of(
                "Content-Type",
                "application/json",
                "X-GitHub-Event",
                "pull_request",
                "X-GitHub-Delivery",
                delivery,
                "X-Hub-Signature-256",
                "sha256=" + sign(body));
        test.runtime().receive("github", WebhookSources.gitHub(SECRET), WebhookRequest.of(headers, body));
    }

    private static String sign(byte[] body) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(SECRET.getBytes(UTF_8), "HmacSHA256"));
        return HexFormat.of().formatHex(mac.doFinal(body));
    }
}
