package dev.watchpost.run.internal.loop;

import dev.watchpost.model.PromptSection;
import dev.watchpost.run.Step;
import dev.watchpost.run.internal.session.Journal;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What a model is told before it first replies. */
public record Prompt(List<PromptSection> system, String message) {
    private static final String KEY = "prompt";
    private static final String REMINDER = "reminder";

    /** The prompt that the run began with, so that memory or a document changing cannot alter it on a resume. */
    public static Prompt once(Journal journal, Supplier<Prompt> build) {
        return journal.find(KEY).map(Transcripts::prompt).orElseGet(() -> {
            Prompt prompt = build.get();
            journal.note(Journal.Entry.of(KEY, Step.Kind.PROMPT, Transcripts.write(prompt), journal.now()));
            return prompt;
        });
    }

    /** The one reminder that a run may give, kept for the same reason. */
    public static Optional<String> reminder(Journal journal, Supplier<Optional<String>> build) {
        return journal.find(REMINDER)
                .map(step -> Transcripts.prompt(step).message())
                .or(() -> {
                    Optional<String> text = build.get();
                    text.ifPresent(message -> journal.note(Journal.Entry.of(
                            REMINDER,
                            Step.Kind.PROMPT,
                            Transcripts.write(new Prompt(List.of(), message)),
                            journal.now())));
                    return text;
                });
    }
}
