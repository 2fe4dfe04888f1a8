package dev.watchpost.dispatch.retention;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes texts out of others, in any letter case and however JSON, Markdown or a URL has escaped them. Immutable. */
public final class Redactor {
    private static final String MARK = "[erased]";
    private static final int MAX_TEXTS = 100;
    private static final int SHORTEST = 4;
    private static final int LONGEST = 500;
    private static final Pattern ASCII_WORD = Pattern.compile("[A-Za-z0-9]+");
    private static final Pattern NAME = Pattern.compile("[a-z_][A-Za-z_]*");
    private static final Pattern TOKEN = Pattern.compile("[\\w#/:.-]+");
    private static final Pattern INSTANT = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z");

    /** Members whose ids and constants the store reads back, and which a text might happen to be a part of. */
    private static final Pattern STRUCTURAL = Pattern.compile(
            "id|.*_id|.*Id|kind|type|role|stop.*|state|status|severity|rating|buttons|tag|agent|subject|fingerprint");

    private final List<String> texts;
    private final Pattern pattern;

    /** @throws InvalidInputException without quoting a text, since its message may be logged */
    public Redactor(Collection<String> given) {
        if (given.size() > MAX_TEXTS) {
            throw new InvalidInputException("texts", "may be at most " + MAX_TEXTS);
        }
        texts = given.stream()
                .map(String::strip)
                .flatMap(text -> Stream.of(Normalizer.Form.NFC, Normalizer.Form.NFD)
                        .map(form -> Normalizer.normalize(checked(text), form)))
                .distinct()
                // The longest first, so that a name does not break up an address which contains it.
                .sorted(Comparator.comparing(String::length).reversed())
                .toList();
        pattern = Pattern.compile(
                texts.isEmpty()
                        ? "(?!)"
                        : texts.stream().map(Redactor::spellings).collect(Collectors.joining("|")),
                Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    }

    private static String checked(String text) {
        if (text.length() < SHORTEST || text.length() > LONGEST || MARK.contains(text.toLowerCase(Locale.ROOT))) {
            throw new InvalidInputException(
                    "texts",
                    "each must have from " + SHORTEST + " to " + LONGEST + " characters, and be no part of " + MARK);
        }
        return text;
    }

    private static String spellings(String text) {
        return Arrays.stream(text.split("\\s+", -1))
                .map(word -> word.codePoints().mapToObj(Redactor::spellings).collect(Collectors.joining()))
                .collect(Collectors.joining("(?:[\\s\\u00a0+]|%20|\\\\{1,8}[nrt]){1,8}"));
    }

    private static String spellings(int point) {
        String plain = Character.toString(point);
        if (ASCII_WORD.matcher(plain).matches()) {
            return plain;
        }
        String inJson =
                plain.chars().mapToObj(unit -> "\\\\{1,8}u%04x".formatted(unit)).collect(Collectors.joining());
        String inUrl = HexFormat.of().withPrefix("%").formatHex(plain.getBytes(UTF_8));
        return "(?:\\\\{0,8}" + Pattern.quote(plain) + "|" + inJson + "|" + inUrl + ")";
    }

    /** For each text, a part in lower case that no spelling changes, for a database to search by; it may be empty. */
    public List<String> clues() {
        return texts.stream()
                .map(text -> ASCII_WORD
                        .matcher(text)
                        .results()
                        .map(MatchResult::group)
                        .max(Comparator.comparing(String::length))
                        .orElse("")
                        .toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
    }

    public String inText(String text) {
        return pattern.matcher(text).replaceAll(MARK);
    }

    /** A path takes no brackets. */
    String inPath(String path) {
        int name = path.indexOf('/', "/memories/".length()) + 1;
        return path.substring(0, name) + pattern.matcher(path.substring(name)).replaceAll("erased");
    }

    /** The very same text if nothing is found. */
    public String inJson(String json) {
        if (!pattern.matcher(json).find()) {
            return json;
        }
        JsonNode tree = Json.parse(json);
        JsonNode redacted = inTree("", tree);
        return redacted.equals(tree) ? json : Json.write(redacted);
    }

    private JsonNode inTree(String name, JsonNode node) {
        if (node.isArray()) {
            return Json.array()
                    .addAll(node.valueStream().map(item -> inTree(name, item)).toList());
        }
        if (node.isObject()) {
            ObjectNode copy = Json.object();
            node.forEachEntry((key, value) -> {
                JsonNode redacted = inTree(key, value);
                // A link with a hole in it would not parse.
                if (!key.equals("link") || !value.isTextual() || redacted.equals(value)) {
                    copy.set(NAME.matcher(key).matches() ? key : inText(key), redacted);
                }
            });
            return copy;
        }
        String text = node.asText();
        boolean isOurs = INSTANT.matcher(text).matches()
                || (STRUCTURAL.matcher(name).matches() && TOKEN.matcher(text).matches());
        boolean found = node.isTextual()
                ? pattern.matcher(text).find()
                : node.isNumber() && pattern.matcher(text).matches();
        return found && !isOurs ? TextNode.valueOf(inText(text)) : node;
    }
}
