package dev.watchpost.trigger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.document.Document;
import dev.watchpost.internal.document.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConditionTest {
    private static JsonNode yaml(String text) {
        return Document.yaml("test", text).read(Value::json);
    }

    private static Condition where(String text) {
        return Condition.of(yaml(text));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}                                | {a: 1}                      | true
            a.b: open                         | {a: {b: open}}              | true
            a: {b: open}                      | {a: {b: open}}              | true
            a.b: open                         | {a: {b: Open}}              | false
            a.b: open                         | {a: open}                   | false
            {a: 1, b: 2}                      | {a: 1, b: 3}                | false
            a: [open, pending]                | {a: pending}                | true
            a: [open, pending]                | {a: closed}                 | false
            a: vip                            | {a: [new, vip]}             | true
            a.name: bug                       | {a: [{name: x}, [{name: bug}]]} | true
            {a.x: 1, a.y: 2}                  | {a: [{x: 1}, {y: 2}]}       | true
            a: 1                              | {a: 1.0}                    | true
            a: 1e2                            | {a: 100}                    | true
            a: 0.10                           | {a: 0.1}                    | true
            a: 1                              | {a: '1'}                    | false
            a: 9007199254740993               | {a: 9007199254740992}       | false
            a: 9223372036854775808            | {a: -9223372036854775808}   | false
            a: true                           | {a: true}                   | true
            a: true                           | {a: 'true'}                 | false
            a: {exists: true}                 | {a: {}}                     | true
            a: {exists: true}                 | {a: null}                   | false
            a: {exists: true}                 | {a: []}                     | false
            a: {exists: false}                | {b: 1}                      | true
            a: [null, x]                      | {a: null}                   | true
            a: null                           | {a: ''}                     | false
            a: {not: closed}                  | {a: open}                   | true
            a: {not: closed}                  | {}                          | true
            a: {not: [spam, test]}            | {a: [vip, spam]}            | false
            a: {exists: true, not: closed}    | {}                          | false
            a: {not: {prefix: bot-}}          | {a: bot-7}                  | false
            a: {prefix: [x, 'Re: ']}          | {a: 'Re: hello'}            | true
            a: {prefix: '1'}                  | {a: 12}                     | false
            a: {gte: 3, lt: 10}               | {a: 3.0}                    | true
            a: {gte: 3, lt: 10}               | {a: 10}                     | false
            a: {gt: 3, lte: 10}               | {a: 3}                      | false
            a: {gt: 3, lte: 10}               | {a: 10}                     | true
            a: {gte: 3, lt: 10}               | {a: [1, 20]}                | false
            a: {GT: 3}                        | {a: '5'}                    | false
            a: [0, {gt: 100}]                 | {a: 101}                    | true
            phone.prefix: '+44'               | {phone: {prefix: '+44'}}    | true
            tags.sentry\\.release: v1          | {tags: {sentry.release: v1}} | true
            """)
    void matches(String condition, String payload, boolean expected) {
        assertThat(where(condition).matches(yaml(payload))).isEqualTo(expected);
        assertThat(where(condition).whyNot(yaml(payload)).isEmpty()).isEqualTo(expected);
    }

    @Test
    void comparesNumbersOfEveryJavaType() {
        Condition condition = Condition.of(Map.of("a", List.of(new BigDecimal("0.10"), 7L)));
        assertThat(List.<Object>of(0.1f, 0.1, (short) 7, BigInteger.valueOf(7), new BigDecimal("7.00")))
                .allMatch(number -> condition.matches(Json.tree(Map.of("a", number))));
        assertThat(List.<Object>of(Double.NaN, Double.POSITIVE_INFINITY, new BigDecimal("1e999999999")))
                .noneMatch(number -> condition.matches(Json.object().set("a", Json.tree(number))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {a: 1, t: {s: [open, new]}} | {a: 1, t: {s: closed}} | t.s: expected "new" or "open", found "closed"
            id: 42                      | {id: '42'}             | id: expected 42, found "42"
            n: {gte: 3, lt: 10}         | {}                     | n: expected a number >= 3 and < 10, found nothing
            n: {exists: false}          | {n: {a: 1}}            | n: expected no value, found an object
            n: {not: 1}                 | {n: [1,2,3,4,5,6,7]}   | n: expected anything but (1), found 1, 2, 3, 4, 5 and 2 more
            """)
    void saysWhichFieldFailed(String condition, String payload, String reason) {
        assertThat(where(condition).whyNot(yaml(payload))).contains(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a: []                 | a: is empty
            a: {}                 | a: is empty
            a: {regex: x.*}       | a.regex: is no operator
            a: {'>=': 3}          | a.>=: is no operator
            a: {$in: [1]}         | a.$in: is no operator
            a: {gt: 1, b: 2}      | a.b: is no operator
            a: [{b: 2}]           | a[0].b: is no operator
            a: {gt: '3'}          | a.gt: must be a number
            a: {gt: 3, lt: 3}     | a: no number lies in this range
            a: {gt: 3, gte: 4}    | a.gte: cannot be used together with gt
            a: {exists: maybe}    | a.exists: must be true or false
            a: {prefix: ''}       | a.prefix: must be text that is not empty
            a..b: 1               | has an empty name
            labels[0].name: bug   | must be names and dots alone
            not: {a: 1}           | not: must be under the field
            status = open         | must be an object
            """)
    void refuses(String condition, String message) {
        assertThatThrownBy(() -> where(condition))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void equalsAConditionThatMeansTheSame() {
        assertThat(where("{t: {s: [a, b]}, n: 1}"))
                .isEqualTo(where("{n: 1.0, t.s: [b, a]}"))
                .isNotEqualTo(where("{n: '1', t.s: [b, a]}"));
    }

    @Test
    void isNotChangedThroughItsTree() {
        ObjectNode tree = Json.object().put("a", 1);
        Condition condition = Condition.of(tree);
        tree.put("a", 2);
        ((ObjectNode) condition.toJson()).put("a", 3);
        assertThat(condition.toJson()).isEqualTo(yaml("a: 1"));
    }
}
