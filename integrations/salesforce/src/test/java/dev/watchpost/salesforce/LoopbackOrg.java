package dev.watchpost.salesforce;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.watchpost.internal.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A made-up org that follows Salesforce's documented token flow, literal syntax, paging and errors. */
final class LoopbackOrg implements AutoCloseable {
    static final String SECRET = "made-up secret&=+";

    private static final int PAGE_SIZE = 8;
    private static final Set<String> FIELDS = Set.of(
            "id",
            "name",
            "tier__c",
            "owner.name",
            "account_manager__r.name",
            "account_executive__r.name",
            "growth_manager__r.name");
    private static final Pattern SOQL = Pattern.compile(
            "SELECT (.+?) FROM Account WHERE (\\w+) = '((?:[^'\\\\\\n]|\\\\['\"\\\\nrtbf])*)' ORDER BY Name, Id LIMIT (\\d+)");

    final List<JsonNode> accounts = new CopyOnWriteArrayList<>();
    final AtomicInteger logins = new AtomicInteger();
    volatile boolean overLimit;
    volatile boolean tokensLastOnePage;
    volatile boolean refusesEveryToken;
    volatile String nextPagePrefix = "";
    volatile int busyStatus;

    private final HttpServer server;
    private String token = "";
    private List<JsonNode> cursor = List.of();

    LoopbackOrg() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/services/oauth2/token", this::token);
        server.createContext("/services/data/v63.0/query", this::query);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private void token(HttpExchange exchange) throws IOException {
        Map<String, String> form = form(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        if (!form.equals(Map.of("grant_type", "client_credentials", "client_id", "app", "client_secret", SECRET))) {
            send(exchange, 400, Map.of("error", "invalid_client", "error_description", "refused " + form));
            return;
        }
        token = "00D!" + server.getAddress().getPort() + "." + logins.incrementAndGet();
        send(exchange, 200, Map.of("access_token", token, "instance_url", url(), "token_type", "Bearer"));
    }

    private void query(HttpExchange exchange) throws IOException {
        if (refusesEveryToken
                || !("Bearer " + token).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
            error(exchange, 401, "INVALID_SESSION_ID");
        } else if (busyStatus != 0) {
            exchange.getResponseHeaders().set("Retry-After", "1772442030000");
            error(exchange, busyStatus, "SERVER_UNAVAILABLE");
        } else if (overLimit) {
            error(exchange, 403, "REQUEST_LIMIT_EXCEEDED");
        } else if (exchange.getRequestURI().getRawQuery() == null) {
            page(exchange);
        } else {
            select(
                    exchange,
                    SOQL.matcher(form(exchange.getRequestURI().getRawQuery()).get("q")));
        }
    }

    private void select(HttpExchange exchange, Matcher soql) throws IOException {
        if (!soql.matches()) {
            error(exchange, 400, "MALFORMED_QUERY");
            return;
        }
        List<String> selected = List.of(soql.group(1).toLowerCase(Locale.ROOT).split(", "));
        if (!FIELDS.containsAll(selected) || Set.copyOf(selected).size() < selected.size()) {
            error(exchange, 400, "INVALID_FIELD");
            return;
        }
        cursor = accounts.stream()
                .filter(account -> account.path(soql.group(2))
                        .asText()
                        .equalsIgnoreCase(soql.group(3).translateEscapes()))
                .limit(Long.parseLong(soql.group(4)))
                .toList();
        page(exchange);
    }

    private void page(HttpExchange exchange) throws IOException {
        List<JsonNode> records = cursor.stream().limit(PAGE_SIZE).toList();
        cursor = cursor.subList(records.size(), cursor.size());
        ObjectNode page = Json.object().put("done", cursor.isEmpty()).set("records", Json.tree(records));
        if (!cursor.isEmpty()) {
            page.put("nextRecordsUrl", nextPagePrefix + "/services/data/v63.0/query/01g-next");
        }
        token = tokensLastOnePage ? "expired" : token;
        send(exchange, 200, page);
    }

    private static Map<String, String> form(String encoded) {
        return Arrays.stream(encoded.split("&"))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> URLDecoder.decode(pair[1], UTF_8)));
    }

    private static void error(HttpExchange exchange, int status, String code) throws IOException {
        send(exchange, status, List.of(Map.of("errorCode", code, "message", "Refused.")));
    }

    private static void send(HttpExchange exchange, int status, Object body) throws IOException {
        byte[] bytes = Json.write(body).getBytes(UTF_8);
        try (exchange) {
            exchange.sendResponseHeaders(status, bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
