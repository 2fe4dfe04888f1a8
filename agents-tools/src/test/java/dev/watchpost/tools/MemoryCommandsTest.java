package dev.watchpost.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.watchpost.internal.Json;
import dev.watchpost.memory.MemoryEntry;
import dev.watchpost.testkit.FakeToolContext;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolResult;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemoryCommandsTest {
    private static final String NOTE = "/memories/notes/a.md";
    private static final String TEXT = "one\ntwo\nthree\nfour\nfive\n";
    private static final Tool TOOL = MemoryTools.anthropic();

    private final FakeToolContext context = FakeToolContext.builder().build();

    @BeforeEach
    void createANote() {
        run(Map.of("command", "create", "path", NOTE, "file_text", TEXT));
    }

    @Test
    void viewsNumberedLinesAndFolders() {
        assertThat(run(Map.of("command", "view", "path", NOTE, "view_range", List.of(4, -1))))
                .endsWith(":\n     4\tfour\n     5\tfive");
        assertThat(run(Map.of("command", "view", "path", "/memories")))
                .endsWith("\n24B\t/memories/\n0B\t/memories/core/\n24B\t/memories/notes/\n24B\t" + NOTE);
    }

    @Test
    void replacesAndInsertsTextAsItIs() {
        assertThat(run(Map.of("command", "str_replace", "path", NOTE, "old_str", "one", "new_str", "$1")))
                .endsWith(".\n     1\t$1\n     2\ttwo\n     3\tthree");
        run(Map.of("command", "insert", "path", NOTE, "insert_line", 0, "insert_text", "top\n"));
        run(Map.of("command", "insert", "path", NOTE, "insert_line", 6, "insert_text", "end"));

        assertThat(context.memory().view(NOTE)).contains("top\n$1\ntwo\nthree\nfour\nfive\nend\n");
    }

    @Test
    void renamesAcrossFoldersAndDeletesAFolder() {
        run(Map.of("command", "rename", "old_path", NOTE, "new_path", "/memories/core/a.md"));
        run(Map.of("command", "create", "path", NOTE, "file_text", "again"));
        run(Map.of("command", "delete", "path", "/memories/notes"));

        assertThat(context.memory().entries())
                .extracting(MemoryEntry::path, MemoryEntry::content)
                .containsExactly(tuple("/memories/core/a.md", TEXT));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"command": "create", "path": "NOTE", "file_text": ""}                      | already exists
            {"command": "create", "path": "/memories/../a.md", "file_text": ""}         | A path is
            {"command": "create", "path": "/memories/notes/b.md"}                       | file_text: is required
            {"command": "view", "path": "/memories/notes/b.md"}                         | does not exist
            {"command": "view", "path": "NOTE", "view_range": [9, 10]}                  | within 1 to 5
            {"command": "str_replace", "path": "NOTE", "old_str": "six"}                | does not appear
            {"command": "str_replace", "path": "NOTE", "old_str": "f"}                  | in lines [4, 5]
            {"command": "insert", "path": "NOTE", "insert_line": 6, "insert_text": "x"} | from 0 to 5
            {"command": "delete", "path": "/memories"}                                  | The folders are
            {"command": "rename", "old_path": "NOTE", "new_path": "NOTE"}               | already exists
            """)
    void aBadCommandNamesItsCauseAndChangesNothing(String arguments, String cause) {
        ToolResult result = context.call(TOOL, arguments.replace("NOTE", NOTE));

        assertThat(result.error()).isTrue();
        assertThat(result.content()).contains(cause);
        assertThat(context.memory().entries()).extracting(MemoryEntry::content).containsExactly(TEXT);
    }

    @Test
    void theSchemaSpellsArgumentsAsAnthropicDoes() {
        assertThat(TOOL.inputSchema().get("properties").fieldNames())
                .toIterable()
                .contains("view_range", "file_text", "old_str", "new_path");
        assertThat(TOOL.inputSchema().get("required")).hasToString("[\"command\"]");
    }

    private String run(Map<String, Object> arguments) {
        ToolResult result = context.call(TOOL, Json.write(arguments));
        assertThat(result.error()).as(result.content()).isFalse();
        return result.content();
    }
}
