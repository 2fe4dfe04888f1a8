package dev.watchpost.tools;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Text;
import dev.watchpost.memory.MemoryEntry;
import dev.watchpost.skill.Skill;
import dev.watchpost.skill.SkillVersion;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolContext;
import dev.watchpost.tool.ToolResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code knowledge} tool: one read-only tree over a run's skills and its agent's memory. */
record KnowledgeTool(ToolContext context) {
    private static final String SYSTEM = "system/";
    private static final String ORG = "org/";
    private static final String AGENT = "agent/";
    private static final String MEMORIES = "/memories/";
    private static final String MAIN_FILE = "SKILL.md";

    /** Kept free on each page of a long text, for the line that says how to go on. */
    private static final int FOOTER_ROOM = 80;

    record Input(
            Command command,

            @JsonPropertyDescription(
                    "To view: org/<skill>, system/<skill>, a skill's file such as org/<skill>/references/x.md, or"
                            + " agent/notes/<slug>.md. To list or search: system/, org/ or agent/; by default all three.")
            @Nullable
            String path,

            @JsonPropertyDescription("To search: a few words, in any letter case.") @Nullable
            String query,

            @JsonPropertyDescription("To go on with a long answer: the offset that it ended with.") @Nullable
            Integer offset) {}

    enum Command {
        @JsonProperty("view")
        VIEW,
        @JsonProperty("list")
        LIST,
        @JsonProperty("search")
        SEARCH
    }

    /** @param skill the path of the skill that the text belongs to; null for memory */
    private record Item(
            String path,
            String summary,
            String text,
            @Nullable String skill) {}

    static Tool create() {
        return Tool.of(
                        "knowledge",
                        "Reads skills and your memory. system/ has the skills that everyone has, org/ those of this organisation,"
                                + " and agent/ your own memory. It changes nothing.",
                        Input.class,
                        (input, context) -> new KnowledgeTool(context).answer(input))
                .withEffect(Tool.Effect.NONE);
    }

    private ToolResult answer(Input input) {
        String path = requireNonNullElse(input.path(), "").strip().replaceAll("^/|/(" + MAIN_FILE + ")?$", "");
        String folder = path.isEmpty() ? "" : path + "/";
        if (!folder.isEmpty() && Stream.of(SYSTEM, ORG, AGENT).noneMatch(folder::startsWith)) {
            return ToolResult.error("path must start with system/, org/ or agent/.");
        }
        int offset = requireNonNullElse(input.offset(), 0);
        return switch (input.command()) {
            case VIEW -> path.contains("/") ? view(path, offset) : page(list(folder), offset);
            case LIST -> page(list(folder), offset);
            case SEARCH -> search(requireNonNullElse(input.query(), ""), folder);
        };
    }

    private ToolResult view(String path, int offset) {
        return (path.startsWith(AGENT) ? remembered(path) : ofSkill(path))
                .map(text -> page(text, offset))
                .orElseGet(() -> ToolResult.error(Text.cut(path, 200) + " does not exist. Use list to see what does."));
    }

    private Optional<String> remembered(String path) {
        try {
            return context.memory().view(MEMORIES + path.substring(AGENT.length()));
        } catch (InvalidInputException noEntryHasSuchAPath) {
            return Optional.empty();
        }
    }

    private Optional<String> ofSkill(String path) {
        String[] parts = path.split("/", 3);
        return context.skills()
                .read(parts[0] + "/" + parts[1])
                .map(version -> parts.length == 3 ? version.skill().files().get(parts[2]) : describe(version));
    }

    private static String describe(SkillVersion version) {
        Skill skill = version.skill();
        String files = skill.files().keySet().stream()
                .map(file -> "\n- " + version.path() + "/" + file)
                .collect(Collectors.joining());
        return version.path() + ", version " + version.version() + "\n\n" + skill.body()
                + (files.isEmpty() ? "" : "\n\nFiles that you can view:" + files);
    }

    private String list(String folder) {
        String lines = items(folder).stream()
                // A skill's files are listed only when that skill is.
                .filter(item -> item.skill() == null
                        || item.path().equals(item.skill())
                        || folder.startsWith(item.skill() + "/"))
                .map(item -> "- " + item.path() + ": " + item.summary())
                .collect(Collectors.joining("\n"));
        return lines.isEmpty() ? "There is nothing here." : lines;
    }

    private ToolResult search(String query, String folder) {
        return WordSearch.run(query, items(folder), Item::path, Item::text, shown -> {
            // An excerpt can sway a run as the whole text can, so it goes on the record too.
            if (shown.skill() != null) {
                context.skills().read(shown.skill());
            }
        });
    }

    private List<Item> items(String folder) {
        List<Item> items = new ArrayList<>();
        for (SkillVersion version : context.skills().list()) {
            Skill skill = version.skill();
            items.add(new Item(
                    version.path(), skill.description(), skill.description() + "\n" + skill.body(), version.path()));
            skill.files()
                    .forEach((file, text) ->
                            items.add(new Item(version.path() + "/" + file, size(text), text, version.path())));
        }
        for (MemoryEntry entry : context.memory().entries()) {
            items.add(new Item(
                    AGENT + entry.path().substring(MEMORIES.length()), size(entry.content()), entry.content(), null));
        }
        items.removeIf(item -> !(item.path() + "/").startsWith(folder));
        return items;
    }

    private static String size(String text) {
        return text.length() + " characters";
    }

    private ToolResult page(String text, int offset) {
        if (offset < 0 || offset > text.length()) {
            return ToolResult.error("offset must be from 0 to " + text.length() + ".");
        }
        if (text.length() - offset <= context.maxResultSize()) {
            return ToolResult.of(text.substring(offset));
        }
        int end = offset + Math.max(2, context.maxResultSize() - FOOTER_ROOM);
        if (Character.isHighSurrogate(text.charAt(end - 1))) {
            end--;
        }
        return ToolResult.of(text.substring(offset, end) + "\n[There is more. Call again with offset " + end + ".]");
    }
}
