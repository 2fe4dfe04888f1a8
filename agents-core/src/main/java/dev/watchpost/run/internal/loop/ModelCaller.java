package dev.watchpost.run.internal.loop;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failsafe.ExecutionContext;
import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.Usage;
import dev.watchpost.model.internal.GarbledReply;
import dev.watchpost.model.internal.Reasoning;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.Step;
import dev.watchpost.run.internal.queue.StepRow;
import dev.watchpost.run.internal.session.Journal;
import dev.watchpost.run.internal.session.RunSignal;
import dev.watchpost.run.internal.session.RunStopped;
import dev.watchpost.time.internal.Timekeeper;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;

/** Gets one reply for a run: from the journal if it was paid for already, else with retries and then the fallback. */
public final class ModelCaller {

    private static final int MAX_RETRIES = 3;
    private static final Duration FIRST_BACKOFF = Duration.ofSeconds(1);
    private static final Duration LONGEST_ATTEMPT = Duration.ofMinutes(3);

    private final Journal journal;
    private final Meter meter;
    private final Timekeeper time;
    private final List<ChatModel> models;
    private boolean retries = true;
    private boolean repeatsGarbled;

    /** @param models the first choice, then any fallback */
    public ModelCaller(Journal journal, Meter meter, Timekeeper time, List<ChatModel> models) {
        this.journal = journal;
        this.meter = meter;
        this.time = time;
        this.models = models;
    }

    /** For a run that is only there to see whether an outage is over. */
    public ModelCaller withoutRetries() {
        retries = false;
        return this;
    }

    /** For work that will have no next attempt, such as a chat turn. */
    public ModelCaller repeatingGarbledReplies() {
        repeatsGarbled = true;
        return this;
    }

    /** @throws ModelException once nothing more can be tried */
    ChatReply ask(String key, ChatRequest request) {
        Optional<StepRow> stored = journal.find(key);
        if (stored.isPresent()) {
            return Transcripts.reply(stored.get());
        }
        // The run's last worker was lost before it could end the run, and so have that payment counted.
        Optional<StepRow> garbled = journal.find(key + StepRow.GARBLED);
        if (garbled.isPresent()) {
            String why = garbled.get().output().path("error").asText();
            throw new ModelException(ModelException.Kind.IN_DOUBT, why, null, new GarbledReply());
        }
        for (int choice = 0; ; choice++) {
            try {
                return askPatiently(models.get(choice), key, request);
            } catch (ModelException e) {
                if (!isWorthRepeating(e) || choice == models.size() - 1) {
                    throw e;
                }
            }
        }
    }

    private ChatReply askPatiently(ChatModel model, String key, ChatRequest request) {
        try {
            return attempt(model, key, request);
        } catch (ModelException first) {
            if (!retries || !isWorthRepeating(first)) {
                throw first;
            }
            return retry(first, new Random(request.messages().hashCode()), () -> attempt(model, key, request));
        }
    }

    private ChatReply retry(ModelException first, Random jitter, Supplier<ChatReply> attempt) {
        // It has no delay of its own, since waiting goes through the runtime's clock.
        RetryPolicy<ChatReply> policy = RetryPolicy.<ChatReply>builder()
                .handleIf(failure -> failure instanceof ModelException e && isWorthRepeating(e))
                .withMaxAttempts(MAX_RETRIES)
                .build();
        return Failsafe.with(policy).get((ExecutionContext<ChatReply> tries) -> {
            ModelException last = tries.getLastException() instanceof ModelException later ? later : first;
            Duration wait = last.retryAfter().orElseGet(() -> backoff(tries.getAttemptCount() + 1, jitter));
            if (wait.compareTo(journal.timeLeft()) >= 0) {
                // Fails the remaining attempts at once, with no request before the provider is ready.
                throw last;
            }
            time.pause(wait);
            return attempt.get();
        });
    }

    private ChatReply attempt(ChatModel model, String key, ChatRequest request) {
        Duration left = journal.timeLeft();
        Duration timeout = left.compareTo(LONGEST_ATTEMPT) < 0 ? left : LONGEST_ATTEMPT;
        Meter.Permit permit = meter.reserve(model, request);
        Instant started = journal.now();
        ChatReply reply;
        try {
            reply = Reasoning.removed(requireNonNull(
                    model.chat(request.toBuilder().timeout(timeout).build())));
        } catch (RuntimeException e) {
            ModelException failure = explain(e);
            JsonNode error = Json.object().put("error", failure.getMessage()).put("kind", Text.name(failure.kind()));
            // A client that threw something else may have done so after the provider had answered.
            boolean mayBeCharged = !(e instanceof ModelException) || failure.kind() == ModelException.Kind.IN_DOUBT;
            boolean endsTheRun = !repeatsGarbled && failure.getCause() instanceof GarbledReply;
            String failedKey = endsTheRun ? key + StepRow.GARBLED : key + ":" + UUID.randomUUID();
            permit.failed(entry(failedKey, model, error, true, Usage.NONE, started), mayBeCharged);
            throw e instanceof ModelException
                    ? failure
                    : new RunStopped(RunReason.MODEL_FAILED, String.valueOf(failure.getMessage()), e);
        }
        permit.answered(entry(key, model, Transcripts.write(reply), false, reply.usage(), started));
        return reply;
    }

    /** A garbled reply has been paid for, so it is left to the work's next attempt, which is counted. */
    private boolean isWorthRepeating(ModelException failure) {
        return failure.retryable() && (repeatsGarbled || !(failure.getCause() instanceof GarbledReply));
    }

    private static ModelException explain(RuntimeException thrown) {
        if (Thread.currentThread().isInterrupted()) {
            throw new Timekeeper.Interrupted();
        }
        if (thrown instanceof ModelException failure) {
            return failure;
        }
        RunSignal.letPass(thrown);
        return new ModelException(
                ModelException.Kind.PERMANENT,
                "the model client threw " + thrown.getClass().getName());
    }

    private static Journal.Entry entry(
            String key, ChatModel model, JsonNode output, boolean error, Usage usage, Instant started) {
        JsonNode input = Json.object().put("provider", model.provider());
        return new Journal.Entry(key, Step.Kind.MODEL, model.name(), input, output, error, usage, started);
    }

    /**
     * Doubles each time, less up to a quarter so that runs which failed together do not return together. The jitter is
     * seeded by the conversation, so that a replay on a simulated clock comes out the same.
     */
    private static Duration backoff(int failures, Random jitter) {
        long millis = FIRST_BACKOFF.toMillis() << (failures - 1);
        return Duration.ofMillis(millis - jitter.nextLong(millis / 4));
    }
}
