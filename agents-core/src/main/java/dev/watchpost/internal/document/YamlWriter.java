package dev.watchpost.internal.document;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.scanner.ScannerImpl;

/** Writes a tree as YAML that a person can edit, and that {@link Document#yaml} reads back. */
public final class YamlWriter {
    /** Text that the reader would change, or take for a slip, unless it stands in double quotes. */
    private static final Pattern NEEDS_QUOTES =
            Pattern.compile("[\\\\\\u00A0\\u0085\\u2028\\u2029]|\\A[\\p{Pi}\\p{Pf}„‚＂]");

    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");

    private YamlWriter() {}

    public static String write(JsonNode tree) {
        DumperOptions options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
        options.setSplitLines(false);
        options.setIndicatorIndent(2);
        options.setIndentWithIndicator(true);
        String yaml = new Yaml(new Quoting(options), options).dump(Json.MAPPER.convertValue(tree, Object.class));
        // Text with a backslash is in double quotes, so each backslash starts an escape.
        return ESCAPE.matcher(yaml).replaceAll(escape -> Matcher.quoteReplacement(respelled(escape.group(1))));
    }

    /** The reader refuses the escapes that people seldom mean, and takes the same characters by their numbers. */
    private static String respelled(String letter) {
        return YamlTraps.UNMEANT_ESCAPES.contains(letter)
                ? "\\u%04X".formatted((int) requireNonNull(ScannerImpl.ESCAPE_REPLACEMENTS.get(letter.charAt(0)))
                        .charAt(0))
                : "\\" + letter;
    }

    private static final class Quoting extends Representer {
        Quoting(DumperOptions options) {
            super(options);
        }

        @Override
        protected Node representScalar(Tag tag, String value, ScalarStyle style) {
            return super.representScalar(
                    tag, value, NEEDS_QUOTES.matcher(value).find() ? ScalarStyle.DOUBLE_QUOTED : style);
        }
    }
}
