package dev.watchpost.model.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.JsonLimits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModelJsonTest {
    @Test
    void refusesTheShortestTextThatIsTooDeep() {
        String deepest = "[".repeat(JsonLimits.MAX_DEPTH) + "]".repeat(JsonLimits.MAX_DEPTH);
        assertThat(ModelJson.parse(deepest)).isEqualTo(Json.parse(deepest));
        assertThat(ModelJson.parse("[" + deepest + "]")).isEqualTo(TextNode.valueOf("[" + deepest + "]"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\\u0000", "\\uD800", "\uD800"})
    void replacesWhatCannotBeStoredWhetherEscapedOrNot(String unstorable) {
        assertThat(ModelJson.parse("{\"a\": [\"b%s\"]}".formatted(unstorable)))
                .isEqualTo(Json.parse("{\"a\": [\"b\uFFFD\"]}"));
    }
}
