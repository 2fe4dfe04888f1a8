package dev.watchpost.model.internal;

import dev.watchpost.model.ModelException;
import dev.watchpost.model.ModelException.Kind;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Calls another framework's model. Such a model has no timeout per request, so the call runs on a thread of its own,
 * which is interrupted when time is up. Its exceptions can quote a key that we do not know and so cannot blank, which
 * is why only their types, statuses and codes are passed on.
 */
public final class BridgedCall {
    private static final int MAX_CAUSES = 16;

    private BridgedCall() {}

    /**
     * The call's result, or a {@link ModelException}.
     *
     * @param httpError finds the provider's answer in one of the framework's exceptions
     * @param permanent whether the framework marks an exception as not worth another try
     */
    public static <T> T run(
            Duration timeout,
            Callable<T> call,
            Function<Throwable, Optional<ProviderError>> httpError,
            Predicate<Throwable> permanent) {
        FutureTask<T> task = new FutureTask<>(call);
        Thread thread = new Thread(task, "watchpost-model-call");
        thread.setDaemon(true);
        thread.start();
        try {
            return task.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            List<Throwable> causes = Stream.iterate(e.getCause(), Objects::nonNull, Throwable::getCause)
                    .limit(MAX_CAUSES)
                    .toList();
            throw causes.stream()
                    .flatMap(cause -> httpError.apply(cause).stream())
                    .findFirst()
                    .map(error -> error.toException("the provider answered " + error.summary(), InstantSource.system()))
                    .orElseGet(() -> noReply(causes, permanent));
        } catch (TimeoutException e) {
            throw new ModelException(Kind.IN_DOUBT, "no reply from the model within " + timeout.toMillis() + " ms");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ModelException(Kind.IN_DOUBT, "interrupted while waiting for the model");
        } finally {
            task.cancel(true);
        }
    }

    private static ModelException noReply(List<Throwable> causes, Predicate<Throwable> permanent) {
        String types =
                causes.stream().map(cause -> cause.getClass().getName()).collect(Collectors.joining(", caused by "));
        if (causes.stream().anyMatch(BridgedCall::neverConnected)) {
            return new ModelException(Kind.PASSING, "cannot reach the provider: " + types);
        }
        boolean hopeless = causes.stream().anyMatch(permanent.or(LinkageError.class::isInstance));
        return new ModelException(hopeless ? Kind.PERMANENT : Kind.IN_DOUBT, "the model call failed: " + types);
    }

    private static boolean neverConnected(Throwable cause) {
        return cause instanceof ConnectException
                || cause instanceof UnknownHostException
                || cause instanceof NoRouteToHostException
                || cause instanceof UnresolvedAddressException;
    }
}
