package dev.watchpost.web.console;

import static java.util.Objects.requireNonNull;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Text;
import dev.watchpost.web.WebRequest;
import java.net.URI;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Knows people by secret tokens. A program sends one as {@code Authorization: Bearer}; a browser trades one for a
 * session cookie on the console's sign-in page. The console honours that cookie on every node that has the
 * token. A one-time link, and the session that it gives, live in this object and so on one node. Thread-safe.
 */
public final class TokenAuthenticator implements Authenticator {
    static final String COOKIE = "watchpost_session";

    private static final Pattern TOKEN = Pattern.compile("[!-~]{16,512}");
    private static final Pattern BEARER = Pattern.compile("(?i)Bearer +(\\S+)");
    private static final Pattern SESSION = Pattern.compile("(?:^|[;,] *)" + COOKIE + "=([\\w-]+)");
    private static final Duration ONE_TIME_TOKEN_LIFE = Duration.ofHours(1);
    private static final int MAX_GRANTS = 10_000;

    private final Map<String, ConsoleUser> byTokenHash;
    private final Map<String, String> tokenHashesByKeyName;
    private final InstantSource clock;
    private final SecureRandom random = new SecureRandom();
    private final Grants oneTimeTokens;
    private final Grants sessions;

    private TokenAuthenticator(Builder builder) {
        byTokenHash = Map.copyOf(builder.byTokenHash);
        tokenHashesByKeyName = byTokenHash.keySet().stream()
                .collect(Collectors.toUnmodifiableMap(SignedSession::nameOf, hash -> hash));
        clock = builder.clock;
        oneTimeTokens = new Grants(ONE_TIME_TOKEN_LIFE);
        sessions = new Grants(builder.sessionLife);
    }

    /** Starts describing an authenticator. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * A link that signs this person in once, within an hour. Its token is in the fragment, which browsers do not send,
     * so it reaches no access log.
     *
     * @param console where the console is mounted, such as {@code https://example.com/watchpost/}
     */
    public URI oneTimeLink(URI console, ConsoleUser user) {
        return URI.create(console.toString().replaceFirst("/?$", "/") + "#/sign-in?token=" + oneTimeTokens.issue(user));
    }

    @Override
    public Optional<ConsoleUser> authenticate(WebRequest request) {
        Matcher bearer = BEARER.matcher(request.headers().getOrDefault("Authorization", ""));
        if (bearer.matches()) {
            return owner(bearer.group(1));
        }
        return sessionIds(request).flatMap(id -> sessions.find(id).stream()).findFirst();
    }

    /** Trades a token for a new session's id. */
    Optional<String> signIn(String token) {
        return oneTimeTokens
                .take(token)
                .map(sessions::issue)
                .or(() -> owner(token).map(user -> {
                    String id = HexFormat.of().formatHex(randomBytes(16));
                    return sessions.keep(
                            SignedSession.sign(
                                            Text.sha256(token),
                                            id,
                                            clock.instant().plus(sessions.life))
                                    .cookie(),
                            user);
                }));
    }

    /** A session that some node gave for a token. Only the store knows whether it has been signed out of. */
    record Shared(ConsoleUser user, SignedSession session) {}

    Optional<Shared> sharedSession(WebRequest request) {
        if (BEARER.matcher(request.headers().getOrDefault("Authorization", "")).matches()) {
            return Optional.empty();
        }
        return sessionIds(request)
                .flatMap(cookie -> SignedSession.parse(cookie).stream())
                .filter(session -> session.expires().isAfter(clock.instant()))
                .flatMap(session -> Stream.ofNullable(tokenHashesByKeyName.get(session.keyName()))
                        .filter(session::isSignedWith)
                        .map(hash -> new Shared(requireNonNull(byTokenHash.get(hash)), session)))
                .findFirst();
    }

    private byte[] randomBytes(int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }

    void signOut(WebRequest request) {
        sessionIds(request).forEach(sessions::take);
    }

    /** Secrets are looked up by their hash, so the time that a look-up takes says nothing about them. */
    private Optional<ConsoleUser> owner(String token) {
        return Optional.ofNullable(byTokenHash.get(Text.sha256(token)));
    }

    private static Stream<String> sessionIds(WebRequest request) {
        return SESSION.matcher(request.headers().getOrDefault("Cookie", ""))
                .results()
                .map(cookie -> cookie.group(1));
    }

    private record Grant(ConsoleUser user, Instant expires) {}

    /** Random secrets that stand for someone for a while. The oldest goes when there are too many. */
    private final class Grants {
        private final Duration life;
        private final Map<String, Grant> byHash = new LinkedHashMap<>();

        Grants(Duration life) {
            this.life = life;
        }

        String issue(ConsoleUser user) {
            return keep(Base64.getUrlEncoder().withoutPadding().encodeToString(randomBytes(32)), user);
        }

        synchronized String keep(String secret, ConsoleUser user) {
            if (byHash.size() == MAX_GRANTS) {
                byHash.remove(byHash.keySet().iterator().next());
            }
            byHash.put(Text.sha256(secret), new Grant(user, clock.instant().plus(life)));
            return secret;
        }

        synchronized Optional<ConsoleUser> find(String secret) {
            return userOf(byHash.get(Text.sha256(secret)));
        }

        synchronized Optional<ConsoleUser> take(String secret) {
            return userOf(byHash.remove(Text.sha256(secret)));
        }

        private Optional<ConsoleUser> userOf(@Nullable Grant grant) {
            return Optional.ofNullable(grant)
                    .filter(held -> held.expires.isAfter(clock.instant()))
                    .map(Grant::user);
        }
    }

    /** Describes a {@link TokenAuthenticator}. Not thread-safe. */
    public static final class Builder {
        private final Map<String, ConsoleUser> byTokenHash = new HashMap<>();
        private InstantSource clock = InstantSource.system();
        private Duration sessionLife = Duration.ofHours(12);

        private Builder() {}

        /**
         * Adds a token that never expires.
         *
         * @throws InvalidInputException unless it is 16 to 512 printable ASCII characters without spaces, and new
         */
        public Builder token(String token, ConsoleUser user) {
            if (!TOKEN.matcher(token).matches()) {
                throw new InvalidInputException(
                        "token", "must be 16 to 512 printable ASCII characters, without spaces");
            }
            if (byTokenHash.putIfAbsent(Text.sha256(token), user) != null) {
                throw new InvalidInputException("token", "is given twice");
            }
            return this;
        }

        /** How long a browser stays signed in; 12 hours by default. */
        public Builder sessionLife(Duration life) {
            if (life.isNegative() || life.isZero()) {
                throw new InvalidInputException("sessionLife", "must be longer than zero");
            }
            sessionLife = life;
            return this;
        }

        /** The clock by which sessions and links expire; the system's by default. */
        public Builder clock(InstantSource clock) {
            this.clock = clock;
            return this;
        }

        /** The authenticator. With no tokens, it admits only those who are given a one-time link. */
        public TokenAuthenticator build() {
            return new TokenAuthenticator(this);
        }
    }
}
