package dev.watchpost.similar;

import static dev.watchpost.similar.Tickets.ALL;
import static dev.watchpost.similar.Tickets.find;
import static dev.watchpost.similar.Tickets.scores;
import static dev.watchpost.similar.Tickets.subjects;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.UnreadableRow;
import dev.watchpost.testkit.FakeToolContext;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolResult;
import dev.watchpost.watch.RowNotRankedException;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RankingTest {
    @Test
    void aRareWordCountsForMoreThanACommonOne() {
        Tickets tickets = Tickets.of("payment late", "payment wrong", "payment twice", "payroll late", "card lost");

        assertThat(subjects(tickets.like("payroll payment"))).startsWith("4").endsWith("5");
    }

    @Test
    void theHeadlineCountsForMoreThanTheRest() {
        Tickets tickets = Tickets.of("Login broken. Export fine", "Export broken. Login fine");

        assertThat(subjects(tickets.like("export"))).containsExactly("2", "1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            The exports are failing   | Our EXPORT failed again     | The cards are late
            Error in CsvWriter.flush  | the csv writer is stuck     | error
            ÜBERWEISUNG STRASSE       | Überweisung Straße          | Karte gesperrt
            İADE YAPILMADI            | iade yapılmadı              | kart kayboldu
            ΛΟΓΑΡΙΑΣΜΟΣ               | ο λογαριασμός μου           | η κάρτα μου
            ПЕРЕВОД задерживается     | где мой перевод             | карта потеряна
            البطاقة مفقودة            | فقدت بِطاقة                 | التحويل متأخر
            转账一直没有到账          | 我的转账还没到账            | 信用卡丢失了
            ﾛｸﾞｲﾝできません           | ログインに失敗              | カードを紛失
            โอนเงินไม่สำเร็จ             | ทำไมโอนเงินไม่ได้              | บัตรหาย
            भुगतान विफल               | मेरा भुगतान रुका है           | कार्ड खो गया
            """)
    void wordsMatchInAnyScriptAndSpelling(String text, String same, String other) {
        List<ObjectNode> found = Tickets.of(other, same).like(text);

        assertThat(subjects(found)).containsExactly("2", "1");
        assertThat(scores(found).get(0)).isGreaterThan(0.1);
    }

    @Test
    void scoresAreThoseOfThePlainFormula() {
        Random random = new Random(1);
        List<String> texts = Stream.generate(() -> "\u200b\n"
                        + random.ints(1 + random.nextInt(60), 0, 3000)
                                .mapToObj(word -> String.valueOf(word % (1 + random.nextInt(3000))))
                                .collect(Collectors.joining(" ")))
                .limit(51)
                .toList();
        List<Map<String, Long>> counts = texts.stream()
                .map(text -> Stream.of(text.substring(2).split(" "))
                        .collect(Collectors.groupingBy(word -> word, Collectors.counting())))
                .toList();
        List<Map<String, Double>> vectors =
                counts.stream().map(words -> weigh(words, counts)).toList();

        List<ObjectNode> found =
                Tickets.of(texts.subList(1, 51).toArray(String[]::new)).like(texts.get(0), ALL.withTop(50));

        assertThat(scores(found)).hasSize(50).anyMatch(score -> score > 0);
        for (ObjectNode candidate : found) {
            Map<String, Double> other = vectors.get(candidate.path("subject").asInt());
            double cosine =
                    dot(vectors.get(0), other) / Math.sqrt(dot(vectors.get(0), vectors.get(0)) * dot(other, other));
            assertThat(candidate.path("score").asDouble()).isCloseTo(cosine, within(0.00051));
        }
    }

    @Test
    void topAndMinChooseAmongTheCandidates() {
        Tickets tickets = Tickets.of("card lost", "wire late today", "wire late", null, "");

        assertThat(scores(tickets.like("wire late"))).hasSize(5).startsWith(1.0).endsWith(0.0, 0.0, 0.0);
        assertThat(subjects(tickets.like("wire late", ALL.withTop(1)))).containsExactly("3");
        assertThat(subjects(tickets.like("wire late", ALL.withMin(0.2)))).containsExactly("3", "2");
        assertThat(subjects(tickets.like("wire late", ALL.withMin(1)))).containsExactly("3");
        assertThat(tickets.like("", ALL.withMin(0.01))).isEmpty();
    }

    @Test
    void aTicketIsNotLikeItselfAndCountsByItsBestRow() {
        Tickets tickets = new Tickets();
        tickets.add("wire late").put("subject", "new");
        tickets.add("thank you").put("subject", 7).put("message", 1);
        tickets.add("wire late").put("subject", 7).put("message", 2);

        assertThat(tickets.like("wire late"))
                .containsExactly(Json.object()
                        .put("subject", "7")
                        .put("score", 1.0)
                        .put("message", 2)
                        .put("text", "wire late"));
        assertThat(tickets.requests)
                .containsExactly(WatchRequest.of("all", "acme", Instant.EPOCH).withSubject("new"));
    }

    @Test
    void aLongTextIsRankedAndShownByItsStart() {
        List<ObjectNode> found = Tickets.of("wire " + "x".repeat(1_000_000)).like("wire");

        assertThat(scores(found).get(0)).isPositive();
        assertThat(found.get(0).path("text").asText()).hasSize(Search.OPENING).endsWith("…");
    }

    @Test
    void whatIsCachedChangesNoScore() {
        Tickets tickets = Tickets.of("wire late", "card late");
        WatchSource used = SimilarTickets.over(tickets).build();
        find(used, ALL, "wire wire card");
        tickets.rows.get(0).put("text", "wire lost");

        assertThat(find(used, ALL, "wire lost"))
                .isEqualTo(find(SimilarTickets.over(tickets).cacheBytes(0).build(), ALL, "wire lost"));
    }

    @Test
    void tooManyCandidatesAreRefusedWithoutReadingTheRest() {
        Tickets tickets = Tickets.of("a", "b", "c", "d", "e");

        assertThat(find(SimilarTickets.over(tickets).maxCandidates(5).build(), ALL, "b"))
                .hasSize(5);
        tickets.read = 0;
        assertThatThrownBy(
                        () -> find(SimilarTickets.over(tickets).maxCandidates(2).build(), ALL, "b"))
                .isInstanceOf(RowNotRankedException.class)
                .hasMessageContaining("more than 2 candidates");
        assertThat(tickets.read).isEqualTo(3);
    }

    @Test
    void soAreCandidatesThatWouldFillTheHeap() {
        Tickets tickets = new Tickets();
        String attachment = "x".repeat(1 << 20);
        IntStream.range(0, 100).forEach(i -> tickets.add("wire").put("attachment", attachment));

        assertThatThrownBy(() -> tickets.like("wire"))
                .isInstanceOf(RowNotRankedException.class)
                .hasMessageContaining("more than 64 MB");
    }

    @Test
    void aCandidateThatCannotBeReadNeverPassesForUnlike() {
        Tickets tickets = Tickets.of("wire late");
        tickets.rows.add(UnreadableRow.of(Json.tree(9), "it is too long"));

        assertThat(subjects(tickets.like("wire", ALL.withMin(0.2)))).containsExactly("1");
        assertThatThrownBy(() -> tickets.like("card", ALL.withMin(0.2)))
                .isInstanceOf(RowNotRankedException.class)
                .hasMessage("'among' returns the candidate 9, which cannot be read: it is too long");
    }

    @Test
    void wrongColumnsAreNamed() {
        Tickets tickets = Tickets.of("wire");
        tickets.rows.get(0).put("Score", 3);
        assertThatThrownBy(() -> tickets.like("wire"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("column named score");

        tickets.rows.get(0).remove(List.of("Score", "text"));
        assertThatThrownBy(() -> tickets.like("wire")).hasMessageContaining("columns named subject and text");
    }

    @Test
    void theToolRanksForTheRunsTenantWithinTheResultSize() {
        Tickets tickets = Tickets.of("card lost", "wire late", "wire " + "late ".repeat(100));
        Tool tool = SimilarTickets.over(tickets).build().tools().get(0);
        FakeToolContext run = FakeToolContext.builder()
                .tenant("acme")
                .subject(1)
                .maxResultSize(400)
                .build();

        ToolResult result = run.call(tool, "{\"text\": \"wire late\", \"among\": \"all\"}");

        assertThat(Json.parse(result.content())).isEqualTo(Json.parse("""
                {"similar": [{"subject": "2", "score": 1.0, "text": "wire late"}],
                 "note": "1 more did not fit. Select fewer or shorter columns."}"""));
        assertThat(tickets.requests.get(0).tenant()).isEqualTo("acme");
        assertThat(run.call(tool, "{\"text\": \"wire\", \"among\": \"all\", \"min\": 20}"))
                .isEqualTo(ToolResult.error("min: must be from 0 to 1"));
    }

    private static Map<String, Double> weigh(Map<String, Long> words, List<Map<String, Long>> all) {
        Map<String, Double> weights = new HashMap<>();
        words.forEach((word, count) -> {
            long having = all.stream().filter(text -> text.containsKey(word)).count();
            weights.put(word, (1 + Math.log((double) count)) * (1 + Math.log((1.0 + all.size()) / (1 + having))));
        });
        return weights;
    }

    private static double dot(Map<String, Double> one, Map<String, Double> other) {
        return one.entrySet().stream()
                .mapToDouble(word -> word.getValue() * other.getOrDefault(word.getKey(), 0.0))
                .sum();
    }
}
