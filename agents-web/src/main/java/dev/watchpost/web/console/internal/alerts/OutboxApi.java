package dev.watchpost.web.console.internal.alerts;

import dev.watchpost.alert.Alert;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.Notification;
import dev.watchpost.web.console.internal.http.ApiCall;
import dev.watchpost.web.console.internal.http.Endpoint;
import dev.watchpost.web.console.internal.http.JsonView;
import java.util.List;

/** The outbox, and what an operator decides about an alert in it. */
public final class OutboxApi {
    private static final String ALERT = "/api/alerts/{alertId}";

    private OutboxApi() {}

    public static List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get(
                        "/api/alerts",
                        call -> call.scope()
                                .alerts()
                                .list(call.query("state", DeliveryState.class))
                                .map(OutboxApi::view)),
                Endpoint.get(ALERT, call -> view(alert(call))),
                Endpoint.command(
                        "POST",
                        ALERT + "/resend",
                        "resent alert",
                        call -> call.scope().alerts().resend(alert(call).id(), call.author())),
                Endpoint.command(
                        "POST",
                        ALERT + "/dismiss",
                        "dismissed alert",
                        call -> call.scope().alerts().dismiss(alert(call).id(), call.author())));
    }

    private static Alert alert(ApiCall call) {
        Alert alert = call.scope().alerts().get(call.path("alertId"));
        call.changed(alert.id(), alert.agent());
        return alert;
    }

    private static JsonView view(Alert alert) {
        Notification message = alert.notification();
        return JsonView.of("id", alert.id())
                .with("kind", message.kind())
                .with("agent", alert.agent())
                .with("runId", alert.runId())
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
