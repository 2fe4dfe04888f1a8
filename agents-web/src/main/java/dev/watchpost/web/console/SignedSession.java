package dev.watchpost.web.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.watchpost.internal.Text;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * A browser's session, as its cookie says. The cookie is signed with the hash of the token that was traded for it, so
 * every node that has the token knows it, and none does once the token is withdrawn.
 *
 * @param keyName says which token signed it, and nothing about that token
 */
record SignedSession(String keyName, String id, Instant expires, String signature) {
    private static final String ALGORITHM = "HmacSHA256";
    private static final Pattern COOKIE = Pattern.compile("([0-9a-f]{16})-([0-9a-f]{32})-([0-9]{1,18})-([0-9a-f]{64})");

    static SignedSession sign(String key, String id, Instant expires) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(key.getBytes(UTF_8), ALGORITHM));
            byte[] signature = mac.doFinal((id + "-" + expires.toEpochMilli()).getBytes(UTF_8));
            return new SignedSession(nameOf(key), id, expires, HexFormat.of().formatHex(signature));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JDK has " + ALGORITHM, e);
        }
    }

    static String nameOf(String key) {
        return Text.sha256(key).substring(0, 16);
    }

    static Optional<SignedSession> parse(String cookie) {
        return Optional.of(COOKIE.matcher(cookie))
                .filter(Matcher::matches)
                .map(parts -> new SignedSession(
                        parts.group(1),
                        parts.group(2),
                        Instant.ofEpochMilli(Long.parseLong(parts.group(3))),
                        parts.group(4)));
    }

    boolean isSignedWith(String key) {
        return MessageDigest.isEqual(
                signature.getBytes(UTF_8), sign(key, id, expires).signature.getBytes(UTF_8));
    }

    String cookie() {
        return String.join("-", keyName, id, Long.toString(expires.toEpochMilli()), signature);
    }
}
