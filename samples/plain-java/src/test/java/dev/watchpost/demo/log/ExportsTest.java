package dev.watchpost.demo.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The habits of Jira's, Zendesk's and other desks' exports. The rows are made up. */
class ExportsTest {
    private static final String HEADER = "ticket,time,assignee,status";
    private static final String ROW = "\n1,2026-03-02,ann,closed";

    @TempDir
    Path folder;

    private List<String> doubts;

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            Labels,Labels,Labels,Labels => VIP,,wire,vip                => {}
            Labels,Other,Labels.1       => vip,other,wire               => {}
            Labels,Labels,Labels        => vip,-,wire                   => {"empty": "-"}
            Labels                      => vip wire                     => {"tagSeparator": " "}
            Labels                      => "[""vip"", ""wire""]"       => {}
            Labels                      => "['vip', 'wire']"            => {}
            Labels                      => "{vip,wire}"                 => {}
            Labels                      => vip，wire                    => {}
            """)
    void readsTagsHoweverTheyAreListed(String headings, String cells, String settings) throws IOException {
        String mapping = settings.replace("{", "{\"tags\": \"Labels\", ");

        assertThat(read(HEADER + "," + headings + ROW + "," + cells, mapping).tags())
                .containsExactly("vip", "wire");
        assertThat(doubts).isEmpty();
    }

    @Test
    void anotherRepeatedColumnIsReadOnlyWhileItHoldsOneValue() throws IOException {
        assertThat(read(HEADER + ",team,Team" + ROW + ",,Billing", "{}").get(Column.TEAM))
                .isEqualTo("billing");
        assertThatThrownBy(() -> read(HEADER + ",team,Team" + ROW + ",Cards,Billing", "{}"))
                .hasMessageContaining("log.csv:2: two columns are headed \"team\", and hold \"Cards\" and \"Billing\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            en    |                           | 18/Aug/26 9:15 PM         | 2026-08-18T21:15:00Z
            en    |                           | 18/Sept/2026 9:15 a.m.    | 2026-09-18T09:15:00Z
            es    |                           | 18/ago/26 9:15            | 2026-08-18T09:15:00Z
            es    | dd/MMM/yy H:mm            | 18/ago/26 9:15            | 2026-08-18T09:15:00Z
            es_ES | dd/MMM/yy h:mm a          | 18/sep/26 9:15 PM         | 2026-09-18T21:15:00Z
            es-MX | dd/MMM/yy h:mm a          | 18/sept./26 9:15 p. m.    | 2026-09-18T21:15:00Z
            es    | d 'de' MMMM 'de' yyyy     | 18 de Enero de 2026       | 2026-01-18T00:00:00Z
            es    |                           | 2026-08-18T09:15          | 2026-08-18T09:15:00Z
            de    |                           | 18/Mrz/26 09:15           | 2026-03-18T09:15:00Z
            de    | dd. MMM yyyy HH:mm        | 18. Mär 2026 09:15        | 2026-03-18T09:15:00Z
            fr    |                           | 18/juil./26 09:15         | 2026-07-18T09:15:00Z
            fr    |                           | 18/AOÛT/26 09:15          | 2026-08-18T09:15:00Z
            pt-BR |                           | 18/out/26 09:15           | 2026-10-18T09:15:00Z
            fi    |                           | 18/mar/26 09:15           | 2026-11-18T09:15:00Z
            ru    |                           | 18/мая/26 09:15           | 2026-05-18T09:15:00Z
            ja    | yyyy/MM/dd a h:mm         | 2026/08/18 午後 9:15      | 2026-08-18T21:15:00Z
            """)
    void readsDatesInTheMappingsLanguage(String locale, String format, String time, Instant expected)
            throws IOException {
        String mapping = "{\"locale\": \"" + locale + (format == null ? "" : "\", \"timeFormat\": \"" + format) + "\"}";

        assertThat(read(HEADER + "\n1," + time + ",ann,open", mapping).time()).isEqualTo(expected);
    }

    @Test
    void guessesNeitherALanguageNorAMonth() {
        assertThatThrownBy(() -> read(HEADER + "\n1,18/ago/26 9:15,ann,open", "{}"))
                .hasMessageContaining("set \"locale\"");
        assertThatThrownBy(() -> read(HEADER + "\n1,18/jui/26 9:15,ann,open", "{\"locale\": \"fr\"}"))
                .hasMessageContaining("is not a date");
    }

    @Test
    void theMappingNamesWhatStandsForEmpty() throws IOException {
        String csv = HEADER + ",tags,opened,customer_id,title\n1,2026-03-02,-,closed,-,n/a,–,A - B";
        TicketEvent event = read(csv, "{\"empty\": [\"-\", \"N/A\"]}");

        assertThat(event.values()).isEqualTo(Map.of(Column.STATUS, "closed", Column.TITLE, "A - B"));
        assertThat(event.opened()).isNull();
        assertThat(doubts).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"-,under \"empty\"", "NULL,under \"empty\"", "vip wire,\"tagSeparator\""})
    void saysWhenATagIsProbablyNone(String cell, String advice) throws IOException {
        read(HEADER + ",tags" + ROW + "," + cell, "{}");

        assertThat(doubts).singleElement().asString().contains("log.csv:2: \"" + cell + "\"", advice);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Won’t Fix        | ["Won't fix"]
            Closed – spam    | ["closed - spam"]
            Done\u200B       | ["Done"]
            Done             | "Solved, Done"
            """)
    void aStatusIsClosedIfItReadsAsAClosedOne(String status, String closed) throws IOException {
        assertThat(read(HEADER + "\n1,2026-03-02,ann," + status, "{\"closed\": " + closed + "}")
                        .isOpen())
                .isFalse();
    }

    @Test
    void readsHeadingsAndIdsAsASpreadsheetShowsThem() throws IOException {
        TicketEvent event =
                read(HEADER + ",Customer ID,wireId\n\"1,001\",2026-03-02,ann,closed,12\u202f345,007 123", "{}");

        assertThat(List.of(event.ticket(), event.get(Column.CUSTOMER), event.get(Column.WIRE)))
                .containsExactly("1001", "12345", "007 123");
        assertThat(doubts).isEmpty();

        read(HEADER + "\n1.001,2026-03-02,ann,closed", "{}");
        assertThat(doubts).singleElement().asString().contains("if its points separate thousands");
    }

    private TicketEvent read(String csv, String mapping) throws IOException {
        try (var log = TicketLog.read(
                        Files.writeString(folder.resolve("log.csv"), csv),
                        Mapping.read(Files.writeString(folder.resolve("mapping.json"), mapping)));
                Stream<TicketEvent> events = log.events(log.end().orElseThrow())) {
            doubts = log.doubts();
            return events.findFirst().orElseThrow();
        }
    }
}
