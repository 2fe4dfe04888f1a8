package dev.watchpost.doctor.internal;

import static java.util.Objects.requireNonNullElse;

import dev.watchpost.doctor.Checkable;
import dev.watchpost.doctor.Checkup;
import dev.watchpost.doctor.Diagnosis;
import dev.watchpost.doctor.Diagnosis.Status;
import dev.watchpost.error.WatchpostException;
import dev.watchpost.internal.Text;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The checkup of one part. Whatever the part does, hanging included, ends as a diagnosis. */
public final class Examination implements Checkup {
    private static final int MAX_FINDING = 1_000;

    private final String part;
    private final String tenant;
    private final List<String> channels;
    private final List<Diagnosis> found = new CopyOnWriteArrayList<>();

    public Examination(String part, String tenant, List<String> channels) {
        this.part = part;
        this.tenant = tenant;
        this.channels = List.copyOf(channels);
    }

    /** Lets the part check itself if it can, then runs the doctor's own check of it. */
    public List<Diagnosis> of(Object subject, Checkable more, Duration limit) {
        FutureTask<Boolean> task = new FutureTask<>(() -> {
            if (subject instanceof Checkable itself) {
                itself.checkUp(this);
            }
            more.checkUp(this);
            return true;
        });
        Thread thread = new Thread(task, "watchpost-doctor");
        thread.setDaemon(true);
        thread.start();
        try {
            task.get(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            fail(
                    describe(requireNonNullElse(e.getCause(), e)),
                    "check its address and credentials, and that it can be reached from here");
        } catch (TimeoutException e) {
            fail(
                    "the check had not ended after " + limit.toMillis() + " ms",
                    "check its address, and any proxy or firewall on the way");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            fail("the check was interrupted", "run it again");
        } finally {
            task.cancel(true);
        }
        return List.copyOf(found);
    }

    /** Only our own exceptions are written to be shown; another's message may hold a secret. */
    private static String describe(Throwable failure) {
        return failure instanceof WatchpostException
                ? String.valueOf(failure.getMessage())
                : "it threw " + failure.getClass().getName();
    }

    @Override
    public String tenant() {
        return tenant;
    }

    @Override
    public List<String> channels() {
        return channels;
    }

    @Override
    public void ok(String finding) {
        add(Status.OK, finding, "");
    }

    @Override
    public void warn(String finding, String remedy) {
        add(Status.WARNING, finding, remedy);
    }

    @Override
    public void fail(String finding, String remedy) {
        add(Status.FAILED, finding, remedy);
    }

    private void add(Status status, String finding, String remedy) {
        found.add(new Diagnosis(part, status, Text.cut(finding, MAX_FINDING), remedy));
    }
}
