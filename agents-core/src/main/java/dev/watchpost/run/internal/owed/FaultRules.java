package dev.watchpost.run.internal.owed;

import com.fasterxml.jackson.core.JacksonException;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.PassingFault;
import dev.watchpost.model.ModelException;
import dev.watchpost.run.internal.queue.Setback;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Judges whether an exception from the host's side will pass.
 *
 * @param hostSaysPasses sees the exception and each of its causes
 */
public record FaultRules(Predicate<Throwable> hostSaysPasses) {
    private static final int MAX_CAUSES = 20;

    /** By name, since core knows neither JDBC nor Spring. */
    private static final Pattern PASSING_TYPE =
            Pattern.compile(".*((?<!Non)Transient|Recoverable|Timeout)\\w*Exception");

    public Setback.Outlook outlookOf(Throwable thrown) {
        if (Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .anyMatch(this::passes)) {
            return Setback.Outlook.PASSES;
        }
        return thrown instanceof InvalidInputException ? Setback.Outlook.NEEDS_PERSON : Setback.Outlook.UNCLEAR;
    }

    private boolean passes(Throwable thrown) {
        return thrown instanceof PassingFault
                || (thrown instanceof ModelException failure && failure.retryable())
                || (thrown instanceof IOException && !(thrown instanceof JacksonException))
                || Stream.<Class<?>>iterate(thrown.getClass(), Objects::nonNull, Class::getSuperclass)
                        .anyMatch(type ->
                                PASSING_TYPE.matcher(type.getSimpleName()).matches())
                || askHost(thrown);
    }

    private boolean askHost(Throwable thrown) {
        try {
            return hostSaysPasses.test(thrown);
        } catch (RuntimeException | LinkageError noAnswer) {
            return false;
        }
    }
}
