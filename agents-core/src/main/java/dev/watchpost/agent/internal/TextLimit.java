package dev.watchpost.agent.internal;

import dev.watchpost.error.InvalidInputException;
import java.util.Optional;
import java.util.stream.IntStream;

/** The most characters of an agent's instructions, and of a run's output. It never refuses what is stored already. */
public record TextLimit(int chars) {
    /** Refuses a version that brings instructions which are too long. */
    public void guard(Catalog catalog) {
        catalog.observe((tx, tenant, slug, before, after) -> after.target(slug).ifPresent(target -> {
            String instructions = instructionsOf(target);
            int lastStored = before.target(slug).map(Target::version).orElse(target.version() - 1);
            if (instructions.length() > chars
                    && IntStream.rangeClosed(1, lastStored)
                            .mapToObj(version -> catalog.version(tx, tenant, target.kind(), slug, version))
                            .flatMap(Optional::stream)
                            .noneMatch(stored -> instructionsOf(stored).equals(instructions))) {
                throw new InvalidInputException(slug, refusal("its instructions have", instructions));
            }
        }));
    }

    /** Why a run may not end with this output; empty if it may. */
    public Optional<String> problemOf(String output) {
        return output.length() > chars ? Optional.of(refusal("its output has", output)) : Optional.empty();
    }

    private String refusal(String whatHas, String text) {
        return whatHas + " " + text.length() + " characters, and the builder's maxTextLength is " + chars;
    }

    private static String instructionsOf(Target target) {
        return target instanceof AgentTarget agent ? agent.definition().instructions() : "";
    }
}
