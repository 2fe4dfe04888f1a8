package dev.watchpost.web.console.internal.alerts;

import dev.watchpost.alert.Alert;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Review;
import dev.watchpost.alert.Silence;
import dev.watchpost.internal.document.Fields;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import dev.watchpost.web.WebResponse;
import dev.watchpost.web.console.internal.http.ApiCall;
import dev.watchpost.web.console.internal.http.Endpoint;
import dev.watchpost.web.console.internal.http.JsonView;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What people do about alerts: own them, resolve them, or silence more of them. */
public final class FollowUpApi {
    private FollowUpApi() {}

    public static List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get(
                        "/api/reviews",
                        call -> call.scope()
                                .alerts()
                                .reviews(call.query("status", Review.Status.class))
                                .map(review -> view(review).with("alerts", reasons(call, review)))),
                Endpoint.change("POST", "/api/reviews/resolve", FollowUpApi::resolve),
                Endpoint.change("POST", "/api/reviews/reopen", FollowUpApi::reopen),
                Endpoint.change("POST", "/api/reviews/assign", FollowUpApi::assign),
                Endpoint.change("POST", "/api/tags/rearm", FollowUpApi::rearm),
                Endpoint.get("/api/silences", FollowUpApi::silences),
                Endpoint.change("POST", "/api/silences", FollowUpApi::silence),
                Endpoint.command(
                        "DELETE",
                        "/api/silences/{silenceId}",
                        call -> call.scope().alerts().lift(call.path("silenceId"), call.author())));
    }

    /** Why a subject is flagged: the latest alert with each of its tags. */
    private static Stream<JsonView> reasons(ApiCall call, Review review) {
        Map<String, Alert> latest = new LinkedHashMap<>();
        call.scope().alerts().list(Query.all().subject(review.subject())).items().stream()
                .filter(alert ->
                        alert.notification().kind() == Notification.Kind.ALERT && alert.state() == DeliveryState.SENT)
                .forEach(alert -> latest.putIfAbsent(alert.notification().tag().orElse(""), alert));
        return latest.values().stream()
                .map(alert -> JsonView.of("agent", alert.agent())
                        .with("title", alert.notification().title())
                        .with("body", alert.notification().body()));
    }

    private static JsonView reopen(ApiCall call) {
        String subject = call.body(fields -> required(fields, "subject"));
        call.scope().alerts().reopen(subject, call.author());
        return view(call.scope().alerts().review(subject));
    }

    private static JsonView resolve(ApiCall call) {
        String subject = call.body(fields -> required(fields, "subject"));
        call.scope().alerts().resolve(subject, call.author());
        return view(call.scope().alerts().review(subject));
    }

    private record Assignment(String subject, String assignee) {}

    private static JsonView assign(ApiCall call) {
        Assignment wanted =
                call.body(fields -> new Assignment(required(fields, "subject"), required(fields, "assignee")));
        call.scope().alerts().assign(wanted.subject, wanted.assignee, call.author());
        return view(call.scope().alerts().review(wanted.subject));
    }

    private record Tagged(String subject, String tag) {}

    private static JsonView rearm(ApiCall call) {
        Tagged wanted = call.body(fields -> new Tagged(required(fields, "subject"), required(fields, "tag")));
        return JsonView.of("rearmed", call.scope().alerts().rearm(wanted.subject, wanted.tag, call.author()));
    }

    private record Quiet(Silence.Scope scope, Duration length, String reason) {}

    private static Page<JsonView> silences(ApiCall call) {
        SilenceCheck check = new SilenceCheck(call.scope());
        return call.page(call.scope().alerts().silences()).map(silence -> view(silence, check));
    }

    private static WebResponse silence(ApiCall call) {
        SilenceCheck check = new SilenceCheck(call.scope());
        Quiet wanted = call.body(fields -> {
            Duration length = fields.get("for").required().duration().orElse(Duration.ZERO);
            String reason = fields.get("reason").text().orElse("");
            return new Quiet(
                    Silence.Scope.of(
                            fields.get("agent").text().orElse(null),
                            fields.get("tag").text().orElse(null),
                            fields.get("subject").text().map(check::meant).orElse(null)),
                    length,
                    reason);
        });
        Silence silence = call.scope()
                .alerts()
                .silence(wanted.scope, call.scope().now().plus(wanted.length), wanted.reason, call.author());
        return JsonView.response(201, view(silence, check));
    }

    private static String required(Fields fields, String name) {
        return fields.get(name).required().text().orElse("");
    }

    private static JsonView view(Review review) {
        return JsonView.of("subject", review.subject())
                .with("status", review.status())
                .with("assignee", review.assignee())
                .with("changedBy", review.changedBy())
                .with("changedAt", review.changedAt());
    }

    private static JsonView view(Silence silence, SilenceCheck check) {
        return JsonView.of("id", silence.id())
                .with("agent", silence.scope().agent())
                .with("tag", silence.scope().tag())
                .with("subject", silence.scope().subject())
                .with("until", silence.until())
                .with("reason", silence.reason())
                .with("author", silence.author())
                .with("createdAt", silence.createdAt())
                .with("warnings", check.warnings(silence.scope()));
    }
}
