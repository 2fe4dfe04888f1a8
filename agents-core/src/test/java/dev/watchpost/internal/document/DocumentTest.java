package dev.watchpost.internal.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentTest {
    private record Job(String name, Duration maxWait, int tries) {}

    private static Job job(Value root) {
        Fields fields = root.fields();
        return new Job(
                fields.get("name").required().text().orElse(""),
                fields.get("max_wait").duration().orElse(Duration.ZERO),
                fields.get("retry").fields().get("tries").integer().orElse(1));
    }

    private static Job read(String yaml) {
        return Document.yaml("job.yaml", yaml).read(DocumentTest::job);
    }

    private static JsonNode tree(String yaml) {
        return Document.yaml("job.yaml", yaml).read(Value::json);
    }

    @Test
    void reportsEveryProblemInTheOrderOfTheLines() {
        assertThatThrownBy(() -> read("""
                        retry:
                          trys: 2
                          tries: many
                        max_wait: 60
                        colour: red
                        """))
                .isInstanceOf(InvalidInputException.class)
                .hasMessage("""
                        job.yaml:1: name: is required
                        job.yaml:2: retry.trys: unknown key; did you mean 'tries'?
                        job.yaml:3: retry.tries: must be a whole number, not 'many'
                        job.yaml:4: max_wait: 60 has no unit; write 60s for seconds or 60m for minutes
                        job.yaml:5: colour: unknown key; use one of name, max_wait, retry""");
    }

    @Test
    void placesAProblemInJsonByItsPath() {
        Document document = Document.json(Json.parse("{\"name\": \"a\", \"retry\": {\"tries\": 99999999999}}"));
        assertThatThrownBy(() -> document.read(DocumentTest::job)).hasMessage("retry.tries: 99999999999 is too large");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "max_wait: 1m",
                "MAX_WAIT: 1m",
                "maxWait: 1m",
                "max-wait: 1m",
                "Max Wait : 1m",
                "max_wait:\t1m",
                "max_wait: 1m\t# soon",
                "max_wait: \"1m\"\t",
                "max_wait: 1m\n\t\n"
            })
    void readsAKeyHoweverItIsTyped(String line) {
        assertThat(read("name: a\n" + line).maxWait()).isEqualTo(Duration.ofMinutes(1));
    }

    @Test
    void refusesAKeyGivenTwice() {
        assertThatThrownBy(() -> read("name: a\nname: b")).hasMessage("job.yaml:2: name: is given twice");
        assertThatThrownBy(() -> read("name: a\nName: b"))
                .hasMessage("job.yaml:2: Name: is given twice, first as 'name'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.10", "007", "No", "12:30", "2026-01-02", "TRUE", "1e3", "C# tips"})
    void keepsTextAsItWasTyped(String text) {
        assertThat(read("name: " + text).name()).isEqualTo(text);
    }

    @Test
    void typesScalarsAsJsonDoes() {
        assertThat(tree("[1, -1.5, true, null, no, 007, '1']"))
                .isEqualTo(Json.parse("[1, -1.5, true, null, \"no\", \"007\", \"1\"]"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            name: #alerts           | name: YAML reads '#alerts' as the start of a comment
            name: Ticket #{id} late | name: YAML reads '#{id}' as the start of a comment
            name: !urgent thing     | name: YAML reads '!urgent' as a tag
            name: */15 * * * *      | a value that starts with * is a YAML alias
            name: Late: {title}     | has a ': ' where no key can be
            name: {title}           | name: must be text, not an object
            name: @team             | put the value in quotes
            name: [VIP] ticket      | put the value in quotes
            name: "open             | not valid YAML
            """)
    void namesTheCauseWhenYamlTakesTextForSyntax(String line, String message) {
        assertThatThrownBy(() -> read("max_wait: 1m\n" + line))
                .hasMessageStartingWith("job.yaml:2: ")
                .hasMessageContaining(message);
    }

    @Test
    void namesATabInTheIndentation() {
        assertThatThrownBy(() -> read("name: a\nretry:\n\ttries: 2"))
                .hasMessage("job.yaml:3: is indented with a tab, which YAML does not allow; use spaces");
    }

    @Test
    void keepsATabInsideAValue() {
        assertThat(read("name:\t\"🚨\tb\"\t# c\nmax_wait:\t1m").name()).isEqualTo("🚨\tb");
    }

    @Test
    void namesWrongIndentation() {
        assertThatThrownBy(() -> read("retry:\n    tries: [2]\n  name: a"))
                .hasMessage("job.yaml:3: is not indented like the keys or list items that it belongs with");
    }

    @Test
    void readsOrNamesANoBreakSpace() {
        assertThat(tree("[open,\u00A0pending\u00A0]")).isEqualTo(tree("[open, pending]"));
        assertThatThrownBy(() -> read("retry:\n\u00A0\u00A0tries: 2"))
                .hasMessageStartingWith("job.yaml:2: has a no-break space");
        assertThatThrownBy(() -> read("name: a\nmax_wait:\u00A01m\nretry: {}"))
                .hasMessageContaining("has a no-break space");
    }

    @Test
    void namesWhatCameAlongWithPastedText() {
        assertThatThrownBy(() -> read("name:\u00A0a\nmax_wait: 1m"))
                .hasMessageStartingWith("job.yaml:1: has a no-break space");
        assertThatThrownBy(() -> read("```yaml\nname: a\n```"))
                .hasMessageStartingWith("job.yaml:1: has a Markdown code fence");
    }

    @Test
    void refusesAnEscapeThatIsNoCharacter() {
        assertThatThrownBy(() -> read("name: \"\\U99999999\"")).hasMessageStartingWith("job.yaml: not valid YAML");
    }

    @Test
    void namesAControlCharacter() {
        assertThatThrownBy(() -> read("name: a\nmax_wait: \u0007"))
                .hasMessage("job.yaml:2: has the control character U+0007; remove it");
    }

    @Test
    void seesACommentWhereverTheValueLiesInALongFile() {
        for (int padding = 1000; padding < 1030; padding++) {
            String yaml = "# " + "x".repeat(padding) + "\nname: a\nmax_wait: #soon\n";
            assertThatThrownBy(() -> read(yaml)).hasMessageContaining("YAML reads '#soon'");
        }
    }

    @Test
    void expandsAliases() {
        assertThat(tree("a: &open [new, open]\nb: *open").get("b")).isEqualTo(Json.parse("[\"new\", \"open\"]"));
    }

    @Test
    void refusesWhatIsPastItsLimits() {
        String doubling = IntStream.range(1, 25)
                .mapToObj(i -> "a%d: &a%d [*a%d, *a%d]".formatted(i, i, i - 1, i - 1))
                .collect(Collectors.joining("\n", "a0: &a0 [x]\n", ""));
        assertThatThrownBy(() -> tree(doubling)).hasMessageContaining("more than 100000 values");
        assertThatThrownBy(() -> tree("a: &a [*a]")).hasMessageContaining("more than 32 levels");
        assertThatThrownBy(() -> tree("a: &a [x]\nb: [" + "*a,".repeat(51) + "]"))
                .hasMessageContaining("50");
        assertThatThrownBy(() -> tree("[".repeat(500) + "]".repeat(500)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("32");
        assertThatThrownBy(() -> tree("#".repeat(Document.MAX_LENGTH + 1))).hasMessageContaining("longer than 1000000");
        assertThatThrownBy(() -> Document.json(Json.parse("[".repeat(40) + "]".repeat(40)))
                        .read(Value::json))
                .hasMessage("nests more than 32 levels deep");
    }
}
