package dev.watchpost.demo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.backtest.eval.EvalReport;
import dev.watchpost.backtest.eval.EvalSet;
import dev.watchpost.demo.log.Mapping;
import dev.watchpost.demo.log.TicketLog;
import dev.watchpost.error.WatchpostException;
import dev.watchpost.workflow.WorkflowDefinition;
import dev.watchpost.workflow.WorkflowFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The agents and the made-up help desk that are packed with the command. */
final class Bundled {
    private static final String FOLDER = "dev/watchpost/demo/";

    private Bundled() {}

    static List<AgentDefinition> agents() {
        return read("agents", AgentFiles::load);
    }

    static WorkflowDefinition releaseNoteWorkflow() {
        return read("workflows/release-note.yaml", WorkflowFiles::load).get(0);
    }

    static List<AgentDefinition> releaseNoteAgents() {
        return Stream.of("release-note-writer.md", "voice-auditor.md")
                .flatMap(file -> read("workflows/" + file, AgentFiles::load).stream())
                .toList();
    }

    static List<AgentDefinition> receptionAgents() {
        return read("conversation", AgentFiles::load);
    }

    static JsonNode receptionBehaviour() {
        return read("conversation/behaviour.json", file -> {
            try {
                return new ObjectMapper().readTree(Files.readString(file));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    static Mapping mapping() {
        return read("made-up-bank.mapping.json", Mapping::read);
    }

    static TicketLog log(Mapping mapping) {
        return read("made-up-bank.csv", file -> TicketLog.read(file, mapping));
    }

    static EvalSet cases() {
        return read("made-up-cases.jsonl", EvalSet::load);
    }

    static List<String> regressions(EvalReport ofTheCases, double tolerance) {
        return read("made-up-cases.baseline.json", file -> ofTheCases.regressions(file, tolerance));
    }

    private static <T> T read(String name, Function<Path, T> reader) {
        try {
            Path home = Path.of(Bundled.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            if (Files.isDirectory(home)) {
                return reader.apply(home.resolve(FOLDER + name));
            }
            try (FileSystem jar = FileSystems.newFileSystem(home)) {
                return reader.apply(jar.getPath(FOLDER + name));
            }
        } catch (IOException | URISyntaxException e) {
            throw new WatchpostException("the bundled " + name + " cannot be read: " + e.getMessage(), e);
        }
    }
}
