package dev.watchpost.run.internal.loop;

import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.run.internal.session.Journal;

/** Gives leave for each attempt at a model call, and stores its outcome with its cost. */
public interface Meter {
    /** Leave to make one attempt. One that is never settled is charged at its worst case when the run changes hands. */
    interface Permit {
        void answered(Journal.Entry reply);

        void failed(Journal.Entry failure, boolean mayBeCharged);
    }

    /**
     * @throws RunStopped if a budget has run out
     * @throws RunSignal.Postponed if only other calls' reservations are in the way
     */
    Permit reserve(ChatModel model, ChatRequest request);
}
