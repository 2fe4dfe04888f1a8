package dev.watchpost.tools;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.memory.AgentMemory;
import dev.watchpost.memory.MemoryEntry;
import dev.watchpost.memory.MemoryResult;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolContext;
import dev.watchpost.tool.ToolResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The commands of Anthropic's {@code memory_20250818} tool. Its results are plain text. */
final class MemoryCommands {
    private static final int CONTEXT_LINES = 2;

    enum Command {
        @JsonProperty("view")
        VIEW,
        @JsonProperty("create")
        CREATE,
        @JsonProperty("str_replace")
        STR_REPLACE,
        @JsonProperty("insert")
        INSERT,
        @JsonProperty("delete")
        DELETE,
        @JsonProperty("rename")
        RENAME
    }

    record Input(
            Command command,
            @Nullable String path,
            @JsonProperty("view_range") @Nullable List<Integer> viewRange,
            @JsonProperty("file_text") @Nullable String fileText,
            @JsonProperty("old_str") @Nullable String oldText,
            @JsonProperty("new_str") @Nullable String newText,
            @JsonProperty("insert_line") @Nullable Integer insertLine,
            @JsonProperty("insert_text") @Nullable String insertText,
            @JsonProperty("old_path") @Nullable String oldPath,
            @JsonProperty("new_path") @Nullable String newPath) {}

    private final AgentMemory memory;
    private final String operation;

    private MemoryCommands(ToolContext context) {
        memory = context.memory();
        operation = context.idempotencyKey();
    }

    static Tool tool() {
        return Tool.of(
                        "memory_20250818",
                        "Reads and edits the files under /memories. Commands: view (path, view_range?), create (path,"
                                + " file_text), str_replace (path, old_str, new_str), insert (path, insert_line,"
                                + " insert_text), delete (path), rename (old_path, new_path).",
                        Input.class,
                        (input, context) -> new MemoryCommands(context).run(input))
                .withEffect(Tool.Effect.INTERNAL)
                .withGuidance(MemoryTools.GUIDANCE);
    }

    private ToolResult run(Input input) {
        try {
            return switch (input.command()) {
                case VIEW -> ToolResult.of(view(given(input.path(), "path"), input.viewRange()));
                case CREATE ->
                    report(
                            memory.create(operation, given(input.path(), "path"), given(input.fileText(), "file_text")),
                            "");
                case STR_REPLACE ->
                    replace(
                            given(input.path(), "path"),
                            given(input.oldText(), "old_str"),
                            requireNonNullElse(input.newText(), ""));
                case INSERT ->
                    insert(
                            given(input.path(), "path"),
                            given(input.insertLine(), "insert_line"),
                            given(input.insertText(), "insert_text"));
                case DELETE -> delete(given(input.path(), "path"));
                case RENAME ->
                    report(
                            memory.rename(
                                    operation, given(input.oldPath(), "old_path"), given(input.newPath(), "new_path")),
                            "");
            };
        } catch (InvalidInputException e) {
            return ToolResult.error(String.valueOf(e.getMessage()));
        }
    }

    private String view(String path, @Nullable List<Integer> range) {
        Optional<String> folder = MemoryTools.folder(path);
        if (folder.isPresent()) {
            return listing(folder.get());
        }
        List<String> lines = memory.view(path)
                .orElseThrow(() -> new InvalidInputException("", path + " does not exist."))
                .lines()
                .toList();
        if (range == null) {
            return "The lines of " + path + ":" + numbered(lines, 1, lines.size());
        }
        if (range.size() != 2
                || range.get(0) < 1
                || range.get(0) > lines.size()
                || (range.get(1) != -1 && range.get(1) < range.get(0))) {
            throw new InvalidInputException(
                    "view_range", "must be [first, last] within 1 to " + lines.size() + ", where -1 is the end");
        }
        return "The lines of " + path + ":"
                + numbered(lines, range.get(0), range.get(1) == -1 ? lines.size() : range.get(1));
    }

    private String listing(String folder) {
        List<MemoryEntry> entries = memory.entries();
        return Stream.concat(
                        Stream.of("/memories/", AgentMemory.CORE, AgentMemory.NOTES),
                        entries.stream().map(MemoryEntry::path))
                .filter(path -> path.startsWith(folder))
                .sorted()
                .map(path -> entries.stream()
                                .filter(entry -> entry.path().startsWith(path))
                                .mapToInt(MemoryEntry::bytes)
                                .sum()
                        + "B\t" + path)
                .collect(Collectors.joining("\n", "The files and folders in " + folder + ", with their sizes:\n", ""));
    }

    private ToolResult replace(String path, String oldText, String newText) {
        AtomicReference<String> snippet = new AtomicReference<>("");
        MemoryResult result = memory.update(operation, path, content -> {
            int at = onlyMatch(content, oldText);
            String edited = content.substring(0, at) + newText + content.substring(at + oldText.length());
            int first = lineAt(edited, at) - CONTEXT_LINES;
            snippet.set(
                    numbered(edited.lines().toList(), first, lineAt(edited, at + newText.length()) + CONTEXT_LINES));
            return edited;
        });
        return report(result, requireNonNull(snippet.get()));
    }

    private ToolResult insert(String path, int line, String text) {
        return report(
                memory.update(operation, path, content -> {
                    List<String> lines = new ArrayList<>(content.lines().toList());
                    if (line < 0 || line > lines.size()) {
                        throw new InvalidInputException("insert_line", "must be from 0 to " + lines.size());
                    }
                    lines.add(line, text.replaceFirst("\\R\\z", ""));
                    return String.join("\n", lines) + "\n";
                }),
                "");
    }

    private ToolResult delete(String path) {
        return report(
                MemoryTools.folder(path)
                        .map(folder -> memory.clear(operation, folder))
                        .orElseGet(() -> memory.delete(operation, path)),
                "");
    }

    private static int onlyMatch(String content, String text) {
        List<Integer> matches = IntStream.range(0, content.length())
                .filter(at -> content.startsWith(text, at))
                .boxed()
                .toList();
        if (text.isEmpty() || matches.isEmpty()) {
            throw new InvalidInputException("old_str", "does not appear in the file; nothing was replaced");
        }
        if (matches.size() > 1) {
            List<Integer> lines =
                    matches.stream().map(at -> lineAt(content, at)).distinct().toList();
            throw new InvalidInputException(
                    "old_str", "appears more than once, in lines " + lines + "; give more of the text");
        }
        return matches.get(0);
    }

    private static int lineAt(String content, int offset) {
        return 1 + (int) content.chars().limit(offset).filter(c -> c == '\n').count();
    }

    private static String numbered(List<String> lines, int first, int last) {
        return IntStream.rangeClosed(Math.max(1, first), Math.min(lines.size(), last))
                .mapToObj(number -> "\n" + String.format(Locale.ROOT, "%6d\t%s", number, lines.get(number - 1)))
                .collect(Collectors.joining());
    }

    private static ToolResult report(MemoryResult result, String snippet) {
        if (!result.applied()) {
            return ToolResult.error(result.detail()
                    + result.suggestedEviction()
                            .map(path -> " Consider " + path + ".")
                            .orElse(""));
        }
        return ToolResult.of(result.detail()
                + result.evicted()
                        .map(path -> " To make room, " + path + " was dropped.")
                        .orElse("")
                + snippet);
    }

    private static <T> T given(@Nullable T value, String argument) {
        if (value == null) {
            throw new InvalidInputException(argument, "is required for this command");
        }
        return value;
    }
}
