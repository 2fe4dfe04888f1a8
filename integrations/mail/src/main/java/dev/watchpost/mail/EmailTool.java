package dev.watchpost.mail;

import static java.util.Objects.requireNonNull;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.tool.Tool;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Builds {@code send_email {to, cc?, subject, body}}, which sends plain text from one address to allowed recipients
 * only. Mail cannot be looked up or taken back, so a call that a crash cut off is not repeated. The tool is thread-safe.
 */
public final class EmailTool {
    /** How the connection to the relay is protected. Both kinds of TLS check the relay's certificate and name. */
    public enum Security {
        /** A plain connection that must be upgraded before anything is sent; usual on port 587. */
        STARTTLS,
        /** TLS from the first byte; usual on port 465. */
        TLS,
        /** None, for a relay on the same host or a private network. */
        NONE
    }

    private EmailTool() {}

    /** Starts the tool. It needs a relay, a sender and allowed recipients. */
    public static Builder builder() {
        return new Builder();
    }

    /** Builds the tool. A bad setting throws {@link InvalidInputException}. Not thread-safe. */
    public static final class Builder {
        private final List<String> allowed = new ArrayList<>();
        private @Nullable Function<String, ? extends Collection<String>> allowedByTenant;
        private String host = "";
        private int port;
        private Security security = Security.STARTTLS;
        private @Nullable String user;
        private @Nullable String password;
        private String from = "";
        private Duration timeout = Duration.ofSeconds(30);

        private Builder() {}

        /** Sets the relay. Required. */
        public Builder smtp(String host, int port) {
            if (host.isBlank() || port < 1 || port > 65_535) {
                throw new InvalidInputException("smtp", "needs a host, and a port from 1 to 65535");
            }
            this.host = host.strip();
            this.port = port;
            return this;
        }

        /** Sets the connection's protection; {@link Security#STARTTLS} by default. */
        public Builder security(Security security) {
            this.security = requireNonNull(security, "security");
            return this;
        }

        /** Logs in to the relay; by default there is no login. */
        public Builder login(String user, String password) {
            this.user = requireNonNull(user, "user");
            this.password = requireNonNull(password, "password");
            return this;
        }

        /** Sets the sender, as {@code alerts@example.com} or {@code Alerts <alerts@example.com>}. Required. */
        public Builder from(String from) {
            this.from = from;
            return this;
        }

        /** Allows every tenant to write to these addresses, or with {@code @example.com} to all of one domain. */
        public Builder allow(String... recipients) {
            for (String recipient : recipients) {
                if (!Recipients.isRule(recipient)) {
                    throw new InvalidInputException("allow", "is neither an address nor @ and a domain: " + recipient);
                }
                allowed.add(recipient);
            }
            return this;
        }

        /** Allows each tenant further recipients, written as for {@link #allow}. It is asked on every call. */
        public Builder allowPerTenant(Function<String, ? extends Collection<String>> recipientsOfTenant) {
            this.allowedByTenant = requireNonNull(recipientsOfTenant, "recipientsOfTenant");
            return this;
        }

        /** Sets how long to wait for the connection and for each answer of the relay; 30 seconds by default. */
        public Builder timeout(Duration timeout) {
            if (timeout.toMillis() < 1 || timeout.toHours() > 0) {
                throw new InvalidInputException("timeout", "must be positive and under an hour");
            }
            this.timeout = timeout;
            return this;
        }

        /** The tool. It opens no connection until it is called. */
        public Tool build() {
            if (host.isEmpty()) {
                throw new InvalidInputException("smtp", "is required");
            }
            if (allowed.isEmpty() && allowedByTenant == null) {
                throw new InvalidInputException(
                        "allow", "is required: the tool writes only to recipients that you list");
            }
            SendEmail handler = new SendEmail(
                    new Relay(host, port, security, timeout, user, password),
                    from,
                    new Recipients(allowed, allowedByTenant == null ? tenant -> List.of() : allowedByTenant));
            return Tool.of(
                            "send_email",
                            "Sends a plain-text email to allowed recipients.",
                            SendEmail.Input.class,
                            handler::send)
                    .withGuidance("Every send_email call sends a new email, and none can be taken back. Gather what a"
                            + " recipient needs into one, and do not send it again when the outcome is unknown.");
        }
    }
}
