package dev.watchpost.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.trigger.Trigger;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkflowFilesTest {
    private static final String FILE = """
            name: Notes
            triggers:
              - event: merged
            steps:
              - name: draft
                agent: writer
                retry: 2
              - name: audit
                agent: critic
                reviewer: true
                on_failure: draft
              - name: post
                output_kind: draft
                destination: "#out"
            """;

    @Test
    void aFileTheBuilderAndJsonSayTheSame() {
        WorkflowDefinition built = WorkflowDefinition.builder("notes")
                .name("Notes")
                .triggers(Trigger.event("merged"))
                .steps(
                        WorkflowStep.builder("draft").agent("writer").retry(2, Duration.ofSeconds(30)),
                        WorkflowStep.builder("audit")
                                .agent("critic")
                                .reviewer(true)
                                .onFailure("draft"),
                        WorkflowStep.builder("post").outputKind("draft").destination("#out"))
                .build();

        assertThat(WorkflowFiles.parse("notes.yaml", FILE)).isEqualTo(built);
        assertThat(WorkflowDefinition.fromJson(built.toJson())).isEqualTo(built);
        assertThat(WorkflowFiles.parse(
                        "notes.YML",
                        "\uFEFF"
                                + FILE.replace("\n", "\r\n")
                                        .replace("on_failure: draft", "On-Failure: DRAFT")
                                        .replace("kind: draft", "kind: Draft")))
                .isEqualTo(built);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            []                                                                | from 1 to 50 steps
            [{name: a, agent: x, on_success: end}, {name: b, agent: x}]       | no step leads to 'b'
            [{name: a, agent: x}, {name: b, agent: x, on_success: a}]         | no way leads to 'end'
            [{name: a, agent: x, on_failure: a, max_rounds: 0}]               | every loop needs a cap
            [{name: a, agent: x, on_failure: a, max_rounds: unlimited}]       | must be a whole number
            [{name: draft, agent: x, on_failure: darft}]                      | did you mean 'draft'?
            [{name: a, agent: x}, {name: a, agent: x}]                        | 'a' is taken
            [{name: end, agent: x}]                                           | 'end' is taken
            [{name: a}]                                                       | agent: is required
            [{name: a, agent: x}, {name: b, approval: true}]                  | no step before it makes 'b'
            [{name: a, agent: x, reviewer: true, destination: c}]             | makes a verdict
            [{name: a, agent: x, output_schema: {type: objekt}}]              | not a valid JSON Schema
            [{name: a, agent: x, output_schema: {pattern: '('}}]              | not a valid JSON Schema
            [{name: a, agent: x, output_schema: {$ref: other.json}}]          | nothing outside itself
            [{name: a, agent: x, output_schema: {$ref: '#'}}]                 | not a valid JSON Schema
            [{name: a, agent: x, aproval: true}]                              | did you mean 'approval'?
            """)
    void aMistakeIsRefusedWithItsLine(String steps, String message) {
        assertThatThrownBy(() -> WorkflowFiles.parse("notes.yaml", "name: Notes\nsteps: " + steps))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("notes.yaml:2", message);
    }

    @Test
    void aChannelThatYamlTakesForACommentIsNotLostSilently() {
        assertThatThrownBy(() -> WorkflowFiles.parse("notes.yaml", FILE.replace("\"#out\"", "#out")))
                .hasMessageContaining("put the value in quotes");
    }
}
