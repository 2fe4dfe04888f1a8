package dev.watchpost.web.console.internal.reports;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.alert.Opinion;
import dev.watchpost.error.ConflictException;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.feedback.Feedback;
import dev.watchpost.feedback.Precision;
import dev.watchpost.feedback.RatedAlert;
import dev.watchpost.feedback.Rating;
import dev.watchpost.feedback.Trial;
import dev.watchpost.feedback.TrialReport;
import dev.watchpost.feedback.internal.Counts;
import dev.watchpost.web.console.internal.http.ApiCall;
import dev.watchpost.web.console.internal.http.Endpoint;
import dev.watchpost.web.console.internal.http.JsonView;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Ratings of alerts, the precision that follows from them, and trying a changed agent on them. */
public final class FeedbackApi {
    private static final String RATING = "/api/alerts/{alertId}/rating";
    private static final String AGENT = "/api/agents/{slug}";
    private static final int WEEKS = 12;

    /** A trial's cost is outside the tenant's budget, so an operator may lower the default cap and not raise it. */
    private static final BigDecimal HIGHEST_CAP = BigDecimal.TEN;

    private enum Choice {
        USEFUL,
        NOT_USEFUL
    }

    private record Vote(Choice choice, String reason) {}

    private record Miss(String subject, String tag, String reason) {}

    private final Set<String> tenantsInTrial = ConcurrentHashMap.newKeySet();

    public List<Endpoint> endpoints() {
        return List.of(
                Endpoint.change("PUT", RATING, FeedbackApi::rate),
                Endpoint.command(
                        "DELETE", RATING, call -> feedback(call).withdraw(call.path("alertId"), call.author())),
                Endpoint.change("POST", AGENT + "/misses", FeedbackApi::miss),
                Endpoint.get(
                        "/api/feedback",
                        call -> feedback(call)
                                .list(call.query("rating", Rating.class))
                                .map(FeedbackApi::view)),
                Endpoint.get(AGENT + "/precision", FeedbackApi::byWeek),
                Endpoint.get("/api/precision", FeedbackApi::precision),
                Endpoint.change("POST", AGENT + "/trials", "tried agent", this::tryOut));
    }

    static Stream<JsonView> view(Map<String, Precision> byAgent) {
        return byAgent.entrySet().stream()
                .map(agent -> figures(JsonView.of("agent", agent.getKey()), agent.getValue())
                        .with("tags", parts("tag", agent.getValue().byTag()))
                        .with("versions", parts("version", agent.getValue().byVersion())));
    }

    private static JsonView rate(ApiCall call) {
        Vote vote = call.body(fields -> new Vote(
                fields.get("rating").required().choice(Choice.class).orElse(Choice.USEFUL),
                fields.get("reason").text().orElse("")));
        if (vote.choice() == Choice.USEFUL && !vote.reason().isEmpty()) {
            throw new InvalidInputException("reason", "goes only with not_useful");
        }
        Opinion opinion = Opinion.of(call.author()).withReason(vote.reason());
        RatedAlert rated = vote.choice() == Choice.USEFUL
                ? feedback(call).markUseful(call.path("alertId"), opinion)
                : feedback(call).markNotUseful(call.path("alertId"), opinion);
        return view(rated);
    }

    private static JsonView miss(ApiCall call) {
        Miss miss = call.body(fields -> new Miss(
                fields.get("subject").required().text().orElse(""),
                fields.get("tag").required().text().orElse(""),
                fields.get("reason").text().orElse("")));
        Opinion opinion = Opinion.of(call.author()).withReason(miss.reason());
        return view(feedback(call).markMissed(miss.subject(), call.path("slug") + "/" + miss.tag(), opinion));
    }

    private static JsonView precision(ApiCall call) {
        LocalDate today = OverviewApi.today(call);
        return JsonView.of("minRated", Counts.MIN_RATED)
                .with("items", view(feedback(call).precision(today.minusDays(OverviewApi.dayCount(call) - 1L), today)));
    }

    /** The last weeks, oldest first. Each is the seven days up to its date, and one with no ratings has no figures. */
    private static JsonView byWeek(ApiCall call) {
        String agent = agent(call);
        LocalDate today = OverviewApi.today(call);
        return JsonView.of(
                "items",
                IntStream.range(0, WEEKS)
                        .mapToObj(i -> today.minusWeeks(WEEKS - 1L - i))
                        .map(last -> {
                            JsonView week = JsonView.of("date", last);
                            Precision precision = feedback(call)
                                    .precision(last.minusDays(6), last)
                                    .get(agent);
                            return precision == null ? week : figures(week, precision);
                        }));
    }

    private JsonView tryOut(ApiCall call) {
        String slug = agent(call);
        Trial trial = Trial.of(AgentDefinition.fromJson(call.json()));
        if (!trial.changed().slug().equals(slug)) {
            throw new InvalidInputException("id", "must be " + slug + ", whose feedback it is tried on");
        }
        Trial capped = cap(call).map(trial::withSpendingCap).orElse(trial);
        if (!tenantsInTrial.add(call.user().tenant())) {
            throw new ConflictException("another trial is under way; try again when it has ended");
        }
        try {
            return view(feedback(call).tryOut(capped));
        } finally {
            tenantsInTrial.remove(call.user().tenant());
        }
    }

    static Optional<BigDecimal> cap(ApiCall call) {
        return call.parameter("cap").map(text -> {
            if (!text.matches("[0-9]{0,2}\\.?[0-9]{1,9}") || new BigDecimal(text).compareTo(HIGHEST_CAP) > 0) {
                throw new InvalidInputException("cap", "must be an amount from 0 to " + HIGHEST_CAP + ", such as 0.50");
            }
            return new BigDecimal(text);
        });
    }

    private static Feedback feedback(ApiCall call) {
        return call.scope().feedback();
    }

    private static String agent(ApiCall call) {
        return call.scope().agents().get(call.path("slug")).definition().slug();
    }

    private static Stream<JsonView> parts(String name, Map<?, Precision> parts) {
        return parts.entrySet().stream().map(part -> figures(JsonView.of(name, part.getKey()), part.getValue()));
    }

    private static JsonView figures(JsonView named, Precision precision) {
        return named.with("useful", precision.useful())
                .with("notUseful", precision.notUseful())
                .with("missed", precision.missed())
                .with("precision", precision.estimate().map(Precision.Estimate::value))
                .with("low", precision.estimate().map(Precision.Estimate::low))
                .with("high", precision.estimate().map(Precision.Estimate::high))
                .with("costOfUsefulAlert", precision.costOfUsefulAlert());
    }

    private static JsonView view(RatedAlert rated) {
        return JsonView.of("id", rated.id())
                .with("agent", rated.agent())
                .with("version", rated.version())
                .with("tag", rated.tag())
                .with("subject", rated.subject())
                .with("title", rated.title())
                .with("runId", rated.runId())
                .with("at", rated.at())
                .with("rating", rated.rating())
                .with(
                        "votes",
                        rated.votes().stream()
                                .map(vote -> JsonView.of("person", vote.person())
                                        .with("rating", vote.rating())
                                        .with("reason", vote.reason())
                                        .with("at", vote.at())));
    }

    private static JsonView view(TrialReport report) {
        return JsonView.of("summary", report.summary())
                .with("usedTodaysData", report.usedTodaysData())
                .with("regressions", report.regressions(0))
                .with("warnings", report.warnings())
                .with("modelCalls", report.modelCalls())
                .with("cost", report.cost())
                .with(
                        "entries",
                        report.entries().stream()
                                .map(entry -> JsonView.of("subject", entry.subject())
                                        .with("tag", entry.tag())
                                        .with("title", entry.title())
                                        .with("rating", entry.rating())
                                        .with("outcome", entry.outcome())
                                        .with("note", entry.note())));
    }
}
