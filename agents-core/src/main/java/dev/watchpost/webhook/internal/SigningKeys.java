package dev.watchpost.webhook.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.webhook.WebhookRequest;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The HMAC-SHA256 keys that an endpoint accepts: one, or more while its secret is being changed. */
public final class SigningKeys {
    private static final String ALGORITHM = "HmacSHA256";

    private final List<SecretKeySpec> keys;

    private SigningKeys(List<SecretKeySpec> keys) {
        this.keys = keys;
    }

    /** Keys that are the secrets' own text. */
    public static SigningKeys ofText(String... secrets) {
        return of(secret -> secret.getBytes(UTF_8), secrets);
    }

    /** Keys from secrets as Standard Webhooks spells them. */
    public static SigningKeys ofStandard(String... secrets) {
        return of(SigningKeys::decodeStandard, secrets);
    }

    /** Keys decoded from secrets, less the line break that a secret read from a file ends with. */
    public static SigningKeys of(Function<String, byte[]> decode, String... secrets) {
        if (secrets.length == 0 || Stream.of(secrets).anyMatch(secret -> secret == null || secret.isBlank())) {
            throw new InvalidInputException("webhook secret", "is missing or blank");
        }
        return new SigningKeys(Stream.of(secrets)
                .map(secret -> new SecretKeySpec(decode.apply(secret.strip()), ALGORITHM))
                .toList());
    }

    /**
     * Checks, in constant time, that some key gives one of the signatures in a header.
     *
     * @param spelling how the sender writes a signature
     * @param prefix what the sender signs ahead of the body
     * @throws Unauthenticated if none does
     */
    public void verify(WebhookRequest request, String header, Function<byte[], String> spelling, String prefix) {
        List<String> offered =
                List.of(Unauthenticated.requireHeader(request, header).split(",? +", -1));
        byte[] body = request.body();
        boolean matched = false;
        for (SecretKeySpec key : keys) {
            byte[] expected = spelling.apply(sign(key, prefix, body)).getBytes(UTF_8);
            for (String signature : offered) {
                matched |= MessageDigest.isEqual(expected, signature.getBytes(UTF_8));
            }
        }
        if (!matched) {
            throw new Unauthenticated("bad signature: " + header + " matches none of this endpoint's secrets");
        }
    }

    /** Each key's signature, with a space between them. */
    public String signatures(Function<byte[], String> spelling, String prefix, byte[] body) {
        return keys.stream().map(key -> spelling.apply(sign(key, prefix, body))).collect(Collectors.joining(" "));
    }

    /** The spelling of a signature in hex, after a label. */
    public static Function<byte[], String> hex(String label) {
        return signature -> label + HexFormat.of().formatHex(signature);
    }

    /** The spelling of a signature in Base64, after a label. */
    public static Function<byte[], String> base64(String label) {
        return signature -> label + Base64.getEncoder().encodeToString(signature);
    }

    private static byte[] sign(SecretKeySpec key, String prefix, byte[] body) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(key);
            mac.update(prefix.getBytes(UTF_8));
            return mac.doFinal(body);
        } catch (GeneralSecurityException e) {
            throw new AssertionError("every JDK has HMAC-SHA256", e);
        }
    }

    private static byte[] decodeStandard(String secret) {
        byte[] key;
        try {
            key = Base64.getDecoder().decode(secret.replaceFirst("^whsec_", ""));
        } catch (IllegalArgumentException e) {
            throw malformed();
        }
        if (key.length == 0) {
            throw malformed();
        }
        return key;
    }

    private static InvalidInputException malformed() {
        return new InvalidInputException("webhook secret", "must be Base64, with or without whsec_ in front");
    }
}
