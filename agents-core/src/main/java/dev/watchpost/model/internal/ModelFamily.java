package dev.watchpost.model.internal;

import java.util.Arrays;
import java.util.regex.Pattern;

/** The models that make demands of their own on a conversation, whichever server or framework they are behind. */
public enum ModelFamily {
    /** Refuses a thinking block once anything before it has changed. */
    CLAUDE("claude|anthropic"),
    /** Wants a signature on each earlier tool call. */
    GEMINI("gemini"),
    /** Wants reasoning on each earlier reply. Servers of the older R1 and its distillations refuse that field. */
    DEEPSEEK("deepseek(?!.*(r1|distill))"),
    /** Wants call ids of nine letters and digits. */
    MISTRAL("(mis|mix|minis|magis|codes|devs)tral"),
    OTHER("(?!)");

    /** What Google documents as the signature of a call that Gemini did not make. */
    public static final String UNSIGNED = "skip_thought_signature_validator";

    /** Stands for reasoning that there never was. Not blank, since frameworks leave out what is. */
    public static final String NO_REASONING = "(none)";

    private final Pattern names;

    ModelFamily(String names) {
        this.names = Pattern.compile(names, Pattern.CASE_INSENSITIVE);
    }

    /** The family that the name tells of, or else the one that the provider's does. */
    public static ModelFamily of(String model, String provider) {
        ModelFamily named = in(model);
        return named == OTHER ? in(provider) : named;
    }

    private static ModelFamily in(String name) {
        return Arrays.stream(values())
                .filter(family -> family.names.matcher(name).find())
                .findFirst()
                .orElse(OTHER);
    }
}
