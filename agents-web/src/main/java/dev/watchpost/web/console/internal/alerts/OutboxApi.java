package dev.watchpost.web.console.internal.alerts;

import dev.watchpost.alert.Alert;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.Notification;
import dev.watchpost.internal.Text;
import dev.watchpost.web.console.internal.http.ApiCall;
import dev.watchpost.web.console.internal.http.Endpoint;
import dev.watchpost.web.console.internal.http.JsonView;
import java.util.List;

/** The outbox, and what an operator decides about an alert in it. */
public final class OutboxApi {
    private static final String ALERT = "/api/alerts/{alertId}";

    private static final String UNDELIVERED = "/api/undelivered";

    private OutboxApi() {}

    public static List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get(
                        "/api/alerts",
                        call -> call.scope()
                                .alerts()
                                .list(call.query("state", DeliveryState.class))
                                .map(OutboxApi::view)),
                Endpoint.get(
                        UNDELIVERED,
                        call -> call.scope()
                                .alerts()
                                .undelivered(call.query("state", DeliveryState.class))
                                .map(OutboxApi::view)),
                Endpoint.change(
                        "POST",
                        UNDELIVERED + "/resend",
                        "asked to resend all undelivered messages",
                        call -> JsonView.of("count", call.scope().alerts().resendAll(state(call), call.author()))),
                Endpoint.change(
                        "POST",
                        UNDELIVERED + "/dismiss",
                        "asked to dismiss all undelivered messages",
                        call -> JsonView.of("count", call.scope().alerts().dismissAll(state(call), call.author()))),
                Endpoint.get(ALERT, call -> view(alert(call))),
                Endpoint.command(
                        "POST",
                        ALERT + "/resend",
                        call -> call.scope().alerts().resend(alert(call).id(), call.author())),
                Endpoint.command(
                        "POST",
                        ALERT + "/dismiss",
                        call -> call.scope().alerts().dismiss(alert(call).id(), call.author())));
    }

    private static DeliveryState state(ApiCall call) {
        DeliveryState state = call.body(fields ->
                fields.get("state").required().choice(DeliveryState.class).orElse(null));
        call.changed(Text.name(state), null);
        return state;
    }

    private static Alert alert(ApiCall call) {
        return call.scope().alerts().get(call.path("alertId"));
    }

    private static JsonView view(Alert alert) {
        Notification message = alert.notification();
        return JsonView.of("id", alert.id())
                .with("kind", message.kind())
                .with("agent", alert.agent())
                .with("runId", alert.runId())
                .with("origin", alert.origin())
                .with("state", alert.state())
                .with("reason", alert.reason())
                .with("channel", message.channel())
                .with("title", message.title())
                .with("body", message.body())
                .with("subject", message.subject())
                .with("tag", message.tag())
                .with("severity", message.severity())
                .with("verdict", message.verdict())
                .with("link", message.link())
                .with("details", message.details())
                .with("createdAt", alert.createdAt())
                .with("updatedAt", alert.updatedAt());
    }
}
