package dev.watchpost.routing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reads, compiles and uses the largest legal document in a JVM whose whole heap is 32 MiB. */
class LargestDocumentTest {
    /** Latin; Chinese; letters of two chars each; and ligatures, each of which folds to three letters. */
    @ParameterizedTest
    @CsvSource({"0x61, 26", "0x4E00, 20000", "0x20000, 40000", "0xFB03, 2"})
    @Tag("slow")
    void fitsIn32MiB(int firstLetter, int letters) throws Exception {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx32m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Child.class.getName(),
                        "" + firstLetter,
                        "" + letters)
                .redirectErrorStream(true)
                .start();

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).isEqualToIgnoringNewLines("c18/b7");
        assertThat(process.waitFor()).isZero();
    }

    static final class Child {
        private Child() {}

        public static void main(String[] args) {
            int first = Integer.parseInt(args[0]);
            int end = first + Integer.parseInt(args[1]);
            Random random = new Random(1);
            Supplier<String> keyword =
                    () -> new String(random.ints(60, first, end).toArray(), 0, 60);
            Supplier<ObjectNode[]> rule = () -> Stream.generate(() ->
                            Documents.text(Stream.generate(keyword).limit(12).toArray(String[]::new)))
                    .limit(8)
                    .toArray(ObjectNode[]::new);

            RoutingHost host = RoutingHost.builder()
                    .channel("sms")
                    .fallback("rest", "Rest")
                    .build();
            ObjectNode document = RoutingConfig.defaults(host).toJson();
            for (int i = 0; i < 19; i++) {
                document.withArray("cases").insert(i, Documents.custom("c" + i, rule.get()));
            }
            for (int i = 0; i < 20 * 8; i++) {
                Documents.branch(Documents.caseAt(document, i / 8), "b" + i % 8, rule.get());
            }
            String text = Stream.of("/cases/18/predicates", "/cases/18/branches/7/entersWhen")
                    .flatMap(pointer -> document.at(pointer).valueStream())
                    .map(predicate -> predicate.at("/keywords/11").asText())
                    .collect(Collectors.joining(" "));

            Route route = RoutingConfig.fromJson(document, host).compile().route(InboundMessage.of("sms", text));
            System.out.println(route.caseKey() + "/" + route.branchKey().orElse(null));
        }
    }
}
