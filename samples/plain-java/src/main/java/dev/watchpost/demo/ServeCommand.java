package dev.watchpost.demo;

import com.sun.net.httpserver.HttpServer;
import dev.watchpost.AgentRuntime;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.demo.log.TicketLog;
import dev.watchpost.demo.output.Output;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.web.JdkHttpHandler;
import dev.watchpost.web.WebHandler;
import dev.watchpost.web.WebhookIntake;
import dev.watchpost.web.WebhookSources;
import dev.watchpost.web.console.ConsoleUser;
import dev.watchpost.web.console.OperatorConsole;
import dev.watchpost.web.console.TokenAuthenticator;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Serves webhooks, the operator API and the console on 127.0.0.1, while the log plays.")
final class ServeCommand implements Callable<Integer> {
    private static final String CONSOLE_TOKEN = "WATCHPOST_CONSOLE_TOKEN";
    private static final String WEBHOOK_SECRET = "WATCHPOST_WEBHOOK_SECRET";
    private static final ConsoleUser OPERATOR = ConsoleUser.operator("demo");
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(40);

    private final Demo demo;

    @Mixin
    private HostOptions options = new HostOptions();

    @Mixin
    private DataOptions data = new DataOptions();

    @Option(names = "--port", paramLabel = "N", description = "The port, or 0 for any that is free. Default: 8080.")
    private int port = 8080;

    ServeCommand(Demo demo) {
        this.demo = demo;
    }

    @Override
    public Integer call() {
        CountDownLatch closed = new CountDownLatch(1);
        interruptOnShutdown(closed);
        try {
            return data.isGiven() ? serveOwnData(demo.newOutput()) : serveLog(demo.newOutput());
        } finally {
            closed.countDown();
        }
    }

    private int serveLog(Output output) {
        TokenAuthenticator tokens = tokens();
        boolean scripted = options.model.model(demo.environment()).isEmpty();
        try (TicketLog log = options.log.read(output);
                Host host = new Host(
                        options,
                        demo.environment(),
                        output,
                        InstantSource.system(),
                        runtime -> withWorkflow(Reception.addTo(runtime), scripted))) {
            Instant end = options.log.at().or(log::end).orElseGet(Instant::now);
            Duration shift = Duration.between(end, Instant.now());
            OperatorConsole.Builder console = OperatorConsole.builder(host.runtime())
                    .notice(scripted ? ScriptedStandIn.NOTICE : "")
                    .backtester(new LogBacktester(
                            log, end, shift, options.log.mapping().zone()));
            return serving(host, tokens, console, output, open -> {
                LiveDesk desk = LiveDesk.load(log, end, shift, host);
                host.runtime().start();
                Reception.furnish(host.runtime());
                open.run();
                if (scripted) {
                    output.notice(ScriptedStandIn.NOTICE);
                    host.runtime().publish(ScriptedStandIn.MADE_UP_PULL_REQUEST);
                }
                return desk.playUntilInterrupted();
            });
        }
    }

    /** Nothing is made up here: the agents scan once, and then their own triggers wake them. */
    private int serveOwnData(Output output) {
        TokenAuthenticator tokens = tokens();
        try (Host host =
                new Host(options, data, demo.environment(), output, InstantSource.system(), runtime -> runtime)) {
            return serving(host, tokens, OperatorConsole.builder(host.runtime()), output, open -> {
                host.runtime().start();
                open.run();
                return new LiveDesk(host, List.of()).playUntilInterrupted();
            });
        }
    }

    /** Takes the port, and does the work, which is handed what opens the server and gives the number of events. */
    private int serving(
            Host host,
            TokenAuthenticator tokens,
            OperatorConsole.Builder console,
            Output output,
            ToLongFunction<Runnable> work) {
        WebHandler handler = webhooks(host.runtime(), output)
                .or(console.authenticator(tokens).build());
        HttpServer server = listen();
        ExecutorService threads = Executors.newCachedThreadPool();
        server.setExecutor(threads);
        server.createContext("/", new JdkHttpHandler(handler));
        try {
            return host.finish(work.applyAsLong(() -> {
                server.start();
                announce(server, tokens, output);
            }));
        } finally {
            server.stop(0);
            threads.shutdownNow();
        }
    }

    private static RuntimeBuilder withWorkflow(RuntimeBuilder runtime, boolean scripted) {
        runtime.agents(Bundled.releaseNoteAgents()).workflows(Bundled.releaseNoteWorkflow());
        return scripted ? runtime.model(new ScriptedStandIn()) : runtime;
    }

    private TokenAuthenticator tokens() {
        TokenAuthenticator.Builder tokens = TokenAuthenticator.builder();
        demo.environment()
                .variable(CONSOLE_TOKEN)
                .ifPresent(token -> blaming(CONSOLE_TOKEN, () -> tokens.token(token, OPERATOR)));
        return tokens.build();
    }

    private WebHandler webhooks(AgentRuntime runtime, Output output) {
        String secret = demo.environment().variable(WEBHOOK_SECRET).orElseGet(() -> {
            byte[] random = new byte[32];
            new SecureRandom().nextBytes(random);
            String made = "whsec_" + Base64.getEncoder().encodeToString(random);
            output.notice(
                    "No " + WEBHOOK_SECRET + ", so until it stops /webhooks/events takes what is signed with " + made);
            return made;
        });
        return WebhookIntake.builder()
                .endpoint("events", blaming(WEBHOOK_SECRET, () -> WebhookSources.standard(secret)), runtime)
                .build();
    }

    private static <T> T blaming(String variable, Supplier<T> use) {
        try {
            return use.get();
        } catch (InvalidInputException e) {
            throw new InvalidInputException(variable, e.problems().get(0).message());
        }
    }

    private HttpServer listen() {
        try {
            InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
            return HttpServer.create(new InetSocketAddress(loopback, port), 0);
        } catch (IOException | IllegalArgumentException e) {
            throw new InvalidInputException("--port", "cannot listen on " + port + ": " + e.getMessage());
        }
    }

    private void announce(HttpServer server, TokenAuthenticator tokens, Output output) {
        URI url = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/");
        URI link = demo.environment().variable(CONSOLE_TOKEN).isPresent() ? url : tokens.oneTimeLink(url, OPERATOR);
        String how = link.equals(url) ? "Sign in with " + CONSOLE_TOKEN : "The link works once";
        output.result(
                Output.line("serving").put("url", url.toString()).put("link", link.toString()),
                "\nConsole: " + link + "\n" + how + ". Ctrl-C stops.\n");
    }

    /** On Ctrl-C, interrupts this thread and gives it time to close the runtime. */
    private static void interruptOnShutdown(CountDownLatch closed) {
        Thread serving = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                if (closed.getCount() > 0) {
                    serving.interrupt();
                    closed.await(TIME_TO_STOP.toSeconds(), TimeUnit.SECONDS);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }));
    }
}
