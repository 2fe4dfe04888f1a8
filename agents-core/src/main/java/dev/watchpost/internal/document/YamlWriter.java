package dev.watchpost.internal.document;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** Writes a tree as YAML that a person can edit, and that {@link Document#yaml} reads back. */
public final class YamlWriter {
    private YamlWriter() {}

    public static String write(JsonNode tree) {
        DumperOptions options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
        options.setSplitLines(false);
        options.setIndicatorIndent(2);
        options.setIndentWithIndicator(true);
        return new Yaml(options).dump(Json.MAPPER.convertValue(tree, Object.class));
    }
}
