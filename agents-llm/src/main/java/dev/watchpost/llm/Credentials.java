package dev.watchpost.llm;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.ModelException.Kind;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import okhttp3.Headers;
import okhttp3.HttpUrl;

/** The key and the headers of a client, asked of their suppliers anew for each request. */
final class Credentials {
    /** One request's headers, and what blanks their values in a message. */
    record Issued(Headers headers, Redactor redactor) {}

    private final Map<String, Supplier<String>> headers = new LinkedHashMap<>();
    private final HttpUrl baseUrl;

    /** @param keyPrefix what comes before the key in its header */
    Credentials(ClientSettings settings, String keyHeader, String keyPrefix) {
        Supplier<String> key = settings.apiKey;
        if (key != null) {
            headers.put(keyHeader, () -> keyPrefix + ask("apiKey", key));
        }
        settings.headers.forEach((name, value) -> headers.put(name, () -> ask("header " + name, value)));
        baseUrl = settings.baseUrl;
    }

    Issued issue() {
        Headers.Builder issued = new Headers.Builder();
        headers.forEach((name, value) -> issued.set(name, value.get()));
        return new Issued(issued.build(), new Redactor(issued.build(), baseUrl));
    }

    /** A failure passes, as an identity provider's outage does. Its text is left out, since it may quote a secret. */
    private static String ask(String setting, Supplier<String> supplier) {
        String value;
        try {
            value = supplier.get();
        } catch (RuntimeException e) {
            throw new ModelException(
                    Kind.PASSING,
                    "the supplier of " + setting + " threw " + e.getClass().getName());
        }
        if (value == null) {
            throw new ModelException(Kind.PASSING, "the supplier of " + setting + " gave nothing");
        }
        try {
            return ClientSettings.headerValue("what the supplier of " + setting + " gave", value);
        } catch (InvalidInputException e) {
            throw new ModelException(Kind.PERMANENT, String.valueOf(e.getMessage()));
        }
    }
}
