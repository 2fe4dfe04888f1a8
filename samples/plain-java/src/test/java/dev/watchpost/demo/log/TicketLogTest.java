package dev.watchpost.demo.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.watchpost.error.InvalidInputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TicketLogTest {
    private static final String CLEAN = """
            ticket,time,assignee,status,title
            101,2026-03-02T09:15:00,ann,open,"Wire, late"
            102,2026-03-04T11:00:00,cy,closed,Café
            101,2026-03-13T10:15:00,bob,open,
            """;
    private static final String HEADER = "ticket,time,assignee,status\n";

    @TempDir
    Path folder;

    @Test
    void readsACleanFile() throws IOException {
        assertThat(read(CLEAN))
                .extracting(
                        TicketEvent::ticket,
                        TicketEvent::time,
                        TicketEvent::isOpen,
                        e -> e.get(Column.ASSIGNEE),
                        e -> e.get(Column.TITLE))
                .containsExactly(
                        tuple("101", Instant.parse("2026-03-02T09:15:00Z"), true, "ann", "Wire, late"),
                        tuple("102", Instant.parse("2026-03-04T11:00:00Z"), false, "cy", "Café"),
                        tuple("101", Instant.parse("2026-03-13T10:15:00Z"), true, "bob", null));
    }

    static Stream<String> asPeopleSaveIt() {
        List<String> lines = CLEAN.lines().toList();
        return Stream.of(
                "\uFEFF" + CLEAN,
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", "\r"),
                CLEAN.replace("\n", "\n\n  \n,,,,\n"),
                CLEAN.replace("\n", ",\n"),
                CLEAN.replace("ticket,time,assignee", " Ticket , TIME,Assignee\u00a0"),
                "Ticket report,,\nExported by,\"someone\"\n\n" + CLEAN,
                "sep=;\n" + CLEAN.replace(',', ';').replace("Wire; late", "Wire, late"),
                CLEAN.replace(',', '\t').replace("Wire\t late", "Wire, late"),
                CLEAN.replace(",", " , ").replace("Wire ,  late", "Wire, late"),
                CLEAN.replace("é", "e\u0301"),
                CLEAN.replaceFirst("101", "１０１"),
                CLEAN.replace("101", "101.0").replace("102", "1.02E+02"),
                CLEAN.replace("open,\n", "open\n"),
                String.join("\n", lines.get(0), lines.get(3), lines.get(0), lines.get(2), lines.get(1)));
    }

    @ParameterizedTest
    @MethodSource
    void asPeopleSaveIt(String saved) throws IOException {
        assertThat(read(saved)).isEqualTo(read(CLEAN));
    }

    @Test
    void readsGzipAndSpreadsheetUnicode() throws IOException {
        Path zipped = folder.resolve("LOG.CSV.GZ");
        try (var out = new GZIPOutputStream(Files.newOutputStream(zipped))) {
            out.write(CLEAN.getBytes(UTF_8));
        }
        Path utf16 = Files.writeString(folder.resolve("log.txt"), "\uFEFF" + CLEAN, StandardCharsets.UTF_16LE);

        assertThat(read(zipped, Mapping.defaults())).isEqualTo(read(CLEAN));
        assertThat(read(utf16, Mapping.defaults())).isEqualTo(read(CLEAN));
    }

    @Test
    void namesOtherEncodingsAndBrokenArchives() throws IOException {
        Path latin = Files.writeString(folder.resolve("latin.csv"), CLEAN, StandardCharsets.ISO_8859_1);
        Path plain = Files.writeString(folder.resolve("plain.csv.gz"), CLEAN);

        assertThatThrownBy(() -> read(latin, Mapping.defaults()))
                .hasMessageContainingAll("latin.csv:", "save it as UTF-8");
        assertThatThrownBy(() -> read(plain, Mapping.defaults())).hasMessageContainingAll("plain.csv.gz", "gzip");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2026-03-02T09:15                        | 2026-03-02T09:15:00Z
            2026-03-02 9:15:07                      | 2026-03-02T09:15:07Z
            2026-03-02T09:15:07.250Z                | 2026-03-02T09:15:07.250Z
            2026-03-02T09:15:07+05:30               | 2026-03-02T03:45:07Z
            2026-03-02 09:15:07 -0800               | 2026-03-02T17:15:07Z
            2026-03-02 09:15:07+01                  | 2026-03-02T08:15:07Z
            2026-03-02 09:15:07 UTC                 | 2026-03-02T09:15:07Z
            2026-03-02T09:15+01:00[Europe/Paris]    | 2026-03-02T08:15:00Z
            2026-03-02                              | 2026-03-02T00:00:00Z
            2026/03/02 09:15                        | 2026-03-02T09:15:00Z
            02.03.2026 09:15                        | 2026-03-02T09:15:00Z
            2 Mar 2026 09:15                        | 2026-03-02T09:15:00Z
            March 2, 2026 9:15 pm                   | 2026-03-02T21:15:00Z
            """)
    void readsEverySpellingWithOneMeaning(String time, Instant expected) throws IOException {
        assertThat(read(HEADER + "1,\"" + time + "\",ann,open").get(0).time()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1,02/03/2026 09:15,ann,open      | may have the day or the month first
            1,46083.38,ann,open              | is a number, not a date
            1,2026-02-30 09:15,ann,open      | is no such date
            1,2.3.26 09:15,ann,open          | four digits
            1,2026-03-02 09:15 CST,ann,open  | is not a date and time
            1,,ann,open                      | column "time" is empty
            ,2026-03-02,ann,open             | column "ticket" is empty
            1.23457E+11,2026-03-02,ann,open  | has lost digits
            1,2026-03-02,Lee, Ann,open       | has 5 cells under 4 headings
            1,2026-03-02                     | has 2 cells under 4 headings
            1,2026-03-02,"ann,open           | Missing closing quote
            """)
    void namesTheFileTheLineAndTheCause(String row, String cause) {
        assertThatThrownBy(() ->
                        read(HEADER + "\r\n7,2026-03-01,\"two\nlines\",open\r\n" + row + "\n8,2026-03-01,bo,open\n"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("log.csv:5: ", cause);
    }

    @Test
    void namesWhatIsWrongWithTheHeader() {
        assertThatThrownBy(() -> read("Report\nid;time;owner;status\n1;2026-03-02;ann;open"))
                .hasMessageContainingAll("log.csv:2: no column is headed \"ticket\" or \"assignee\"", "\"owner\"");
        assertThatThrownBy(() -> read("ticket,time,assignee,status,Status\n"))
                .hasMessageContaining("two columns are headed \"status\"");
        assertThatThrownBy(() -> read("")).hasMessageEndingWith("log.csv:1: is empty");
    }

    @Test
    void followsAMapping() throws IOException {
        Mapping mapping = mapping("""
                \uFEFF{"ticket": "No", "time": "When", "assignee": "Who", "status": "State", "role": "Kind",
                 "closed": ["Done"], "noAssignee": "?", "roles": {"note": ["whisper"]},
                 "timeFormat": "d/M/yyyy HH:mm", "zone": "America/New_York", "separator": "^"}""");

        assertThat(read(
                        write(
                                "no^when^who^state^kind\n7^2/3/2026 9:15^?^closed^Whisper\n7^03/03/2026 09:15:30^ann^DONE^"),
                        mapping))
                .extracting(TicketEvent::time, e -> e.get(Column.ASSIGNEE), TicketEvent::isOpen, TicketEvent::role)
                .containsExactly(
                        tuple(Instant.parse("2026-03-02T14:15:00Z"), null, true, Role.NOTE),
                        tuple(Instant.parse("2026-03-03T14:15:30Z"), "ann", false, null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "tickett": "id"                    | unknown key "tickett"
            "ticket": 3                        | "ticket" must be text
            "zone": "Mars/Olympus"             | must be a zone
            "timeFormat": "dd/mm/yyyy"         | needs a year (yyyy), a month (M) and a day (d)
            "timeFormat": "d/M/yyyy hh:mm"     | needs AM or PM
            "timeFormat": "d/M/yyyy HH:MM"     | needs its minutes
            "locale": "Spanish"                | must be a language's code
            "time": "a", "Time": "b"           | "time" is given twice
            "separator": ";;"                  | must be one character
            "roles": {"boss": ["x"]}           | keys are among
            "closed": [{}]                     | must list values
            "ticket" "id"                      | is not JSON
            """)
    void namesWhatIsWrongWithAMapping(String setting, String cause) {
        assertThatThrownBy(() -> mapping("{\n" + setting + "\n}"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("mapping.json:2: ", cause);
    }

    @Test
    void nobodyIsNoAuthorEither() throws IOException {
        Path log = write("""
                ticket,time,assignee,status,author,role,text
                1,2026-03-02,ann,open,?,agent,?
                1,2026-03-03,ann,open,bob,agent,Hello
                """);

        assertThat(read(log, mapping("{\"noAssignee\": \"?\"}")))
                .extracting(event -> event.get(Column.AUTHOR), event -> event.get(Column.TEXT))
                .containsExactly(tuple(null, "?"), tuple("bob", "Hello"));
    }

    @Test
    void keepsTheOrderOfTheWallClockWhenClocksChange() throws IOException {
        Path log = write(HEADER + """
                1,2026-03-08 03:10,d,open
                1,2026-03-08 02:38,c,open
                1,2026-03-08 02:36,b,open
                1,2026-03-08 01:59,a,open
                1,2026-11-01T01:10-05:00,g,open
                1,2026-11-01 01:50,e,open
                1,2026-11-01 01:55,f,open
                """);

        assertThat(read(log, mapping("{\"zone\": \"America/New_York\"}")))
                .extracting(event -> event.get(Column.ASSIGNEE))
                .containsExactly("a", "b", "c", "d", "e", "f", "g");
    }

    @Test
    void saysWhatItCouldNotMakeSenseOf() throws IOException {
        try (var log = TicketLog.read(
                write("ticket,time,assignee,status,role\n1,2026-11-01 01:30,ann,done,partner"),
                mapping("{\"zone\": \"America/New_York\"}"))) {
            assertThat(log.doubts())
                    .satisfiesExactly(
                            doubt -> assertThat(doubt).contains("log.csv:2: the role \"partner\" is unknown"),
                            doubt -> assertThat(doubt).contains("log.csv:2: \"2026-11-01 01:30\" came twice"),
                            doubt -> assertThat(doubt).contains("no row has a closed status"));
        }
    }

    @Test
    void aNewestFirstExportReadsAsAnOldestFirstOne() throws IOException {
        var rows = new ArrayList<>(List.of(
                "1,2026-03-02T09:00,ann,open",
                "1,2026-03-02T10:00,ann,open",
                "1,2026-03-02T10:00,bob,resolved",
                "2,2026-03-02T07:00,cy,open",
                "2,2026-03-02T08:00,cy,open",
                "2,2026-03-02T08:00,cy,closed"));
        List<TicketEvent> oldestFirst = read(HEADER + String.join("\n", rows));
        Collections.reverse(rows);

        assertThat(oldestFirst).extracting(TicketEvent::isOpen).containsExactly(true, true, false, true, true, false);
        assertThat(read(HEADER + String.join("\n", rows))).isEqualTo(oldestFirst);
        assertThat(doubts(HEADER + String.join("\n", rows))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2,2026-03-01T08:00,cy,open\n",
                "2,2026-03-01T08:00,cy,open\n2,2026-03-01T09:00,cy,open\n",
                "2,2026-03-01,cy,open\n2,2026-03-02,cy,open\n2,2026-03-03,cy,open\n2,2026-03-04,cy,open\n"
            })
    void aBackdatedRowDoesNotReverseItsTicketsTies(String earlierRows) throws IOException {
        String csv = HEADER + earlierRows + """
                1,2026-03-02T10:00,ann,open
                1,2026-03-02T10:00,ann,closed
                1,2026-03-02T09:00,ann,open
                """;

        assertThat(read(csv))
                .filteredOn(event -> event.ticket().equals("1"))
                .extracting(TicketEvent::isOpen)
                .containsExactly(true, true, false);
        assertThat(doubts(csv)).singleElement().asString().contains("ticket \"1\"");
    }

    @Test
    void aRowOutOfPlaceDoesNotTurnANewestFirstExport() throws IOException {
        assertThat(read(HEADER + """
                        2,2026-03-09,cy,open
                        2,2026-03-08,cy,open
                        2,2026-03-07,cy,open
                        2,2026-03-06,cy,open
                        1,2026-03-01,ann,open
                        1,2026-03-02,ann,closed
                        1,2026-03-02,ann,open
                        """))
                .filteredOn(event -> event.ticket().equals("1"))
                .extracting(TicketEvent::isOpen)
                .containsExactly(true, true, false);
    }

    @Test
    void whereNoTicketHasTwoTimesTheFileTellsTheDirection() throws IOException {
        assertThat(read(HEADER + "2,2026-03-03,cy,open\n1,2026-03-02,ann,closed\n1,2026-03-02,ann,open"))
                .extracting(TicketEvent::isOpen)
                .containsExactly(true, false, true);
    }

    @Test
    void mixedOrderIsADoubtOnlyWhereTiedRowsDisagree() throws IOException {
        String mixed = HEADER + "7,2026-03-03,ann,closed\n7,2026-03-01,ann,open\n7,2026-03-03,";

        assertThat(doubts(mixed + "ann,Closed")).isEmpty();
        for (String tie : List.of("ann,open", "bob,closed", ",closed")) {
            assertThat(doubts(mixed + tie))
                    .singleElement()
                    .asString()
                    .contains("neither oldest first nor newest first", "ticket \"7\"");
        }
    }

    private List<String> doubts(String csv) throws IOException {
        try (var log = TicketLog.read(write(csv), Mapping.defaults())) {
            return log.doubts();
        }
    }

    private Mapping mapping(String json) throws IOException {
        return Mapping.read(Files.writeString(folder.resolve("mapping.json"), json));
    }

    private Path write(String csv) throws IOException {
        return Files.writeString(folder.resolve("log.csv"), csv);
    }

    private List<TicketEvent> read(String csv) throws IOException {
        return read(write(csv), Mapping.defaults());
    }

    private static List<TicketEvent> read(Path file, Mapping mapping) {
        try (var log = TicketLog.read(file, mapping);
                Stream<TicketEvent> events = log.events(log.end().orElseThrow())) {
            return events.toList();
        }
    }
}
