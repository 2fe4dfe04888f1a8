package dev.watchpost.run.internal.loop;

import dev.watchpost.memory.AgentMemory;
import dev.watchpost.memory.MemoryEntry;
import dev.watchpost.model.PromptSection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The part of a prompt that shows an agent's memory. Read back, it says what a past run remembered. */
public final class MemorySection {
    private static final String NAME = "core-memory";
    private static final String ENTRY = "\n\n### ";
    private static final String NOTES = "\n\nNotes that you can read: ";
    private static final Pattern NEXT_ENTRY = Pattern.compile(ENTRY + "(?=" + AgentMemory.CORE + "\\S+\n)");

    private MemorySection() {}

    public static Optional<PromptSection> of(List<MemoryEntry> entries) {
        if (entries.isEmpty()) {
            return Optional.empty();
        }
        StringBuilder text = new StringBuilder("## What you remember");
        List<String> notes = new ArrayList<>();
        for (MemoryEntry entry : entries) {
            if (entry.path().startsWith(AgentMemory.CORE)) {
                text.append(ENTRY).append(entry.path()).append('\n').append(entry.content());
            } else {
                notes.add(entry.path());
            }
        }
        if (!notes.isEmpty()) {
            text.append(NOTES).append(String.join(", ", notes));
        }
        return Optional.of(new PromptSection(NAME, text.toString(), false));
    }

    /** The core entries' content, by path. */
    public static Map<String, String> core(Prompt prompt) {
        Map<String, String> core = new LinkedHashMap<>();
        NEXT_ENTRY
                .splitAsStream(parts(prompt)[0])
                .skip(1)
                .map(entry -> entry.split("\n", 2))
                .forEach(entry -> core.put(entry[0], entry[1]));
        return core;
    }

    /** The notes' paths. */
    public static List<String> notes(Prompt prompt) {
        String[] parts = parts(prompt);
        return parts.length == 1 ? List.of() : List.of(parts[1].split(", ", -1));
    }

    private static String[] parts(Prompt prompt) {
        return prompt.system().stream()
                .filter(section -> section.name().equals(NAME))
                .map(PromptSection::text)
                .collect(Collectors.joining())
                .split(NOTES, 2);
    }
}
