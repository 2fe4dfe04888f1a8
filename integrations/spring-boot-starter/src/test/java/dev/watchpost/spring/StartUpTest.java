package dev.watchpost.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.alert.Notifier;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.llm.AnthropicModel;
import dev.watchpost.model.ChatModel;
import dev.watchpost.slack.SlackNotifier;
import dev.watchpost.store.Store;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.trigger.TriggerKind;
import dev.watchpost.trigger.TriggerResult;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.core.io.DefaultResourceLoader;

@Tag("slow")
class StartUpTest {
    @TempDir
    Path folder;

    private ApplicationContextRunner application;

    @BeforeEach
    void describeApplication() throws IOException {
        Files.writeString(folder.resolve("quiet.md"), "---\nname: Quiet\ntools: [memory, business_days]\n---\nWait.");
        application = new ApplicationContextRunner()
                .withConfiguration(AutoConfigurations.of(WatchpostAutoConfiguration.class))
                .withPropertyValues(
                        "watchpost.agents=" + folder.toUri(),
                        "watchpost.store.file=" + folder.resolve("state.db"),
                        "watchpost.slack.token=made-up",
                        "watchpost.slack.base-url=http://127.0.0.1:1",
                        "watchpost.model.name=made-up",
                        "watchpost.model.base-url=http://127.0.0.1:1",
                        "watchpost.model.api-key=made-up");
    }

    @Test
    void propertiesAloneMakeARunningRuntime() {
        application.run(context -> {
            assertThat(context).hasSingleBean(SlackNotifier.class).hasSingleBean(AnthropicModel.class);
            assertThat(context.getBean(AgentRuntime.class).health().storeUp()).isTrue();
        });
    }

    @Test
    void itBacksOffWhereTheApplicationHasItsOwn() {
        application
                .withBean(RecordingNotifier.class)
                .withBean(ScriptedModel.class, ScriptedModel::of)
                .withBean(JdbcStore.class, JdbcStore::temporary)
                .run(context -> assertThat(context)
                        .hasSingleBean(Notifier.class)
                        .hasSingleBean(ChatModel.class)
                        .hasSingleBean(Store.class));

        assertThat(folder.resolve("state.db")).doesNotExist();
        application
                .withPropertyValues("watchpost.enabled=false")
                .run(context -> assertThat(context).doesNotHaveBean(AgentRuntime.class));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            watchpost.agents=classpath:agnets/    | watchpost.agents: there is no folder classpath:agnets/
            watchpost.agents=classpath:agents/    | urgent, watch query 'urgent': the runtime has no data
            watchpost.slack.token=${SLACK_TOKNE}  | watchpost.slack.token: is a placeholder that nothing resolves
            watchpost.data.allow=tickets          | watchpost.data.url: is needed, since the application has no
            watchpost.model.input-price=3         | a price needs name, input-price and output-price
            watchpost.workers=-1                  | workers: must be at least 0
            """)
    void aMistakeStopsTheStartAndIsPutIntoWords(String property, String words) {
        application
                .withPropertyValues(property)
                .run(context -> assertThat(new WatchpostFailureAnalyzer()
                                .analyze(context.getStartupFailure())
                                .getDescription())
                        .contains(words));
    }

    @Test
    void filesAreDeployedOnceTheApplicationIsReadyUnlessTheStoreHasNone() throws IOException {
        application.run(context ->
                assertThat(slugs(context.getBean(AgentRuntime.class))).containsExactly("quiet"));
        Files.move(folder.resolve("quiet.md"), folder.resolve("newer.md"));

        application.run(context -> {
            AgentRuntime runtime = context.getBean(AgentRuntime.class);
            assertThat(slugs(runtime)).containsExactly("quiet");

            context.publishEvent(
                    new ApplicationReadyEvent(new SpringApplication(), new String[0], context, Duration.ZERO));

            assertThat(slugs(runtime)).containsExactlyInAnyOrder("newer", "quiet");
            assertThat(runtime.agents().get("quiet").definition().status()).isEqualTo(AgentStatus.PAUSED);
        });
    }

    @Test
    void furtherDataAndKindsOfTriggerAreFoundByName() throws IOException {
        Files.writeString(folder.resolve("quiet.md"), """
                ---
                name: Quiet
                tools: [billing_query_data, billing_find_similar]
                triggers: [{kind: orderQueue}, {kind: billing.poll, with: {view: invoices}}]
                ---
                Wait.""");

        application
                .withBean("orderQueue", TriggerKind.class, () -> request -> TriggerResult.nothing())
                .withPropertyValues(
                        "watchpost.workers=0",
                        "watchpost.sources.billing.url=jdbc:sqlite::memory:",
                        "watchpost.sources.billing.allow=invoices")
                .run(context ->
                        assertThat(slugs(context.getBean(AgentRuntime.class))).containsExactly("quiet"));
    }

    private static List<String> slugs(AgentRuntime runtime) {
        return runtime.agents().list().stream()
                .map(agent -> agent.definition().slug())
                .toList();
    }

    @Test
    void aMistypedPropertyStopsTheStart() {
        application
                .withPropertyValues("watchpost.operator-chanel=#ops")
                .run(context ->
                        assertThat(context).getFailure().rootCause().hasMessageContaining("watchpost.operator-chanel"));
    }

    @Test
    void agentsAreReadFromInsideAJar() throws IOException {
        Path jar = folder.resolve("application with spaces.jar");
        try (FileSystem zip = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
            Files.copy(
                    folder.resolve("quiet.md"),
                    Files.createDirectory(zip.getPath("agents")).resolve("quiet.md"));
        }
        List<AgentDefinition> agents = new ArrayList<>();

        try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
            Folders folders = new Folders(new DefaultResourceLoader(loader));
            folders.read("agents", null, found -> agents.addAll(AgentFiles.load(found)));
            folders.read("agents", "classpath:agents", found -> agents.addAll(AgentFiles.load(found)));
        }

        assertThat(agents).extracting(AgentDefinition::slug).containsExactly("quiet", "quiet");
    }
}
