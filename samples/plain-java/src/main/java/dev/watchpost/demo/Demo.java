package dev.watchpost.demo;

import dev.watchpost.demo.output.Output;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.WatchpostException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The command line. With no subcommand it gives the {@link Tour}. */
@Command(
        name = "demo",
        description = "Runs Watchpost's agents on a help desk's log. With no command, replays a small made-up one.",
        sortOptions = false,
        scope = ScopeType.INHERIT)
public final class Demo implements Callable<Integer> {
    private static final int FAILED = 1;
    private static final int BAD_INPUT = 2;

    private final Environment environment;

    @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print JSON lines alone on standard output.")
    private boolean json;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Demo(Environment environment) {
        this.environment = environment;
    }

    /** Runs a command, and exits with 0 when all went well, 1 when a run or an alert failed, and 2 for bad input. */
    public static void main(String[] args) {
        System.exit(run(Environment.ofThisProcess(), args));
    }

    static int run(Environment environment, String... args) {
        return commandLine(environment).execute(args);
    }

    static CommandLine commandLine(Environment environment) {
        var demo = new Demo(environment);
        return new CommandLine(demo)
                .addSubcommand(new ScanCommand(demo))
                .addSubcommand(new ReplayCommand(demo))
                .addSubcommand(new ServeCommand(demo))
                .addSubcommand(new CheckCommand(demo))
                .addSubcommand(new DoctorCommand(demo))
                .addSubcommand(new RouteCommand(demo))
                .addSubcommand(new BacktestCommand(demo))
                .addSubcommand(new EvalCommand(demo))
                .addSubcommand(new TryCommand(demo))
                .setExpandAtFiles(false)
                .setOut(environment.out())
                .setErr(environment.err())
                .setParameterExceptionHandler((failure, arguments) -> demo.misused(failure))
                .setExecutionExceptionHandler((failure, command, parsed) -> demo.failed(failure));
    }

    @Override
    public Integer call() {
        return Tour.give(environment, newOutput());
    }

    Environment environment() {
        return environment;
    }

    /** Starts the output of a command; each makes one. */
    Output newOutput() {
        return new Output(environment.out(), environment.err(), json, environment.terminal());
    }

    private int misused(ParameterException failure) {
        String command = failure.getCommandLine().getCommandSpec().qualifiedName();
        newOutput().notice(failure.getMessage() + " (see " + command + " --help)");
        return BAD_INPUT;
    }

    private int failed(Exception failure) throws Exception {
        if (!(failure instanceof WatchpostException)) {
            throw failure;
        }
        newOutput().notice(String.valueOf(failure.getMessage()));
        return failure instanceof InvalidInputException ? BAD_INPUT : FAILED;
    }
}
