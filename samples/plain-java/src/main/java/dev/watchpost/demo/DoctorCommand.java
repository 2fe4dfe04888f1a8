package dev.watchpost.demo;

import dev.watchpost.AgentRuntime;
import dev.watchpost.Doctor;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.alert.Notifier;
import dev.watchpost.demo.desk.HelpDesk;
import dev.watchpost.demo.output.Output;
import dev.watchpost.doctor.Diagnosis;
import dev.watchpost.doctor.Diagnosis.Status;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.model.ChatModel;
import dev.watchpost.watch.WatchSource;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "doctor",
        description = "Checks the model, Slack, the state and the data that you name, and says what to change.")
final class DoctorCommand implements Callable<Integer> {
    private final Demo demo;

    @Mixin
    private ModelOptions model = new ModelOptions();

    @Mixin
    private SlackOptions slack = new SlackOptions();

    @Mixin
    private StateOptions state = new StateOptions();

    @Mixin
    private AgentChoice agents = new AgentChoice();

    @Mixin
    private DataOptions data = new DataOptions();

    @Option(names = "--post", paramLabel = "CHANNEL", description = "Post, look up and update one message in Slack.")
    private @Nullable String channel;

    DoctorCommand(Demo demo) {
        this.demo = demo;
    }

    @Override
    public Integer call() {
        Output output = demo.newOutput();
        Deque<Runnable> toClose = new ArrayDeque<>();
        try {
            List<Diagnosis> found = doctor(output, toClose::push).run();
            found.forEach(diagnosis -> print(diagnosis, output));
            return found.stream().anyMatch(diagnosis -> diagnosis.status() == Status.FAILED) ? 1 : 0;
        } finally {
            toClose.forEach(Runnable::run);
        }
    }

    private Doctor doctor(Output output, Consumer<Runnable> closeLater) {
        RuntimeBuilder builder = AgentRuntime.builder().agents(agents.load());
        Optional<Notifier> notifier = slack.slack(demo.environment(), output);
        if (channel != null && notifier.isEmpty()) {
            throw new InvalidInputException(
                    "--post", "needs a token in the environment variable " + SlackOptions.TOKEN);
        }
        notifier.ifPresentOrElse(
                builder::notifier, () -> output.notice("Slack is not checked: " + SlackOptions.TOKEN + " is not set."));
        Optional<ChatModel> chosen = model.model(demo.environment());
        chosen.ifPresentOrElse(builder::model, () -> output.notice("No model is checked: there is no --model."));
        chosen.ifPresent(it -> model.price().ifPresent(price -> builder.price(it.name(), price)));
        if (state.isNamed()) {
            builder.store(state.store(closeLater));
        } else {
            output.notice("No state is checked: there is no --state.");
        }
        Doctor doctor = builder.data(data(closeLater)).doctor();
        return channel == null ? doctor : doctor.postTo(channel);
    }

    private WatchSource data(Consumer<Runnable> closeLater) {
        HelpDesk desk = HelpDesk.create(ZoneOffset.UTC);
        closeLater.accept(desk::close);
        return data.isGiven() ? data.open(demo.environment(), desk.calendar(), closeLater) : desk.data();
    }

    private static void print(Diagnosis diagnosis, Output output) {
        String status = diagnosis.status().name().toLowerCase(Locale.ROOT);
        output.result(
                Output.line("diagnosis")
                        .put("part", diagnosis.part())
                        .put("status", status)
                        .put("finding", diagnosis.finding())
                        .put("remedy", diagnosis.remedy()),
                String.format(Locale.ROOT, "%-8s %s: %s", status, diagnosis.part(), diagnosis.finding())
                        + (diagnosis.remedy().isEmpty() ? "" : "\n         To mend: " + diagnosis.remedy()));
    }
}
