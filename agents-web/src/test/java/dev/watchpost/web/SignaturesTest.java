package dev.watchpost.web;

import static dev.watchpost.web.Delivery.NOW;
import static dev.watchpost.web.Delivery.SECRET;
import static dev.watchpost.web.Delivery.STANDARD_SECRET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.webhook.WebhookResult;
import dev.watchpost.webhook.WebhookResult.Outcome;
import dev.watchpost.webhook.WebhookSource;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SignaturesTest {
    private static final String EVENT = "{\"source\":\"manual_webhook\",\"payload\":{}}";

    /** Vectors from each sender's documentation. Zendesk's is computed from its example secret, and is not official. */
    static Stream<Arguments> vectors() {
        String everybody = "It's a Secret to Everybody";
        return Stream.of(
                Arguments.of(
                        WebhookSources.standard("whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw"),
                        Instant.ofEpochSecond(1614265330),
                        new Delivery(
                                Map.of(
                                        "webhook-id",
                                        "msg_p5jXN8AQM9LWM0D4loKWxJek",
                                        "webhook-timestamp",
                                        "1614265330",
                                        "webhook-signature",
                                        "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE="),
                                "{\"test\": 2432232314}")),
                Arguments.of(
                        WebhookSources.gitHub(everybody),
                        NOW,
                        new Delivery(
                                Map.of(
                                        "X-Hub-Signature-256",
                                        "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17"),
                                "Hello, World!")),
                Arguments.of(
                        WebhookSources.jira(everybody),
                        NOW,
                        new Delivery(
                                Map.of(
                                        "X-Hub-Signature",
                                        "sha256=a4771c39fbe90f317c7824e83ddef3caae9cb3d976c214ace1f2937e133263c9"),
                                "Hello World!")),
                Arguments.of(
                        WebhookSources.zendesk("dGhpc19zZWNyZXRfaXNfZm9yX3Rlc3Rpbmdfb25seQ=="),
                        Instant.parse("2021-07-25T10:00:00Z"),
                        new Delivery(
                                Map.of(
                                        "X-Zendesk-Webhook-Signature-Timestamp",
                                        "2021-07-25T10:00:00Z",
                                        "X-Zendesk-Webhook-Signature",
                                        "ps1eFsudn/qI5ShevVeKpjtElchwdWhsAY7/QHllNv0="),
                                "{\"say\":\"hello\"}")));
    }

    @ParameterizedTest
    @MethodSource("vectors")
    void aVectorIsAuthenticThoughItsBodyIsNoEvent(WebhookSource source, Instant signed, Delivery vector) {
        assertThat(vector.readBy(source, signed).outcome()).isEqualTo(Outcome.INVALID);
        assertThat(vector.withBody(vector.body() + " ").readBy(source, signed).outcome())
                .isEqualTo(Outcome.UNAUTHENTICATED);
    }

    record Sender(
            String name, Function<String[], WebhookSource> source, String secret, Delivery delivery, boolean timed) {
        WebhookSource with(String... secrets) {
            return source.apply(secrets);
        }
    }

    static Stream<Sender> senders() {
        return Stream.of(
                new Sender(
                        "standard", WebhookSources::standard, STANDARD_SECRET, Delivery.standard("msg_1", EVENT), true),
                new Sender(
                        "posthog",
                        WebhookSources::postHog,
                        STANDARD_SECRET,
                        Delivery.standard("msg_1", "{\"event\":\"x\"}"),
                        true),
                new Sender("zendesk", WebhookSources::zendesk, SECRET, Delivery.zendesk(EVENT), true),
                new Sender(
                        "sentry",
                        WebhookSources::sentry,
                        SECRET,
                        Delivery.sentry("issue", "{\"action\":\"created\"}"),
                        true),
                new Sender("github", WebhookSources::gitHub, SECRET, Delivery.gitHub("push", "{}"), false),
                new Sender(
                        "jira",
                        WebhookSources::jira,
                        SECRET,
                        Delivery.jira("{\"webhookEvent\":\"jira:issue_created\"}"),
                        false));
    }

    @ParameterizedTest
    @MethodSource("senders")
    void eitherOfTwoSecretsPassesAndNoOtherDoes(Sender sender) {
        String other = Delivery.standardSecret("other");

        assertThat(sender.delivery().readBy(sender.with(sender.secret(), other)).outcome())
                .isEqualTo(Outcome.ACCEPTED);
        assertThat(sender.delivery()
                        .readBy(sender.with(other, sender.secret() + "\n"))
                        .outcome())
                .isEqualTo(Outcome.ACCEPTED);
        assertThat(sender.delivery().readBy(sender.with(other)).reply().status())
                .isEqualTo(401);
        assertThat(new Delivery(Map.of(), sender.delivery().body())
                        .readBy(sender.with(sender.secret()))
                        .reason()
                        .orElseThrow())
                .endsWith("is missing");
    }

    @ParameterizedTest
    @MethodSource("senders")
    void aTimestampHoldsForFiveMinutesEitherWay(Sender sender) {
        WebhookSource source = sender.with(sender.secret());
        for (int direction : new int[] {-1, 1}) {
            assertThat(sender.delivery()
                            .readBy(source, NOW.plusSeconds(300L * direction))
                            .outcome())
                    .isEqualTo(Outcome.ACCEPTED);
            assertThat(sender.delivery()
                            .readBy(source, NOW.plusSeconds(301L * direction))
                            .reply()
                            .status())
                    .isEqualTo(sender.timed() ? 401 : 200);
        }
    }

    @ParameterizedTest
    @MethodSource("senders")
    void aMissingSecretIsRefusedAtOnce(Sender sender) {
        assertThatThrownBy(sender::with).isInstanceOf(InvalidInputException.class);
        assertThatThrownBy(() -> sender.with(sender.secret(), null)).isInstanceOf(InvalidInputException.class);
        assertThatThrownBy(() -> sender.with(" ")).hasMessageContaining("webhook secret");
    }

    @Test
    void eitherOfTwoSignaturesPassesInEitherOrder() {
        Delivery delivery = Delivery.standard("msg_1", EVENT);
        String old = delivery.headers().get("webhook-signature");
        String fresh = Delivery.standard("fresh", "msg_1", Long.toString(NOW.getEpochSecond()), EVENT)
                .headers()
                .get("webhook-signature");

        for (String header :
                List.of(old + " " + fresh, fresh + " " + old, old + ", " + fresh, "v1a,AAAA " + fresh + " " + old)) {
            assertThat(Stream.of(SECRET, "fresh", "neither")
                            .map(key -> delivery.with("webhook-signature", header)
                                    .readBy(WebhookSources.standard(Delivery.standardSecret(key)))
                                    .reply()
                                    .status()))
                    .containsExactly(200, 200, 401);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"soon", "1772460000000", "1772460000.5", "-9223372036854775808", "99999999999999999999"})
    void aTimestampThatIsNotSecondsSaysSo(String time) {
        WebhookResult result =
                Delivery.standard(SECRET, "msg_1", time, EVENT).readBy(WebhookSources.standard(STANDARD_SECRET));

        assertThat(result.outcome()).isEqualTo(Outcome.UNAUTHENTICATED);
        assertThat(result.reason().orElseThrow()).contains("seconds since 1970").doesNotContain(time);
    }

    @ParameterizedTest
    @ValueSource(strings = {"whsec_", "not base64!"})
    void aMalformedStandardSecretIsNotQuoted(String secret) {
        assertThatThrownBy(() -> WebhookSources.standard(secret))
                .hasMessage("webhook secret: must be Base64, with or without whsec_ in front")
                .hasNoCause();
    }
}
