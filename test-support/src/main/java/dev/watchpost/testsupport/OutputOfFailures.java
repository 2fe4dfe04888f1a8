package dev.watchpost.testsupport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/**
 * Holds back what tests print and log, and shows it only for one that fails, with the failure's trace: many cause
 * faults on purpose. JUnit finds it on the class path. It holds back only when the system property
 * {@code test.output} is {@code failures}.
 */
public final class OutputOfFailures implements TestExecutionListener {
    private static final int BYTES_SHOWN = 64 * 1024;

    private final boolean holding;
    private final Tail held = new Tail();
    private PrintStream standardOutput = System.out;
    private PrintStream standardError = System.err;

    public OutputOfFailures() {
        this("failures".equals(System.getProperty("test.output")));
    }

    public OutputOfFailures(boolean holding) {
        this.holding = holding;
    }

    @Override
    public void testPlanExecutionStarted(TestPlan plan) {
        if (holding) {
            standardOutput = System.out;
            standardError = System.err;
            System.setOut(new PrintStream(held, true, UTF_8));
            System.setErr(new PrintStream(held, true, UTF_8));
        }
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        String output = held.take();
        if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            standardError.println("FAILED " + test.getDisplayName() + " " + test.getUniqueId());
            standardError.print(output);
            result.getThrowable().ifPresent(failure -> failure.printStackTrace(standardError));
        }
    }

    @Override
    public void testPlanExecutionFinished(TestPlan plan) {
        if (holding) {
            System.setOut(standardOutput);
            System.setErr(standardError);
        }
    }

    /** Keeps the end of what is written, which is nearest to the failure. */
    private static final class Tail extends ByteArrayOutputStream {
        private long dropped;

        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            super.write(bytes, offset, length);
            if (count > 2 * BYTES_SHOWN) {
                dropStart();
            }
        }

        synchronized String take() {
            dropStart();
            String notice = dropped == 0 ? "" : "(" + dropped + " bytes are left out; -Dtest.output=all shows them)\n";
            String text = notice + toString(UTF_8);
            reset();
            dropped = 0;
            return text;
        }

        private void dropStart() {
            int excess = Math.max(0, count - BYTES_SHOWN);
            count -= excess;
            dropped += excess;
            System.arraycopy(buf, excess, buf, 0, count);
        }
    }
}
