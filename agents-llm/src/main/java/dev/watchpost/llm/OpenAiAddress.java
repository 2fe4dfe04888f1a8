package dev.watchpost.llm;

import java.util.List;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** What a base URL says about a server that speaks OpenAI's formats, and where its two APIs are. */
final class OpenAiAddress {
    private static final Pattern AZURE = Pattern.compile(
            ".*\\.(openai|cognitiveservices|services\\.ai|api\\.cognitive)\\.(azure|microsoft)\\.(com|us|cn)");

    private final HttpUrl base;
    private final List<String> path;

    OpenAiAddress(HttpUrl base) {
        this.base = base;
        this.path = ClientSettings.segments(base);
    }

    boolean isOpenAi() {
        return base.host().endsWith(".openai.com");
    }

    boolean isAzure() {
        return AZURE.matcher(base.host()).matches();
    }

    boolean namesResponses() {
        return !path.isEmpty() && path.get(path.size() - 1).equals("responses");
    }

    HttpUrl chatCompletions() {
        return ClientSettings.endingIn(root(), "chat", "completions");
    }

    /** Azure has no Responses API under a deployment's own path. */
    HttpUrl responses() {
        return ClientSettings.endingIn(isAzure() && path.contains("deployments") ? azureRoot() : root(), "responses");
    }

    /** Azure's portal shows a resource's address with no path. */
    private HttpUrl root() {
        if (isAzure() && path.isEmpty()) {
            return azureRoot();
        }
        return base.newBuilder()
                .encodedPath(base.encodedPath().replaceFirst("/(chat/completions|responses)/*$", "/"))
                .build();
    }

    private HttpUrl azureRoot() {
        return base.newBuilder()
                .encodedPath("/openai/v1")
                .removeAllQueryParameters("api-version")
                .build();
    }
}
