package dev.watchpost.web.console;

import dev.watchpost.alert.Alert;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.Notification;
import java.util.List;

/** The outbox, and what an operator decides about an alert in it. */
final class AlertApi {
    private static final String ALERT = "/api/alerts/{alertId}";

    private AlertApi() {}

    static List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get(
                        "/api/alerts",
                        call -> call.scope()
                                .alerts()
                                .list(call.query("state", DeliveryState.class))
                                .map(AlertApi::view)),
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

    private static Alert alert(Call call) {
        Alert alert = call.scope().alerts().get(call.path("alertId"));
        call.changed(alert.id(), alert.agent());
        return alert;
    }

    private static View view(Alert alert) {
        Notification message = alert.notification();
        return View.of("id", alert.id())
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
                .with("link", message.link())
                .with("details", message.details())
                .with("createdAt", alert.createdAt())
                .with("updatedAt", alert.updatedAt());
    }
}
