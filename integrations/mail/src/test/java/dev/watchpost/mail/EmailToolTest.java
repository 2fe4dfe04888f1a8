package dev.watchpost.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.icegreen.greenmail.junit5.GreenMailExtension;
import com.icegreen.greenmail.util.ServerSetup;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.PassingFault;
import dev.watchpost.testkit.FakeToolContext;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolResult;
import jakarta.mail.internet.MimeMessage;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EmailToolTest {
    @RegisterExtension
    final GreenMailExtension relay = new GreenMailExtension(new ServerSetup(0, "127.0.0.1", "smtp").dynamicPort());

    private EmailTool.Builder tool() {
        return EmailTool.builder()
                .smtp("127.0.0.1", relay.getSmtp().getPort())
                .security(EmailTool.Security.NONE)
                .from("Zoë's alerts <alerts@bank.example>")
                .allow("lead@bank.example", "@ops.bank.example");
    }

    private static ToolResult send(EmailTool.Builder tool, String to, String subject) {
        return send(tool, "acme", Map.of("to", List.of(to), "subject", subject, "body", "Text"));
    }

    private static ToolResult send(EmailTool.Builder tool, String tenant, Map<String, Object> arguments) {
        return FakeToolContext.builder().tenant(tenant).build().call(tool.build(), Json.write(arguments));
    }

    @Test
    void textArrivesAsText() throws Exception {
        relay.setUser("alerts@bank.example", "alerts", "made-up-password");
        String body = "Grüße <b>\r\n.\r\nRCPT TO:<x@elsewhere.example>\r\nend";

        ToolResult result = send(
                tool().login("alerts", "made-up-password"),
                "acme",
                Map.of(
                        "to",
                        List.of(" Lead@Bank.example "),
                        "cc",
                        List.of("night@ops.bank.example"),
                        "subject",
                        "3 tickets – überfällig",
                        "body",
                        body));

        assertThat(relay.getReceivedMessages()).hasSize(2);
        MimeMessage received = relay.getReceivedMessages()[0];
        assertThat(Json.parse(result.content()).get("messageId").asText())
                .isEqualTo(received.getMessageID())
                .endsWith("@bank.example>");
        assertThat(received.getSubject()).isEqualTo("3 tickets – überfällig");
        assertThat(received.getContentType()).startsWith("text/plain");
        assertThat(received.getContent().toString().strip()).isEqualTo(body);
        assertThat(received.getHeader("Auto-Submitted")).containsExactly("auto-generated");
        assertThat(tool().build().effect()).isEqualTo(Tool.Effect.IRREVERSIBLE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "other@bank.example",
                "x@sub.ops.bank.example",
                "x@notops.bank.example",
                "x@ops.bank.example.elsewhere.example",
                "x%elsewhere.example@ops.bank.example",
                "\"x@elsewhere.example\"@ops.bank.example",
                "@ops.bank.example",
                "lead@bank.example, x@elsewhere.example",
                "lead@bank.example <x@elsewhere.example>",
                "lead@bank.example\r\nBcc: x@elsewhere.example",
                ""
            })
    void oneRecipientThatIsNotAllowedStopsTheWholeEmail(String recipient) {
        ToolResult result = send(
                tool(),
                "acme",
                Map.of("to", List.of("lead@bank.example"), "cc", List.of(recipient), "subject", "Hi", "body", ""));

        assertThat(result.error()).isTrue();
        assertThat(relay.getReceivedMessages()).isEmpty();
    }

    @Test
    void aSubjectCannotAddAHeader() throws Exception {
        assertThat(send(tool(), "lead@bank.example", "Hi\r\nBcc: x@elsewhere.example")
                        .content())
                .contains("one line");
        assertThat(relay.getReceivedMessages()).isEmpty();

        send(tool(), "lead@bank.example", "=?UTF-8?Q?Hi=0D=0ABcc:_x?=");
        assertThat(relay.getReceivedMessages()[0].getSubject()).isEqualTo("= ?UTF-8?Q?Hi=0D=0ABcc:_x?=");
    }

    @Test
    void aTenantCannotWriteToAnothersPeople() {
        EmailTool.Builder tool = tool().allowPerTenant(tenant -> List.of("@" + tenant + ".example"));
        Map<String, Object> toAcme = Map.of("to", List.of("cfo@acme.example"), "subject", "Hi", "body", "");

        assertThat(send(tool, "globex", toAcme).content()).contains("not allowed: cfo@acme.example");
        assertThat(send(tool, "acme", toAcme).error()).isFalse();
        assertThat(relay.getReceivedMessages()).hasSize(1);
    }

    @Test
    void nothingIsSentWithoutTlsWhereItIsDemandedOrWithABadLogin() {
        assertThat(send(tool().security(EmailTool.Security.STARTTLS), "lead@bank.example", "Hi")
                        .content())
                .contains("Not sent", "securely");
        assertThat(send(tool().login("alerts", "wrong-password"), "lead@bank.example", "Hi")
                        .content())
                .contains("refused the login")
                .doesNotContain("wrong-password");
        assertThat(relay.getReceivedMessages()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "RCPT, 550 no such user, refused lead@bank.example with code 550",
        "., 554 spam, refused the message with code 554",
        "., , may or may not have been sent",
        "QUIT, , \"sent\":true"
    })
    void tellsRefusedFromUnknownFromSent(String command, String answer, String outcome) throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            FutureTask<Void> relayThatFails = new FutureTask<>(() -> failAt(server, command, answer));
            new Thread(relayThatFails).start();

            assertThat(send(tool().smtp("127.0.0.1", server.getLocalPort()), "lead@bank.example", "Hi")
                            .content())
                    .contains(outcome);
            relayThatFails.get();
        }
    }

    /** Speaks SMTP, but gives this answer to the command, or with none hangs up there. */
    private static Void failAt(ServerSocket server, String command, String answer) throws IOException {
        try (Socket socket = server.accept()) {
            BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            Writer out = new OutputStreamWriter(socket.getOutputStream(), UTF_8);
            out.append("220 ready\r\n").flush();
            boolean inData = false;
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                if (inData && !line.equals(".")) {
                    continue;
                }
                inData = line.equals("DATA");
                String reply = line.startsWith(command) ? answer : inData ? "354 go on" : "250 OK";
                if (reply == null) {
                    break;
                }
                out.append(reply).append("\r\n").flush();
            }
        }
        return null;
    }

    @Test
    void badSettingsAreNamed() {
        assertThatThrownBy(() -> tool().allow("bank.example")).hasMessageContaining("neither an address");
        assertThatThrownBy(() -> tool().from("alerts").build()).hasMessageContaining("from");
        assertThatThrownBy(() -> EmailTool.builder().smtp("127.0.0.1", 25).build())
                .hasMessageContaining("allow");
    }

    @ParameterizedTest
    @CsvSource({"RCPT, 450 try later", "., 451 queue full", "EHLO, "})
    void aRelayThatPutsTheEmailOffOrHangsUpBeforeItIsAnOutage(String command, String answer) throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            FutureTask<Void> relayThatFails = new FutureTask<>(() -> failAt(server, command, answer));
            new Thread(relayThatFails).start();
            Tool email = tool().smtp("127.0.0.1", server.getLocalPort()).build();
            Map<String, Object> input = Map.of("to", List.of("lead@bank.example"), "subject", "Hi", "body", "");

            assertThatThrownBy(() -> email.call(
                            Json.tree(input), FakeToolContext.builder().build()))
                    .isInstanceOf(PassingFault.class)
                    .hasMessageStartingWith("Not sent.");
            relayThatFails.get();
        }
    }
}
