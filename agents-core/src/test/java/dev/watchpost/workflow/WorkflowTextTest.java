package dev.watchpost.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.internal.document.YamlWriter;
import dev.watchpost.trigger.Trigger;
import java.time.ZoneOffset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkflowTextTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "no",
                "1.10",
                "a: b #c",
                "*star",
                "two\nlines\n  -- indented",
                "“curly” 返金 🙂",
                "tab\tand \\_ slash",
                "“All in curly quotes”",
                "no\u00A0break",
                "a\u00A0bell\u0007, an escape\u001B",
                "next\u0085line\u2028two\\b\nthree",
                "null",
                "> 5",
                "it's \"so\""
            })
    void aWorkflowsTextReadsBackAsTheSameWorkflow(String awkward) {
        WorkflowDefinition written = WorkflowDefinition.builder("notes")
                .description(awkward)
                .channel("#review")
                .triggers(Trigger.cron("*/15 * * * *", ZoneOffset.UTC))
                .steps(WorkflowStep.builder("draft").agent("auditor").task(awkward))
                .build();

        assertThat(WorkflowFiles.parse("notes.yaml", YamlWriter.write(written.toJson())))
                .isEqualTo(written);
    }
}
