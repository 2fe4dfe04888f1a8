package dev.watchpost.mail;

import static dev.watchpost.mail.SendEmail.notSent;
import static java.util.Objects.requireNonNullElse;

import dev.watchpost.internal.Json;
import dev.watchpost.tool.ToolResult;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.MimeMessage;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.jspecify.annotations.Nullable;

/** Hands a message to an SMTP relay, and tells sent from not sent from unknown. The relay's own words are not passed on. */
final class Relay {
    private final Session session;
    private final @Nullable String user;
    private final @Nullable String password;

    Relay(
            String host,
            int port,
            EmailTool.Security security,
            Duration timeout,
            @Nullable String user,
            @Nullable String password) {
        Properties settings = new Properties();
        Map.of(
                        "host",
                        host,
                        "port",
                        port,
                        "auth",
                        user != null,
                        "ssl.enable",
                        security == EmailTool.Security.TLS,
                        "ssl.checkserveridentity",
                        true,
                        "starttls.enable",
                        security == EmailTool.Security.STARTTLS,
                        "starttls.required",
                        security == EmailTool.Security.STARTTLS,
                        "connectiontimeout",
                        timeout.toMillis(),
                        "timeout",
                        timeout.toMillis(),
                        "writetimeout",
                        timeout.toMillis())
                .forEach((name, value) -> settings.setProperty("mail.smtp." + name, value.toString()));
        this.session = Session.getInstance(settings);
        this.user = user;
        this.password = password;
    }

    MimeMessage newMessage() {
        return new MimeMessage(session);
    }

    ToolResult send(MimeMessage message) {
        boolean connected = false;
        ToolResult accepted = null;
        try (Transport transport = session.getTransport("smtp")) {
            transport.connect(user, password);
            connected = true;
            transport.sendMessage(message, message.getAllRecipients());
            accepted = ToolResult.of(Json.object().put("sent", true).put("messageId", message.getMessageID()));
            return accepted;
        } catch (AuthenticationFailedException e) {
            return notSent("The mail relay refused the login. An operator must mend it.");
        } catch (MessagingException e) {
            if (accepted != null) {
                return accepted; // Only the goodbye failed.
            }
            return connected
                    ? failure(e)
                    : notSent("The mail relay cannot be reached, or not securely (" + type(e) + ").");
        }
    }

    private static ToolResult failure(MessagingException e) {
        if (e.getNextException() instanceof SMTPAddressFailedException refused) {
            return notSent(
                    "The mail relay refused " + refused.getAddress() + " with code " + refused.getReturnCode() + ".");
        }
        if (e instanceof SMTPSendFailedException refused && refused.getReturnCode() >= 400) {
            return notSent("The mail relay refused the message with code " + refused.getReturnCode() + ".");
        }
        return ToolResult.error(
                "The connection broke, and the email may or may not have been sent. Do not send it again.");
    }

    private static String type(MessagingException e) {
        return requireNonNullElse(e.getNextException(), e).getClass().getSimpleName();
    }
}
