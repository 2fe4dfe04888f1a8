package dev.watchpost.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.testsupport.SharedData;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RouteCommandTest {
    private static final Path SAMPLE = SharedData.projectRoot().resolve("samples/routing.json");

    @TempDir
    Path folder;

    @Test
    void printsTheKeysOfEachMessageHoweverTheFilesWereSaved() throws IOException {
        Path config = Files.writeString(folder.resolve("saved.json"), asWindowsSavesIt(Files.readString(SAMPLE)));

        Invocation result = route(asWindowsSavesIt("""
                {"channel":"WhatsApp","text":"invoice","senderIsStaff":true,"slotsPresent":[]}
                {"channel":"instagram","text":"İPTAL","senderIsStaff":true,"slotsPresent":["order"]}

                {"channel":"instagram","text":""}
                """), config);

        assertThat(result).isEqualTo(new Invocation(0, """
                {"caseKey":"internal","branchKey":null}
                {"caseKey":"billing","branchKey":"known-order"}
                {"caseKey":"client","branchKey":null}
                """, ""));
    }

    @Test
    void explainsOnRequestAndWarnsOfWhatItDoesNotKnow() {
        Invocation result = route("{\"channel\":\"sms\",\"text\":\"hi\",\"isStaff\":true}", SAMPLE, "--explain");

        assertThat(result.out()).contains("\"caseKey\":\"client\"", "the text contains none of the keywords");
        assertThat(result.err()).contains("channel 'sms'", "field 'isStaff'");
    }

    @Test
    void aBadDocumentGetsStatusTwoAndEveryPath() throws IOException {
        String bad = Files.readString(SAMPLE).replace("\"refund\"", "\" \"").replace("\"billing\"", "\"comment\"");

        Invocation result = route("", Files.writeString(folder.resolve("bad.json"), bad));

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("bad.json: cases[2].key: ", "bad.json: cases[2].predicates[0].keywords[1]: ");
    }

    @Test
    void aFileThatIsNoDocumentIsNamed() throws IOException {
        assertThat(route("", folder.resolve("none.json")).err()).contains("none.json: no such file");
        assertThat(route("", Files.writeString(folder.resolve("cut.json"), "{\n\"version\": }"))
                        .err())
                .contains("cut.json:2: is not valid JSON");
        assertThat(route("", Files.writeString(folder.resolve("empty.json"), ""))
                        .status())
                .isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hello",
                "[]",
                "{\"channel\":\"whatsapp\"}",
                "{\"channel\":\"whatsapp\",\"text\":\"\",\"slotsPresent\":\"order\"}"
            })
    void aBadMessageIsNamedByItsLine(String line) {
        Invocation result = route("{\"channel\":\"whatsapp\",\"text\":\"hi\"}\n" + line, SAMPLE);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.out()).hasLineCount(1);
        assertThat(result.err()).startsWith("standard input:2: ");
    }

    private static String asWindowsSavesIt(String text) {
        return "\uFEFF" + text.replace("\n", "\r\n");
    }

    private static Invocation route(String input, Path config, String... options) {
        var out = new StringWriter();
        var err = new StringWriter();
        var in = new ByteArrayInputStream(input.getBytes(UTF_8));
        String[] args = Stream.concat(Stream.of("route", "--config", config.toString()), Stream.of(options))
                .toArray(String[]::new);
        int status = Demo.run(
                new Environment(
                        Map.of(), in, new PrintWriter(out), new PrintWriter(err), InstantSource.system(), false),
                args);
        return new Invocation(status, out.toString(), err.toString());
    }
}
