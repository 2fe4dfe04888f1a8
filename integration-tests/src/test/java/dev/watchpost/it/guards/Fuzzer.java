package dev.watchpost.it.guards;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.code_intelligence.jazzer.api.BugDetectors;
import com.code_intelligence.jazzer.api.SilentCloseable;
import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.stream.Stream;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Jazzer's targets, a class each since a JVM can fuzz only one. An ordinary build leaves them out: Jazzer's agent would
 * instrument every other test in the JVM. docs/reference/security.md has the command.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class Fuzzer {
    private final Parser parser;

    Fuzzer(Parser parser) {
        this.parser = parser;
    }

    Stream<byte[]> examples() {
        return parser.examples().stream().map(example -> example.getBytes(UTF_8));
    }

    @MethodSource("examples")
    @FuzzTest(maxDuration = "20s")
    void fuzz(byte[] input) {
        // Jazzer reports any connection as a fault. Two targets call a canned server on loopback.
        SilentCloseable loopback = BugDetectors.allowNetworkConnections((host, port) -> host.equals("127.0.0.1"));
        try (loopback) {
            parser.accepts(new String(input, UTF_8));
        }
    }

    static final class AgentFiles extends Fuzzer {
        AgentFiles() {
            super(Parser.AGENT_FILE);
        }
    }

    static final class WorkflowFiles extends Fuzzer {
        WorkflowFiles() {
            super(Parser.WORKFLOW_FILE);
        }
    }

    static final class SkillFiles extends Fuzzer {
        SkillFiles() {
            super(Parser.SKILL_FILE);
        }
    }

    static final class Conditions extends Fuzzer {
        Conditions() {
            super(Parser.CONDITION);
        }
    }

    static final class EvalCases extends Fuzzer {
        EvalCases() {
            super(Parser.EVAL_CASE);
        }
    }

    static final class TicketLogs extends Fuzzer {
        TicketLogs() {
            super(Parser.TICKET_LOG);
        }
    }

    static final class Routing extends Fuzzer {
        Routing() {
            super(Parser.ROUTING);
        }
    }

    static final class Keywords extends Fuzzer {
        Keywords() {
            super(Parser.KEYWORD);
        }
    }

    static final class TicketTexts extends Fuzzer {
        TicketTexts() {
            super(Parser.TICKET_TEXT);
        }
    }

    static final class Markdown extends Fuzzer {
        Markdown() {
            super(Parser.MARKDOWN);
        }
    }

    static final class Answers extends Fuzzer {
        Answers() {
            super(Parser.ANSWER);
        }
    }

    static final class Arguments extends Fuzzer {
        Arguments() {
            super(Parser.TOOL_ARGUMENTS);
        }
    }

    static final class Sql extends Fuzzer {
        Sql() {
            super(Parser.SQL);
        }
    }

    static final class MemoryPaths extends Fuzzer {
        MemoryPaths() {
            super(Parser.MEMORY_PATH);
        }
    }

    static final class ModelReplies extends Fuzzer {
        ModelReplies() {
            super(Parser.MODEL_REPLY);
        }
    }

    static final class NotifierAnswers extends Fuzzer {
        NotifierAnswers() {
            super(Parser.NOTIFIER_ANSWER);
        }
    }

    static final class Webhooks extends Fuzzer {
        Webhooks() {
            super(Parser.WEBHOOK);
        }
    }

    static final class SlackEnvelopes extends Fuzzer {
        SlackEnvelopes() {
            super(Parser.SLACK_ENVELOPE);
        }
    }

    static final class ConsoleRequests extends Fuzzer {
        ConsoleRequests() {
            super(Parser.CONSOLE_REQUEST);
        }
    }

    static final class SessionCookies extends Fuzzer {
        SessionCookies() {
            super(Parser.SESSION_COOKIE);
        }
    }
}
