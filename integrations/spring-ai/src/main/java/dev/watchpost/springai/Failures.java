package dev.watchpost.springai;

import dev.watchpost.internal.Json;
import dev.watchpost.model.internal.Accessors;
import dev.watchpost.model.internal.ProviderError;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the provider's answer in the exceptions of Spring AI and of the vendors' SDKs beneath it. */
final class Failures {
    private static final String TRANSIENT = "org.springframework.ai.retry.TransientAiException";
    private static final String NON_TRANSIENT = "org.springframework.ai.retry.NonTransientAiException";
    /** How Spring AI's own HTTP clients write a status and a body. */
    private static final Pattern STATUS_AND_BODY = Pattern.compile("(?:HTTP )?(\\d{3}) - (.*)", Pattern.DOTALL);

    private Failures() {}

    static boolean isPermanent(Throwable cause) {
        return Accessors.isA(cause, NON_TRANSIENT);
    }

    static Optional<ProviderError> httpError(Throwable cause) {
        Matcher written = STATUS_AND_BODY.matcher(String.valueOf(cause.getMessage()));
        if ((isPermanent(cause) || Accessors.isA(cause, TRANSIENT)) && written.matches()) {
            return Optional.of(
                    new ProviderError(Integer.parseInt(written.group(1)), name -> Optional.empty(), written.group(2)));
        }
        long status = Accessors.number(
                cause, Accessors.isA(cause, "com.google.genai.errors.ApiException") ? "code" : "statusCode");
        return status == 0
                ? Optional.empty()
                : Optional.of(new ProviderError((int) status, name -> header(cause, name), body(cause)));
    }

    /** OpenAI's and Anthropic's SDKs keep the body; the others have at least the provider's words. */
    private static String body(Throwable cause) {
        return Accessors.get(cause, "body")
                .filter(body -> Accessors.get(body, "asObject", "get").isPresent())
                .map(Json::write)
                .orElseGet(
                        () -> Json.object().put("message", cause.getMessage()).toString());
    }

    private static Optional<String> header(Throwable cause, String name) {
        return Accessors.get(cause, "headers").flatMap(headers -> {
            try {
                Object values =
                        headers.getClass().getMethod("values", String.class).invoke(headers, name);
                return ((List<?>) values).stream().findFirst().map(String::valueOf);
            } catch (ReflectiveOperationException e) {
                return Optional.empty();
            }
        });
    }
}
