package dev.watchpost.mail;

import static dev.watchpost.mail.SendEmail.notSent;
import static java.util.Objects.requireNonNullElse;

import dev.watchpost.internal.Json;
import dev.watchpost.internal.PassingFault;
import dev.watchpost.tool.ToolResult;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.MessagingException;
import jakarta.mail.NoSuchProviderException;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import javax.net.ssl.SSLException;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.eclipse.angus.mail.smtp.SMTPTransport;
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

    /** @throws PassingFault if the relay is away or says to come back later, so that the email certainly was not sent */
    ToolResult send(MimeMessage message) throws NoSuchProviderException {
        SMTPTransport transport = (SMTPTransport) session.getTransport("smtp");
        boolean connected = false;
        ToolResult accepted = null;
        try (transport) {
            transport.connect(user, password);
            connected = true;
            transport.sendMessage(message, message.getAllRecipients());
            accepted = ToolResult.of(Json.object().put("sent", true).put("messageId", message.getMessageID()));
            return accepted;
        } catch (MessagingException e) {
            if (accepted != null) {
                return accepted; // Only the goodbye failed.
            }
            return connected ? failure(e) : notConnected(e, transport.getLastReturnCode());
        }
    }

    /** @param code the relay's last reply; -1 if it hung up */
    private static ToolResult notConnected(MessagingException e, int code) {
        Exception cause = e.getNextException();
        if (code == -1 || isForNow(code) || (cause instanceof IOException && !(cause instanceof SSLException))) {
            throw PassingFault.unavailable("Not sent. The mail relay cannot be reached (" + type(e) + ").", null);
        }
        return e instanceof AuthenticationFailedException
                ? notSent("The mail relay refused the login. An operator must mend it.")
                : notSent("The mail relay cannot be reached, or not securely (" + type(e) + ").");
    }

    private static ToolResult failure(MessagingException e) {
        if (e.getNextException() instanceof SMTPAddressFailedException refused) {
            return refused(refused.getAddress().toString(), refused.getReturnCode());
        }
        if (e instanceof SMTPSendFailedException refused && refused.getReturnCode() >= 400) {
            return refused("the message", refused.getReturnCode());
        }
        return ToolResult.error(
                "The connection broke, and the email may or may not have been sent. Do not send it again.");
    }

    private static ToolResult refused(String what, int code) {
        if (isForNow(code)) {
            throw PassingFault.unavailable(
                    "Not sent. The mail relay put the message off with code " + code + ".", null);
        }
        return notSent("The mail relay refused " + what + " with code " + code + ".");
    }

    private static boolean isForNow(int code) {
        return code / 100 == 4;
    }

    private static String type(MessagingException e) {
        return requireNonNullElse(e.getNextException(), e).getClass().getSimpleName();
    }
}
