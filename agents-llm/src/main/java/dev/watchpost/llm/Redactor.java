package dev.watchpost.llm;

import dev.watchpost.internal.Text;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import okhttp3.Headers;
import okhttp3.HttpUrl;

/** Makes a server's words fit to store: short, on one line, and free of the credentials that it was sent. */
final class Redactor {
    private static final int MAX_LENGTH = 300;
    /** Local servers take placeholder keys such as "x", and blanking those would shred the message. */
    private static final int MIN_SECRET_LENGTH = 4;

    private static final Pattern KEY_LIKE = Pattern.compile("\\bsk-[\\w*.-]+|[\\w-]{1,20}\\*{3,}[\\w-]*");
    private static final Pattern SPACE = Pattern.compile("[\\s\\p{Cntrl}]+");
    private static final String HIDDEN = "[hidden]";

    private final List<String> secrets;

    Redactor(Headers sent, HttpUrl baseUrl) {
        Stream<String> query = baseUrl.queryParameterNames().stream()
                .flatMap(name -> baseUrl.queryParameterValues(name).stream())
                .filter(Objects::nonNull);
        // The last word, so that the token of "Bearer token" is found by itself.
        Stream<String> headers = IntStream.range(0, sent.size())
                .mapToObj(sent::value)
                .map(value -> value.substring(value.lastIndexOf(' ') + 1));
        secrets = Stream.concat(headers, query)
                .filter(secret -> secret.length() >= MIN_SECRET_LENGTH)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
    }

    String clean(String text) {
        String clean = text;
        for (String secret : secrets) {
            clean = clean.replace(secret, HIDDEN);
        }
        clean = Text.cut(SPACE.matcher(clean).replaceAll(" ").strip(), MAX_LENGTH);
        return KEY_LIKE.matcher(clean).replaceAll(HIDDEN);
    }
}
