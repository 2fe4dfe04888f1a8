package dev.watchpost.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Text;
import dev.watchpost.tool.ToolContext;
import dev.watchpost.tool.ToolResult;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.UnsupportedEncodingException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks what a model asks to send, and makes a message of it. */
final class SendEmail {
    private static final int MAX_RECIPIENTS = 20;
    private static final int MAX_SUBJECT = 200;
    private static final int MAX_BODY = 100_000;
    private static final Pattern NOT_ONE_LINE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");

    record Input(
            @JsonPropertyDescription("Bare addresses, such as ops@example.com.")
            List<String> to,

            @Nullable List<String> cc,
            @JsonPropertyDescription("One line.") String subject,

            @JsonPropertyDescription("Plain text; neither HTML nor Markdown is rendered.")
            String body) {}

    private final Relay relay;
    private final InternetAddress from;
    private final Recipients recipients;

    SendEmail(Relay relay, String from, Recipients recipients) {
        this.relay = relay;
        this.from = sender(from);
        this.recipients = recipients;
    }

    private static InternetAddress sender(String from) {
        try {
            InternetAddress parsed = new InternetAddress(from.strip(), true);
            return new InternetAddress(parsed.getAddress(), parsed.getPersonal(), UTF_8.name());
        } catch (AddressException | UnsupportedEncodingException e) {
            throw new InvalidInputException("from", "must be one address, such as Alerts <alerts@example.com>");
        }
    }

    ToolResult send(Input input, ToolContext context) {
        List<String> to = tidy(input.to());
        List<String> cc = tidy(requireNonNullElse(input.cc(), List.of()));
        List<String> all = Stream.concat(to.stream(), cc.stream()).toList();
        String subject = input.subject().strip();
        if (to.isEmpty() || all.size() > MAX_RECIPIENTS) {
            return notSent("Give at least one address in to, and at most " + MAX_RECIPIENTS + " in all.");
        }
        if (!all.stream().allMatch(Recipients::isAddress)) {
            return notSent("Each recipient must be one bare address, such as ops@example.com.");
        }
        if (subject.isEmpty()
                || subject.length() > MAX_SUBJECT
                || NOT_ONE_LINE.matcher(subject).find()) {
            return notSent("The subject must be one line of 1 to " + MAX_SUBJECT + " characters.");
        }
        if (input.body().length() > MAX_BODY) {
            return notSent("The body may have at most " + MAX_BODY + " characters.");
        }
        List<String> refused = recipients.refused(context.tenant(), all);
        if (!refused.isEmpty()) {
            return notSent("These recipients are not allowed: " + String.join(", ", refused));
        }
        try {
            return relay.send(message(to, cc, subject, input.body(), context));
        } catch (MessagingException e) {
            return notSent("An address is malformed.");
        }
    }

    private MimeMessage message(List<String> to, List<String> cc, String subject, String body, ToolContext context)
            throws MessagingException {
        MimeMessage message = relay.newMessage();
        message.setFrom(from);
        message.setRecipients(MimeMessage.RecipientType.TO, String.join(",", to));
        message.setRecipients(MimeMessage.RecipientType.CC, cc.isEmpty() ? null : String.join(",", cc));
        // A mail reader would decode "=?...?=" into other text than was checked here.
        message.setSubject(subject.replace("=?", "= ?"), UTF_8.name());
        message.setText(body, UTF_8.name());
        message.setHeader("Auto-Submitted", "auto-generated"); // Keeps out-of-office replies from opening tickets.
        message.saveChanges();
        String domain = from.getAddress().substring(from.getAddress().lastIndexOf('@'));
        message.setHeader(
                "Message-ID", "<" + Text.sha256(context.idempotencyKey()).substring(0, 32) + domain + ">");
        return message;
    }

    private static List<String> tidy(List<String> addresses) {
        return addresses.stream().map(String::strip).distinct().toList();
    }

    static ToolResult notSent(String reason) {
        return ToolResult.error("Not sent. " + reason);
    }
}
