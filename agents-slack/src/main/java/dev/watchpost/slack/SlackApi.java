package dev.watchpost.slack;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.JsonLimits;
import dev.watchpost.internal.Text;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import okhttp3.FormBody;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSink;

/**
 * Makes single calls to the Web API.
 *
 * <p>Every call has a connection of its own. A pooled one may have been closed by the other side, and a request written
 * into it fails exactly as a lost reply does; a handshake is cheap at one message a second, and an unknown outcome is
 * not. It also makes the one distinction that matters exact: a failure before the connection stood sent nothing.
 */
final class SlackApi {
    static final String DEFAULT_ADDRESS = "https://slack.com/api/";
    /** Where a reply holds the token's scopes, which Slack tells in a header. */
    static final String SCOPES = "x-oauth-scopes";

    private static final long MAX_REPLY_BYTES = 16L << 20;

    private final HttpUrl baseUrl;
    private final OkHttpClient http;

    SlackApi(HttpUrl baseUrl, Duration timeout) {
        this.baseUrl = baseUrl;
        this.http = new OkHttpClient.Builder()
                .protocols(List.of(Protocol.HTTP_1_1))
                .retryOnConnectionFailure(false)
                .followRedirects(false)
                .callTimeout(timeout)
                .connectTimeout(timeout)
                .readTimeout(timeout)
                .writeTimeout(timeout)
                .addNetworkInterceptor(SlackApi::noteConnected)
                .build();
    }

    static HttpUrl address(String baseUrl) {
        HttpUrl parsed = HttpUrl.parse(baseUrl);
        if (parsed == null) {
            throw new InvalidInputException("Slack baseUrl", "must be an http or https address");
        }
        return parsed;
    }

    /** The reply, if it says {@code ok}; otherwise throws {@link SlackFailure}. */
    JsonNode call(String token, String method, Map<String, String> arguments) {
        SingleUseForm form = new SingleUseForm(arguments);
        Request request = new Request.Builder()
                .url(baseUrl.newBuilder().addPathSegment(method).build())
                .header("Authorization", "Bearer " + token)
                .header("Connection", "close")
                .tag(SingleUseForm.class, form)
                .post(form)
                .build();
        try (Response response = http.newCall(request).execute()) {
            if (!response.isSuccessful()) {
                throw SlackErrors.ofStatus(method, response.code(), response.header("Retry-After"));
            }
            JsonNode reply =
                    JsonLimits.parseReply(response.peekBody(MAX_REPLY_BYTES).string());
            if (reply.isMissingNode()) {
                throw SlackFailure.inDoubt(method + ": Slack's reply was not JSON");
            }
            if (!reply.path("ok").asBoolean()) {
                throw SlackErrors.ofReply(method, reply, arguments.get("channel"), response.header("Retry-After"))
                        .hiding(token);
            }
            String scopes = response.header(SCOPES);
            return scopes == null ? reply : ((ObjectNode) reply).set(SCOPES, Json.tree(scopes.split("\\s*,\\s*", -1)));
        } catch (IOException | NumberFormatException e) {
            // OkHttp throws the latter when a 503's Retry-After overflows an int.
            String cause = " (" + e.getClass().getSimpleName() + ")";
            throw form.connected
                    ? SlackFailure.inDoubt(method + ": no reply from Slack" + cause)
                    : SlackFailure.passing(method + ": could not connect to " + baseUrl.host() + cause);
        }
    }

    private static Response noteConnected(Interceptor.Chain chain) throws IOException {
        requireNonNull(chain.request().tag(SingleUseForm.class)).connected = true;
        return chain.proceed(chain.request());
    }

    /** Even with retries off, OkHttp repeats a request after some replies, unless its body is one-shot. */
    private static final class SingleUseForm extends RequestBody {
        private final FormBody form;
        private boolean connected;

        SingleUseForm(Map<String, String> arguments) {
            FormBody.Builder builder = new FormBody.Builder();
            arguments.forEach((name, value) -> builder.add(name, Text.clean(value)));
            this.form = builder.build();
        }

        @Override
        public MediaType contentType() {
            return form.contentType();
        }

        @Override
        public long contentLength() {
            return form.contentLength();
        }

        @Override
        public void writeTo(BufferedSink sink) throws IOException {
            form.writeTo(sink);
        }

        @Override
        public boolean isOneShot() {
            return true;
        }
    }
}
