package dev.watchpost.web.console;

import static java.util.Objects.requireNonNull;

import dev.watchpost.AgentRuntime;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.web.WebHandler;
import dev.watchpost.web.WebRequest;
import dev.watchpost.web.WebResponse;
import dev.watchpost.web.console.internal.agents.AgentApi;
import dev.watchpost.web.console.internal.agents.MemoryApi;
import dev.watchpost.web.console.internal.agents.SkillApi;
import dev.watchpost.web.console.internal.agents.TriggerApi;
import dev.watchpost.web.console.internal.agents.WorkbenchApi;
import dev.watchpost.web.console.internal.alerts.ErasureApi;
import dev.watchpost.web.console.internal.alerts.FollowUpApi;
import dev.watchpost.web.console.internal.alerts.OutboxApi;
import dev.watchpost.web.console.internal.alerts.TrailApi;
import dev.watchpost.web.console.internal.conversations.BehaviourApi;
import dev.watchpost.web.console.internal.http.Endpoint;
import dev.watchpost.web.console.internal.reports.BacktestApi;
import dev.watchpost.web.console.internal.reports.ExperimentApi;
import dev.watchpost.web.console.internal.reports.FeedbackApi;
import dev.watchpost.web.console.internal.reports.OverviewApi;
import dev.watchpost.web.console.internal.reports.StatusApi;
import dev.watchpost.web.console.internal.runs.OwedApi;
import dev.watchpost.web.console.internal.runs.RunApi;
import dev.watchpost.web.console.internal.runs.RunStream;
import dev.watchpost.web.console.internal.workflows.ApprovalApi;
import dev.watchpost.web.console.internal.workflows.WorkflowApi;
import dev.watchpost.web.console.internal.workflows.WorkflowTextApi;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The operator's console at {@code /} and its API under {@code /api}, below wherever this is mounted. It refuses every
 * request for data until it is given an {@link Authenticator}. Thread-safe.
 *
 * <pre>{@code
 * WebHandler console = OperatorConsole.builder(runtime).authenticator(tokens).build();
 * server.createContext("/watchpost", new JdkHttpHandler(console));
 * }</pre>
 */
public final class OperatorConsole implements WebHandler {
    private final ApiDispatcher api;
    private final StaticFiles assets = new StaticFiles();

    private OperatorConsole(Builder settings) {
        AccessControl access = new AccessControl(settings.runtime, settings.authenticator);
        api = new ApiDispatcher(
                settings.runtime,
                access,
                Stream.of(
                                new SessionApi(access, settings.notice).endpoints(),
                                new OverviewApi(settings.runtime).endpoints(),
                                AgentApi.endpoints(),
                                TriggerApi.endpoints(),
                                MemoryApi.endpoints(),
                                BehaviourApi.endpoints(),
                                new RunApi(new RunStream(settings.liveStreams)).endpoints(),
                                OwedApi.endpoints(),
                                StatusApi.endpoints(),
                                WorkbenchApi.endpoints(),
                                WorkflowTextApi.endpoints(),
                                new ExperimentApi(settings.backtester).endpoints(),
                                TrailApi.endpoints(),
                                ErasureApi.endpoints(),
                                WorkflowApi.endpoints(),
                                ApprovalApi.endpoints(),
                                FollowUpApi.endpoints(),
                                SkillApi.endpoints(),
                                BacktestApi.endpoints(),
                                new FeedbackApi().endpoints(),
                                OutboxApi.endpoints())
                        .flatMap(List::stream)
                        .toList());
    }

    /** Starts describing a console for a runtime, which need not have started yet. */
    public static Builder builder(AgentRuntime runtime) {
        return new Builder(runtime);
    }

    @Override
    public Optional<WebResponse> handle(WebRequest request) {
        return request.path().startsWith("/api/") ? Optional.of(api.answer(request)) : assets.handle(request);
    }

    List<Endpoint> endpoints() {
        return api.endpoints();
    }

    /** Describes an {@link OperatorConsole}. Not thread-safe. */
    public static final class Builder {
        private final AgentRuntime runtime;
        private @Nullable Authenticator authenticator;
        private String notice = "";
        private int liveStreams = 32;
        private Backtester backtester =
                request -> request.tenant().backtests().run(request.backtest().build());

        private Builder(AgentRuntime runtime) {
            this.runtime = runtime;
        }

        /** Who may come in; by default, nobody. With a {@link TokenAuthenticator} the console has a sign-in page. */
        public Builder authenticator(Authenticator authenticator) {
            this.authenticator = authenticator;
            return this;
        }

        /** A line of plain text above every page, such as the name of a staging system. */
        public Builder notice(String text) {
            notice = text;
            return this;
        }

        /**
         * How many runs may be followed live at once, since each holds one of the server's threads; 32 by default.
         * Browsers beyond that are brought up to date every few seconds instead.
         */
        public Builder liveStreams(int count) {
            if (count < 0) {
                throw new InvalidInputException("liveStreams", "must not be negative");
            }
            liveStreams = count;
            return this;
        }

        /** What runs the backtests that operators start. By default they replay the stored events on today's data. */
        public Builder backtester(Backtester backtester) {
            this.backtester = requireNonNull(backtester, "backtester");
            return this;
        }

        /** The console. */
        public OperatorConsole build() {
            return new OperatorConsole(this);
        }
    }
}
