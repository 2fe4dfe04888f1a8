package dev.watchpost.run.internal.agent;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.tool.Tool;
import java.util.List;
import java.util.regex.Pattern;

/** Knows a tool call that a model wrote into its answer, where nothing ran it, from an account of its work. */
final class TextCalls {
    /** The marks of the chat templates that servers sometimes fail to parse. */
    private static final Pattern MARKUP = Pattern.compile(
            "(?i)</?(\\w+:)?(tool_calls?|tool_use|tool_code|function_calls?|invoke)\\b|<function[= >]|\\[TOOL_(CALLS|REQUEST)]"
                    + "|<[|｜](python_tag|tool)|to=functions\\.|\"(tool_calls|function_?call)\"\\s*:|```tool");

    private static final Pattern NAMED_WITH_ARGUMENTS =
            Pattern.compile("(?im)[\"']?\\b(arguments|parameters|args|input|action_input)[\"']?\\s*:");

    /** %s stands for a tool's name. */
    private static final String APPLIED =
            "(?i)(?<![\\w-])%1$s[\"'`]?\\s*(\\(\\s*([{\"']|\\w+\\s*[=:,])|[:=]?\\s*(```\\w*\\s*)?\\{)|<%1$s[\\s>]";

    private static final String NAMED = "(?im)(name|tool|function|action)[\"']?\\s*:\\s*[\"']?(\\w+\\.)?%s(?![\\w-])";

    private TextCalls() {}

    static boolean isIn(String answer, List<Tool> offered) {
        return !offered.isEmpty()
                && (MARKUP.matcher(answer).find() || offered.stream().anyMatch(tool -> calls(answer, tool)));
    }

    private static boolean calls(String answer, Tool tool) {
        String name = Pattern.quote(tool.name());
        return Pattern.compile(APPLIED.formatted(name)).matcher(answer).find()
                || (Pattern.compile(NAMED.formatted(name)).matcher(answer).find()
                        && NAMED_WITH_ARGUMENTS.matcher(answer).find())
                || (tool.effect() == Tool.Effect.NOTIFIES
                        && hasBareArguments(answer, tool.inputSchema().path("required")));
    }

    /** One argument alone, such as {@code text}, is too common a key to mean anything. */
    private static boolean hasBareArguments(String answer, JsonNode required) {
        return required.size() > 1
                && required.valueStream()
                        .allMatch(key -> Pattern.compile("[\"']" + Pattern.quote(key.asText()) + "[\"']\\s*:")
                                .matcher(answer)
                                .find());
    }
}
