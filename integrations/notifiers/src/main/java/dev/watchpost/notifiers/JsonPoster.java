package dev.watchpost.notifiers;

import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.SendResult;
import dev.watchpost.error.InvalidInputException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import javax.net.ssl.SSLHandshakeException;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSink;
import org.jspecify.annotations.Nullable;

/**
 * Makes single posts to a service that drops repeats. A reason holds the status and never the address or the reply, since
 * either may hold a secret.
 */
final class JsonPoster {
    static final Duration DEFAULT_WAIT = Duration.ofSeconds(30);

    private static final Duration LONGEST_WAIT = Duration.ofHours(1);
    private static final Duration AFTER_REFUSAL = Duration.ofSeconds(5);
    private static final Pattern SECONDS = Pattern.compile("[0-9]{1,9}");

    /** @param retryAfter how long to wait, if the result is one that is worth another try */
    record Outcome(SendResult result, Duration retryAfter) {
        Outcome(SendResult result) {
            this(result, DEFAULT_WAIT);
        }

        /** What a repeat says about an earlier attempt: once it is accepted the message is there, whichever came first. */
        LookUpResult ofRepeat() {
            if (result instanceof SendResult.Sent sent) {
                return new LookUpResult.Found(sent.messageId());
            }
            if (result instanceof SendResult.Retry retry) {
                return new LookUpResult.Retry(retry.after(), retry.reason());
            }
            return result instanceof SendResult.Unknown unknown
                    ? new LookUpResult.Retry(retryAfter, unknown.reason())
                    : new LookUpResult.CannotTell(((SendResult.Rejected) result).reason());
        }
    }

    private final String service;
    private final IntPredicate isAccepted;
    private final IntPredicate isFinal;
    private final OkHttpClient http;

    /** @param isFinal whether a 4xx status means that this message will never be accepted */
    JsonPoster(String service, Duration timeout, IntPredicate isAccepted, IntPredicate isFinal) {
        this.service = service;
        this.isAccepted = isAccepted;
        this.isFinal = isFinal;
        this.http = new OkHttpClient.Builder()
                .protocols(List.of(Protocol.HTTP_1_1))
                .retryOnConnectionFailure(false)
                .followRedirects(false)
                .readTimeout(Duration.ZERO)
                .callTimeout(timeout)
                .build();
    }

    static HttpUrl address(String setting, String url) {
        HttpUrl parsed = url == null ? null : HttpUrl.parse(url.strip());
        if (parsed == null) {
            throw new InvalidInputException(setting, "must be an http or https address");
        }
        return parsed;
    }

    static Duration timeout(String setting, Duration timeout) {
        if (timeout.toMillis() < 1 || timeout.compareTo(Duration.ofMinutes(10)) > 0) {
            throw new InvalidInputException(setting, "must be between a millisecond and ten minutes");
        }
        return timeout;
    }

    Outcome post(HttpUrl url, Map<String, String> headers, byte[] json, String messageId) {
        Request request = new Request.Builder()
                .url(url)
                .headers(Headers.of(headers))
                // A request written into a pooled connection that the server has closed looks like a lost reply.
                .header("Connection", "close")
                .post(new SentOnce(json))
                .build();
        try (Response response = http.newCall(request).execute()) {
            Duration wait = waitOf(response.header("Retry-After"));
            return new Outcome(resultOf(response.code(), wait, messageId), wait);
        } catch (ConnectException | NoRouteToHostException | UnknownHostException | SSLHandshakeException e) {
            return new Outcome(new SendResult.Retry(AFTER_REFUSAL, "could not connect to " + service + cause(e)));
        } catch (IOException | NumberFormatException e) {
            // OkHttp throws the latter when a 503's Retry-After overflows an int.
            return new Outcome(new SendResult.Unknown("no reply from " + service + cause(e)));
        }
    }

    private SendResult resultOf(int status, Duration wait, String messageId) {
        if (isAccepted.test(status)) {
            return new SendResult.Sent(messageId);
        }
        String reason = service + " answered HTTP " + status;
        if (status < 400 || status >= 500) {
            return new SendResult.Unknown(reason);
        }
        return isFinal.test(status) ? new SendResult.Rejected(reason) : new SendResult.Retry(wait, reason);
    }

    private static Duration waitOf(@Nullable String retryAfter) {
        return retryAfter != null && SECONDS.matcher(retryAfter).matches()
                ? Duration.ofSeconds(Math.min(Long.parseLong(retryAfter), LONGEST_WAIT.toSeconds()))
                : DEFAULT_WAIT;
    }

    private static String cause(Exception e) {
        return " (" + e.getClass().getSimpleName() + ")";
    }

    /** Even with retries off, OkHttp repeats a request after some replies, unless its body is one-shot. */
    private static final class SentOnce extends RequestBody {
        private final byte[] json;

        SentOnce(byte[] json) {
            this.json = json;
        }

        @Override
        public boolean isOneShot() {
            return true;
        }

        @Override
        public MediaType contentType() {
            return MediaType.get("application/json");
        }

        @Override
        public long contentLength() {
            return json.length;
        }

        @Override
        public void writeTo(BufferedSink sink) throws IOException {
            sink.write(json);
        }
    }
}
