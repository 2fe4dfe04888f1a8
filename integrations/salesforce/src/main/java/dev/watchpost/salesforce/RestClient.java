package dev.watchpost.salesforce;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.JsonLimits;
import dev.watchpost.internal.PassingFault;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import okhttp3.FormBody;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** Runs queries over Salesforce's REST API, with one token for each tenant. */
final class RestClient {
    private static final int MAX_REPLY_BYTES = 4 << 20;
    private static final int MAX_PAGES = 25;
    private static final Pattern ERROR_CODE = Pattern.compile("[A-Za-z_]{1,60}");
    private static final Pattern TOKEN = Pattern.compile("[!-~]+");

    /** A failure in words that are safe for a model and a run's record: Salesforce's codes, and none of its text. */
    static final class Failure extends Exception {
        Failure(String message) {
            super(message);
        }
    }

    record Records(HttpUrl instance, List<JsonNode> records) {}

    private record Login(SalesforceCredentials credentials, HttpUrl instance, String token) {}

    private record Answer(int status, JsonNode body) {}

    private final Map<String, Login> logins = new ConcurrentHashMap<>();
    private final OkHttpClient http;
    private final String queryPath;

    RestClient(String apiVersion, Duration timeout) {
        http = new OkHttpClient.Builder()
                .followRedirects(false)
                // OkHttp reads this wait as an int, and throws if it overflows. Nothing here waits.
                .addNetworkInterceptor(chain -> chain.proceed(chain.request())
                        .newBuilder()
                        .removeHeader("Retry-After")
                        .build())
                .callTimeout(timeout)
                .readTimeout(timeout)
                .build();
        queryPath = "/services/data/v" + apiVersion + "/query";
    }

    /** The query's records, page after page until there are enough. */
    Records query(String tenant, SalesforceCredentials credentials, String soql, int enough) throws Failure {
        Login login = logins.get(tenant);
        if (login == null || !login.credentials().equals(credentials)) {
            login = logIn(tenant, credentials);
        }
        List<JsonNode> records = new ArrayList<>();
        String target = queryPath + "?q=" + URLEncoder.encode(soql, UTF_8);
        for (int page = 0; page < MAX_PAGES; page++) {
            Answer answer = get(login, target);
            if (answer.status() == 401) { // A token does not say when it expires.
                login = logIn(tenant, credentials);
                answer = get(login, target);
            }
            if (answer.status() != 200 || !answer.body().path("records").isArray()) {
                throw refusal("the query", answer, login.token());
            }
            answer.body().path("records").forEach(records::add);
            if (answer.body().path("done").asBoolean(true) || records.size() >= enough) {
                return new Records(login.instance(), records);
            }
            target = answer.body().path("nextRecordsUrl").asText();
        }
        throw new Failure("Salesforce's answer did not end after " + MAX_PAGES + " pages.");
    }

    private Login logIn(String tenant, SalesforceCredentials credentials) throws Failure {
        Answer answer = send(new Request.Builder()
                .url(credentials
                        .domain
                        .newBuilder()
                        .encodedPath("/services/oauth2/token")
                        .build())
                .post(new FormBody.Builder()
                        .add("grant_type", "client_credentials")
                        .add("client_id", credentials.clientId)
                        .add("client_secret", credentials.clientSecret)
                        .build()));
        String token = answer.body().path("access_token").asText();
        Optional<HttpUrl> instance =
                SalesforceCredentials.secure(answer.body().path("instance_url").asText());
        if (answer.status() != 200 || !TOKEN.matcher(token).matches() || instance.isEmpty()) {
            throw refusal("the login", answer, credentials.clientSecret);
        }
        Login login = new Login(credentials, instance.get(), token);
        logins.put(tenant, login);
        return login;
    }

    private Answer get(Login login, String target) throws Failure {
        HttpUrl url = target.startsWith("/services/data/") ? login.instance().resolve(target) : null;
        if (url == null) {
            throw new Failure("Salesforce named a next page outside its API, which was not fetched.");
        }
        return send(new Request.Builder().url(url).header("Authorization", "Bearer " + login.token()));
    }

    private Answer send(Request.Builder request) throws Failure {
        try (Response response = http.newCall(
                        request.header("Accept", "application/json").build())
                .execute()) {
            if (response.body().source().request(MAX_REPLY_BYTES + 1L)) {
                throw new Failure("Salesforce's answer is larger than " + MAX_REPLY_BYTES + " bytes.");
            }
            return new Answer(
                    response.code(), JsonLimits.parseReply(response.body().string()));
        } catch (IOException e) {
            throw PassingFault.unavailable(
                    "Salesforce cannot be reached (" + e.getClass().getSimpleName() + ").", null);
        }
    }

    /** @throws PassingFault if the answer says to come back later */
    private static Failure refusal(String what, Answer answer, String secret) {
        JsonNode error = answer.body().isArray() ? answer.body().path(0) : answer.body();
        String code = error.path("errorCode").asText(error.path("error").asText());
        String advice = switch (code) {
            case "INVALID_FIELD" -> " An operator must check the configured field names.";
            case "REQUEST_LIMIT_EXCEEDED" -> " The org's API allowance is used up; do not ask again in this run.";
            default -> "";
        };
        String message = "Salesforce did not accept " + what + ": HTTP " + answer.status()
                + (ERROR_CODE.matcher(code).matches() && !code.contains(secret) ? " " + code : "") + "." + advice;
        if (answer.status() >= 500
                || answer.status() == 408
                || answer.status() == 429
                || code.equals("REQUEST_LIMIT_EXCEEDED")) {
            throw PassingFault.unavailable(message, null);
        }
        return new Failure(message);
    }
}
