package dev.watchpost.demo.log;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.watchpost.error.InvalidInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings of a mapping file, each of which knows its line. */
final class MappingFile {
    private static final List<String> KEYS = Stream.concat(
                    Stream.of(Column.values()).map(Column::key),
                    Stream.of(
                            "closed",
                            "noAssignee",
                            "empty",
                            "roles",
                            "timeFormat",
                            "locale",
                            "zone",
                            "separator",
                            "tagSeparator"))
            .toList();
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private record Setting(String where, String key, JsonNode value) {
        InvalidInputException invalid(String cause) {
            return new InvalidInputException(where, '"' + key + "\" " + cause);
        }

        String text() {
            if (!value.isTextual() || value.textValue().isEmpty()) {
                throw invalid("must be text in quotes, and not empty");
            }
            return value.textValue();
        }

        Set<String> keywords(JsonNode list) {
            var keywords = new HashSet<String>();
            for (JsonNode item : list.isArray() ? list : List.of(list)) {
                if (!item.isTextual() && !item.isNumber() && !item.isBoolean()) {
                    throw invalid("must list values, such as [\"one\", \"another\"]");
                }
                keywords.add(Cells.keyword(item.asText()));
            }
            if (list.isTextual()) { // Several values, typed without the brackets.
                Stream.of(list.textValue().split(",", -1))
                        .map(Cells::keyword)
                        .filter(part -> !part.isEmpty())
                        .forEach(keywords::add);
            }
            return keywords;
        }
    }

    private final Map<String, Setting> settings = new HashMap<>();

    private MappingFile() {}

    static MappingFile empty() {
        return new MappingFile();
    }

    static MappingFile read(Path file) {
        var mapping = new MappingFile();
        try (InputStream bytes = InputFiles.open(file);
                JsonParser json = JSON.createParser(bytes)) {
            if (json.nextToken() != JsonToken.START_OBJECT) {
                throw new InvalidInputException(file + ":1", "must be a JSON object, such as {\"ticket\": \"number\"}");
            }
            while (json.nextToken() == JsonToken.FIELD_NAME) {
                String where = where(file, json.currentTokenLocation());
                String key = knownKey(where, json.currentName());
                json.nextToken();
                JsonNode value = JSON.readTree(json);
                var setting = new Setting(where, key, value);
                if (!value.isNull() && mapping.settings.put(key, setting) != null) {
                    throw setting.invalid("is given twice");
                }
            }
            if (json.nextToken() != null) {
                throw new InvalidInputException(where(file, json.currentTokenLocation()), "goes on after its last }");
            }
            return mapping;
        } catch (JsonProcessingException e) {
            throw new InvalidInputException(where(file, e.getLocation()), "is not JSON: " + e.getOriginalMessage());
        } catch (IOException e) {
            throw InputFiles.unreadable(file.toString(), e);
        }
    }

    Map<Column, String> headings() {
        var headings = new EnumMap<Column, String>(Column.class);
        for (Column column : Column.values()) {
            setting(column.key()).ifPresent(setting -> headings.put(column, setting.text()));
        }
        return headings;
    }

    Set<String> keywords(String key, List<String> otherwise) {
        return setting(key).map(setting -> setting.keywords(setting.value())).orElse(Set.copyOf(otherwise));
    }

    Map<String, Role> roles() {
        var roles = new HashMap<String, Role>();
        for (Role role : Role.values()) {
            role.defaultSpellings().forEach(spelling -> roles.put(spelling, role));
        }
        setting("roles").ifPresent(setting -> {
            String shape = "must be an object whose keys are among customer, agent, note and system";
            if (!setting.value().isObject()) {
                throw setting.invalid(shape);
            }
            for (Map.Entry<String, JsonNode> entry : setting.value().properties()) {
                Role role = Stream.of(Role.values())
                        .filter(candidate -> candidate.key().equalsIgnoreCase(entry.getKey()))
                        .findFirst()
                        .orElseThrow(() -> setting.invalid(shape));
                setting.keywords(entry.getValue()).forEach(spelling -> roles.put(spelling, role));
            }
        });
        return roles;
    }

    TimeReader times() {
        ZoneId zone = setting("zone").map(MappingFile::zone).orElse(ZoneOffset.UTC);
        Locale locale = setting("locale").map(MappingFile::locale).orElse(Locale.ENGLISH);
        return setting("timeFormat")
                .map(setting -> times(zone, locale, setting))
                .orElseGet(() -> new TimeReader(zone, locale, null));
    }

    Optional<String> tagSeparator() {
        return setting("tagSeparator").map(Setting::text);
    }

    Optional<Character> separator() {
        return setting("separator").map(setting -> {
            String text = setting.text();
            if (text.length() != 1 || "\"\r\n".contains(text)) {
                throw setting.invalid("must be one character, such as \";\" or \"\\t\"");
            }
            return text.charAt(0);
        });
    }

    private Optional<Setting> setting(String key) {
        return Optional.ofNullable(settings.get(key));
    }

    private static TimeReader times(ZoneId zone, Locale locale, Setting format) {
        try {
            return new TimeReader(zone, locale, Cells.value(format.text()));
        } catch (IllegalArgumentException e) {
            throw format.invalid("is not a pattern such as \"d/M/yyyy HH:mm\": " + e.getMessage());
        }
    }

    private static Locale locale(Setting setting) {
        Locale locale = Locale.forLanguageTag(Cells.value(setting.text()).replace('_', '-'));
        if (locale.getLanguage().isEmpty()
                || !List.of(Locale.getAvailableLocales()).contains(Locale.forLanguageTag(locale.getLanguage()))) {
            throw setting.invalid(
                    "must be a language's code such as \"es\" or \"pt-BR\", not " + Cells.quoted(setting.text()));
        }
        return locale;
    }

    private static ZoneId zone(Setting setting) {
        try {
            return ZoneId.of(Cells.value(setting.text()));
        } catch (DateTimeException e) {
            throw setting.invalid("must be a zone such as America/New_York, not " + Cells.quoted(setting.text()));
        }
    }

    private static String knownKey(String where, String written) {
        return KEYS.stream()
                .filter(written.strip()::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(
                        where, "unknown key " + Cells.quoted(written) + "; the keys are " + String.join(", ", KEYS)));
    }

    private static String where(Path file, @Nullable JsonLocation location) {
        return location == null ? file.toString() : file + ":" + location.getLineNr();
    }
}
