package dev.watchpost.demo.output;

import java.util.concurrent.atomic.AtomicBoolean;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;

/** A bar that is redrawn in place on a terminal. Elsewhere it is a line every ten seconds, and none for quick work. */
public final class Progress implements AutoCloseable {
    private static final int WIDTH = 79;
    private static final int REDRAW_MILLIS = 200;
    private static final int NEW_LINE_MILLIS = 10_000;

    private final Output output;
    private final AtomicBoolean visible;
    private final AtomicBoolean closed = new AtomicBoolean();
    private final ProgressBar bar;

    Progress(String task, long steps, boolean terminal, Output output) {
        this.output = output;
        this.visible = new AtomicBoolean(terminal);
        this.bar = ProgressBar.builder()
                .setTaskName(task)
                .setInitialMax(steps)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(terminal ? REDRAW_MILLIS : NEW_LINE_MILLIS)
                .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
                .build();
    }

    /** Counts one step as done. */
    public void step() {
        bar.step();
    }

    @Override
    public void close() {
        closed.set(true);
        bar.close();
        output.eraseBar();
    }

    private void draw(String line) {
        if (visible.getAndSet(true) && !closed.get()) {
            output.drawBar(line);
        }
    }
}
