package dev.watchpost.llm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.JsonLimits;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.ModelException.Kind;
import dev.watchpost.model.internal.ProviderError;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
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
            // A connection that died idle would cost an attempt in doubt, so none is kept for long.
            .connectionPool(new ConnectionPool(16, 30, TimeUnit.SECONDS))
            .build();
    private final HttpUrl url;
    private final Headers headers;
    private final Redactor redactor;
    private final int maxReplyBytes;
    private final InstantSource clock;

    Endpoint(HttpUrl url, Map<String, String> protocolHeaders, ClientSettings settings) {
        Headers.Builder all = Headers.of(protocolHeaders).newBuilder();
        settings.headers.forEach(all::set);
        this.url = url;
        this.headers = all.build();
        this.redactor = new Redactor(settings);
        this.maxReplyBytes = settings.maxReplyBytes;
        this.clock = settings.clock;
    }

    /** The reply, once it is known to hold what {@code required} points to. */
    JsonNode post(JsonNode json, Duration timeout, String required) {
        SendOnce body = new SendOnce(Json.write(json).getBytes(UTF_8));
        Call call = http.newCall(
                new Request.Builder().url(url).headers(headers).post(body).build());
        call.timeout().timeout(Math.max(1, timeout.toMillis()), TimeUnit.MILLISECONDS); // Zero would mean no limit.
        try (Response response = call.execute()) {
            if (!response.isSuccessful()) {
                throw refusal(response, errorBody(response));
            }
            return read(response, required);
        } catch (IOException e) {
            throw noReply(e, body.started, timeout);
        }
    }

    private JsonNode read(Response response, String required) throws IOException {
        BufferedSource source = response.body().source();
        if (source.request(maxReplyBytes + 1L)) {
            throw new ModelException(Kind.IN_DOUBT, where() + " sent a reply of more than " + maxReplyBytes + " bytes");
        }
        String text = response.body().string();
        JsonNode reply = JsonLimits.parseReply(text);
        if (reply.at(required).isContainerNode()) {
            return reply;
        }
        if (reply.hasNonNull("error")) {
            throw refusal(response, text);
        }
        throw new ModelException(
                Kind.IN_DOUBT, where() + " answered " + response.code() + ", but not with a model's reply");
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

    private ModelException refusal(Response response, String body) {
        ProviderError error =
                new ProviderError(response.code(), name -> Optional.ofNullable(response.header(name)), body);
        // A 401 quotes the key, often masked in part, so that no search would find it.
        String detail = response.code() == 401 ? "" : redactor.clean(error.providerMessage());
        String message =
                where() + " answered " + redactor.clean(error.summary()) + (detail.isEmpty() ? "" : ": " + detail);
        return error.toException(message, clock);
    }

    /** The cause is described and not attached, since its text can quote what the server sent. */
    private ModelException noReply(IOException cause, boolean sent, Duration timeout) {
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
