package dev.watchpost.deploy.internal;

import dev.watchpost.error.InvalidInputException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What comes of a changed file and the operators' edits since its last import.
 *
 * @param overwritten the edits that the result lacks
 * @param held where the result is less live than the file
 */
record Merge(Outline result, List<FieldChange> overwritten, List<FieldChange> held) {
    /**
     * @param edits from the last import to the stored definition
     * @param kept those of the edits that should outlast the file
     * @param runnable whether a valid definition could also run
     */
    static Merge of(
            Outline file,
            List<FieldChange> edits,
            List<FieldChange> kept,
            Versions versions,
            Predicate<Outline> runnable) {
        Outline merged = file;
        for (FieldChange edit : kept) {
            merged = merged.with(edit.names(), edit.to());
        }
        // Two sound definitions may not add up to one, and then the file wins whole.
        Outline sound = valid(merged)
                .filter(both -> kept.isEmpty() || runnable.test(both) || !runnable.test(file))
                .orElse(file);
        // A file that leaves no room for an operator's caution, as 'model: none' does for approvals, waits for one.
        Outline result = valid(braked(sound, versions))
                .orElseGet(() -> Brake.main(file.kind()).set(sound, 0));
        return new Merge(
                result,
                edits.stream()
                        .map(edit -> new FieldChange(edit.names(), edit.to(), result.at(edit.names())))
                        .filter(edit -> !edit.from().equals(edit.to()))
                        .toList(),
                Brake.all(file).stream()
                        .filter(brake -> brake.liveness(result) < brake.liveness(file))
                        .map(brake -> new FieldChange(brake.path(), file.at(brake.path()), result.at(brake.path())))
                        .toList());
    }

    private static Outline braked(Outline definition, Versions versions) {
        Outline braked = definition;
        for (Brake brake : Brake.all(definition)) {
            int ceiling = versions.ceiling(brake);
            if (brake.liveness(definition) > ceiling) {
                braked = brake.set(braked, ceiling);
            }
        }
        return braked;
    }

    private static Optional<Outline> valid(Outline definition) {
        try {
            return Optional.of(Outline.of(definition.kind(), definition.body()));
        } catch (InvalidInputException e) {
            return Optional.empty();
        }
    }
}
