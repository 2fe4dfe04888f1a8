package dev.watchpost.web.console.internal.reports;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.TenantScope;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.backtest.Backtest;
import dev.watchpost.backtest.BacktestReport;
import dev.watchpost.backtest.eval.Eval;
import dev.watchpost.backtest.eval.EvalReport;
import dev.watchpost.backtest.eval.EvalSet;
import dev.watchpost.error.ConflictException;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.store.Query;
import dev.watchpost.web.WebResponse;
import dev.watchpost.web.console.BacktestRequest;
import dev.watchpost.web.console.Backtester;
import dev.watchpost.web.console.internal.http.ApiCall;
import dev.watchpost.web.console.internal.http.Endpoint;
import dev.watchpost.web.console.internal.http.JsonView;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleConsumer;
import java.util.function.Function;

/** Starts backtests and evals. Each tenant has one at a time, which only the node that runs it knows of. */
public final class ExperimentApi {
    private static final String AGENT = "/api/agents/{slug}";
    private static final String LATEST = "/api/experiment";
    private static final int MAX_DAYS = 366;
    private static final int MAX_CASES = 200;

    private record Request(TenantScope tenant, Backtest.Builder backtest, Instant from, Instant to)
            implements BacktestRequest {}

    private final Backtester backtester;
    private final Map<String, Experiment> latestByTenant = new ConcurrentHashMap<>();

    public ExperimentApi(Backtester backtester) {
        this.backtester = backtester;
    }

    public List<Endpoint> endpoints() {
        return List.of(
                Endpoint.change("POST", AGENT + "/backtests", "started a backtest of", this::backtest),
                Endpoint.change("POST", AGENT + "/evals", "started an eval of", this::eval),
                Endpoint.get(LATEST, call -> JsonView.of("latest", latest(call).map(Experiment::view))),
                Endpoint.command(
                        "DELETE",
                        LATEST,
                        "stopped a backtest or eval",
                        call -> latest(call).ifPresent(Experiment::stop)));
    }

    private WebResponse backtest(ApiCall call) {
        TenantScope scope = call.scope();
        AgentDefinition tried = tried(call);
        Instant to = scope.now();
        Instant from = to.minus(Duration.ofDays(count(call, "days", 7, MAX_DAYS)));
        Backtest.Builder backtest = Backtest.builder(call.support().workbench()::scratchStore)
                .agents(List.of(tried))
                .period(from, to)
                .zone(OverviewApi.zone(call));
        call.parameter("against")
                .ifPresent(
                        version -> backtest.against(List.of(version(call, ApiCall.wholeNumber("against", version)))));
        FeedbackApi.cap(call).ifPresent(backtest::spendingCap);
        return start(call, Experiment.Kind.BACKTEST, progress -> {
            BacktestReport report = backtester.run(new Request(scope, backtest.progress(progress), from, to));
            scope.backtests().save(report);
            return JsonView.of("backtestId", report.id());
        });
    }

    private WebResponse eval(ApiCall call) {
        TenantScope scope = call.scope();
        AgentDefinition tried = tried(call);
        EvalSet cases = scope.evals().cut(Query.all().agent(tried.slug()).limit(count(call, "runs", 20, MAX_CASES)));
        Eval.Builder eval =
                Eval.builder(call.support().workbench()::scratchStore, cases).agents(List.of(tried));
        FeedbackApi.cap(call).ifPresent(eval::spendingCap);
        return start(
                call,
                Experiment.Kind.EVAL,
                progress -> view(scope.evals().run(eval.progress(progress).build())));
    }

    private WebResponse start(ApiCall call, Experiment.Kind kind, Function<DoubleConsumer, JsonView> work) {
        Experiment experiment = new Experiment(
                kind, call.path("slug"), call.author(), call.scope().now());
        latestByTenant.merge(call.user().tenant(), experiment, (earlier, next) -> {
            if (earlier.isRunning()) {
                throw new ConflictException(
                        "another backtest or eval is under way; wait for it, or stop it under Backtests");
            }
            return next;
        });
        experiment.start(work);
        return JsonView.response(202, experiment.view());
    }

    private Optional<Experiment> latest(ApiCall call) {
        return Optional.ofNullable(latestByTenant.get(call.user().tenant()));
    }

    /** The body is an edit that is not saved. With none, it is the agent as it stands. */
    private static AgentDefinition tried(ApiCall call) {
        AgentDefinition saved = call.scope().agents().get(call.path("slug")).definition();
        JsonNode body = call.json();
        AgentDefinition tried = body.isObject() && body.isEmpty() ? saved : AgentDefinition.fromJson(body);
        if (!tried.slug().equals(saved.slug())) {
            throw new InvalidInputException("id", "must be " + saved.slug());
        }
        call.support().workbench().check(tried);
        return tried;
    }

    private static AgentDefinition version(ApiCall call, int number) {
        return call.scope().agents().history(call.path("slug")).stream()
                .filter(each -> each.version() == number)
                .findFirst()
                .orElseThrow(() -> new InvalidInputException("against", "is no version of this agent"))
                .definition();
    }

    private static int count(ApiCall call, String name, int otherwise, int most) {
        int count = call.number(name, otherwise);
        if (count < 1 || count > most) {
            throw new InvalidInputException(name, "must be from 1 to " + most);
        }
        return count;
    }

    private static JsonView view(EvalReport report) {
        return JsonView.of("cases", report.cases().size())
                .with("scores", report.scores())
                .with("warnings", report.warnings())
                .with("modelCalls", report.modelCalls())
                .with("cost", report.cost())
                .with(
                        "shortfalls",
                        report.cases().entrySet().stream()
                                .flatMap(scored -> scored.getValue().entrySet().stream()
                                        .filter(score -> score.getValue().value() < 1)
                                        .map(score -> JsonView.of("case", scored.getKey())
                                                .with("score", score.getKey())
                                                .with("note", score.getValue().note()))));
    }
}
