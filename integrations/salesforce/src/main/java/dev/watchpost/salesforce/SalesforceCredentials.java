package dev.watchpost.salesforce;

import dev.watchpost.error.InvalidInputException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** How one tenant's org is reached, by OAuth's client-credentials flow. Immutable; its text form hides the secret. */
public final class SalesforceCredentials {
    private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "::1");

    final HttpUrl domain;
    final String clientId;
    final String clientSecret;

    private SalesforceCredentials(HttpUrl domain, String clientId, String clientSecret) {
        this.domain = domain;
        this.clientId = clientId;
        this.clientSecret = clientSecret;
    }

    /**
     * The credentials of an external client app.
     *
     * @param myDomainUrl such as {@code https://acme.my.salesforce.com}
     * @throws InvalidInputException if the URL is not HTTPS, or is a shared login host, where this flow does not work
     */
    public static SalesforceCredentials of(String myDomainUrl, String clientId, String clientSecret) {
        HttpUrl domain = secure(myDomainUrl)
                .orElseThrow(() -> new InvalidInputException("myDomainUrl", "must start with https://"));
        if (Set.of("login.salesforce.com", "test.salesforce.com").contains(domain.host())) {
            throw new InvalidInputException(
                    "myDomainUrl", "must be the org's own domain, such as https://acme.my.salesforce.com");
        }
        return new SalesforceCredentials(domain, clientId.strip(), clientSecret.strip());
    }

    /** The URL, if a secret may be sent to it. */
    static Optional<HttpUrl> secure(String url) {
        return Optional.ofNullable(HttpUrl.parse(url))
                .filter(parsed -> parsed.isHttps() || LOOPBACK.contains(parsed.host()));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SalesforceCredentials that
                && domain.equals(that.domain)
                && clientId.equals(that.clientId)
                && clientSecret.equals(that.clientSecret);
    }

    @Override
    public int hashCode() {
        return Objects.hash(domain, clientId);
    }

    @Override
    public String toString() {
        return "SalesforceCredentials[" + domain.host() + "]";
    }
}
