package dev.watchpost.llm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.JsonLimits;
import dev.watchpost.llm.Credentials.Issued;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.ModelException.Kind;
import dev.watchpost.model.internal.ProviderError;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.Call;
import okhttp3.ConnectionPool;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSink;
import okio.BufferedSource;

/** Posts JSON to a provider exactly once, and turns every way in which that can fail into a {@link ModelException}. */
final class Endpoint {
    private final OkHttpClient http = new OkHttpClient.Builder()
            .retryOnConnectionFailure(false)
            .followRedirects(false)
            .addNetworkInterceptor(chain -> withoutAbsurdWait(chain.proceed(chain.request())))
            .readTimeout(Duration.ZERO) // A model is silent while it writes; the call's own timeout bounds that.
            .writeTimeout(Duration.ZERO)
            // A server may close an idle connection at any moment, and a request that is lost so cannot be told from
            // one that was paid for. So none is kept; a handshake is little beside a model's seconds.
            .connectionPool(new ConnectionPool(0, 1, TimeUnit.SECONDS))
            .build();
    private final HttpUrl url;
    private final Headers protocolHeaders;
    private final Credentials credentials;
    private final boolean mayBeWrongApi;
    private final int maxReplyBytes;
    private final InstantSource clock;

    /** The server turned the request away, at no cost, and named the Responses API as the place for it. */
    static final class WrongApi extends RuntimeException {}

    /** @param mayBeWrongApi whether the caller catches {@link WrongApi} */
    Endpoint(
            HttpUrl url,
            Map<String, String> protocolHeaders,
            Credentials credentials,
            boolean mayBeWrongApi,
            ClientSettings settings) {
        this.mayBeWrongApi = mayBeWrongApi;
        this.url = url;
        this.protocolHeaders = Headers.of(protocolHeaders);
        this.credentials = credentials;
        this.maxReplyBytes = settings.maxReplyBytes;
        this.clock = settings.clock;
    }

    /** The reply, once it is known to be one and to tell of no error. */
    JsonNode post(JsonNode json, Duration timeout, Predicate<JsonNode> isReply) {
        Issued issued = credentials.issue();
        Headers.Builder headers = protocolHeaders.newBuilder();
        issued.headers().names().forEach(headers::removeAll);
        SendOnce body = new SendOnce(Json.write(json).getBytes(UTF_8));
        Call call = http.newCall(new Request.Builder()
                .url(url)
                .headers(headers.addAll(issued.headers()).build())
                .post(body)
                .build());
        call.timeout().timeout(Math.max(1, timeout.toMillis()), TimeUnit.MILLISECONDS); // Zero would mean no limit.
        try (Response response = call.execute()) {
            if (!response.isSuccessful()) {
                throw refusal(response, errorBody(response), issued);
            }
            return read(response, isReply, issued);
        } catch (IOException e) {
            throw noReply(e, body.started, timeout, issued.redactor());
        }
    }

    private JsonNode read(Response response, Predicate<JsonNode> isReply, Issued issued) throws IOException {
        BufferedSource source = response.body().source();
        if (source.request(maxReplyBytes + 1L)) {
            throw new ModelException(Kind.IN_DOUBT, where() + " sent a reply of more than " + maxReplyBytes + " bytes");
        }
        JsonNode reply = JsonLimits.parseReply(response.body().string());
        // A gateway whose upstream fails in mid-reply gives the error beside what it has so far.
        for (JsonNode error : List.of(reply.path("error"), reply.at("/choices/0/error"))) {
            boolean said = !(error.isObject() ? error.path("message") : error)
                            .asText("")
                            .isEmpty()
                    && !error.isBoolean();
            if (said || (error.isContainerNode() && !isReply.test(reply))) {
                throw refusal(response, Json.object().set("error", error).toString(), issued);
            }
        }
        if (!isReply.test(reply)) {
            throw new ModelException(
                    Kind.IN_DOUBT, where() + " answered " + response.code() + ", but not with a model's reply");
        }
        return reply;
    }

    /** OkHttp reads a 503's wait as an int and throws if it overflows, as a timestamp sent by mistake does. */
    private static Response withoutAbsurdWait(Response response) {
        return response.headers("Retry-After").stream().anyMatch(wait -> wait.matches("\\d{10,}"))
                ? response.newBuilder().removeHeader("Retry-After").build()
                : response;
    }

    private static String errorBody(Response response) {
        try {
            return response.peekBody(64 << 10).string();
        } catch (IOException e) {
            return ""; // The status alone still says whether to try again.
        }
    }

    private RuntimeException refusal(Response response, String body, Issued issued) {
        Redactor redactor = issued.redactor();
        ProviderError error =
                new ProviderError(response.code(), name -> Optional.ofNullable(response.header(name)), body);
        // A 401 quotes the key, often masked in part, so that no search would find it.
        String detail = response.code() == 401 ? "" : redactor.clean(error.providerMessage());
        String message =
                where() + " answered " + redactor.clean(error.summary()) + (detail.isEmpty() ? "" : ": " + detail);
        if (response.code() == 401 && !credentials.issue().headers().equals(issued.headers())) {
            return new ModelException(Kind.PASSING, message + "; its supplier has a new one");
        }
        return mayBeWrongApi && error.needsResponsesApi() ? new WrongApi() : error.toException(message, clock);
    }

    /** The cause is described and not attached, since its text can quote what the server sent. */
    private ModelException noReply(IOException cause, boolean sent, Duration timeout, Redactor redactor) {
        String reason = redactor.clean(cause.toString());
        if (sent) {
            String how = cause instanceof InterruptedIOException ? " within " + timeout.toMillis() + " ms" : "";
            return new ModelException(Kind.IN_DOUBT, "no reply from " + where() + how + ": " + reason);
        }
        boolean untrusted =
                cause instanceof SSLPeerUnverifiedException || cause.getCause() instanceof CertificateException;
        return new ModelException(untrusted ? Kind.PERMANENT : Kind.PASSING, "cannot reach " + where() + ": " + reason);
    }

    private String where() {
        return url.host() + ":" + url.port() + url.encodedPath();
    }

    /** One-shot, because OkHttp otherwise repeats a request after a 503 or 421 even with its retries off. */
    private static final class SendOnce extends RequestBody {
        private final byte[] bytes;
        private boolean started;

        SendOnce(byte[] bytes) {
            this.bytes = bytes;
        }

        @Override
        public MediaType contentType() {
            return MediaType.get("application/json");
        }

        @Override
        public long contentLength() {
            return bytes.length;
        }

        @Override
        public boolean isOneShot() {
            return true;
        }

        @Override
        public void writeTo(BufferedSink sink) throws IOException {
            started = true;
            sink.write(bytes);
        }
    }
}
