package dev.watchpost.it.guards;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What Watchpost parses itself, and what must hold of any input to it. The property test and the fuzzers share these. */
enum Parser {
    AGENT_FILE(FileInputs::agent),
    WORKFLOW_FILE(FileInputs::workflow),
    SKILL_FILE(FileInputs::skill),
    CONDITION(FileInputs::condition),
    EVAL_CASE(FileInputs::evalCase),
    TICKET_LOG(FileInputs::ticketLog),
    ROUTING(TextInputs::routing),
    KEYWORD(TextInputs::keyword),
    TICKET_TEXT(TextInputs::ticketText),
    MARKDOWN(TextInputs::markdown),
    ANSWER(ModelInputs::answer),
    TOOL_ARGUMENTS(ModelInputs::toolArguments),
    SQL(ModelInputs::sql),
    MEMORY_PATH(ModelInputs::memoryPath),
    MODEL_REPLY(ServiceAnswers::modelReply),
    NOTIFIER_ANSWER(ServiceAnswers::notifierAnswer),
    WEBHOOK(RequestInputs::webhook),
    SLACK_ENVELOPE(RequestInputs::slackEnvelope),
    CONSOLE_REQUEST(RequestInputs::consoleRequest),
    SESSION_COOKIE(RequestInputs::sessionCookie);

    @SuppressWarnings("ImmutableEnumChecker") // Each is a static method.
    private final Predicate<String> property;

    Parser(Predicate<String> property) {
        this.property = property;
    }

    /** Whether the input was taken. Anything thrown is a fault. */
    boolean accepts(String input) {
        return property.test(input);
    }

    /** Sound inputs to start from; a file of them has a line of {@code ====} between each two. */
    List<String> examples() {
        Path file = Path.of(
                System.getProperty("project.root"), "integration-tests/src/test/resources/examples", name() + ".txt");
        try {
            return Stream.of(Files.readString(file).split("\n====\n", -1))
                    .map(String::strip)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
