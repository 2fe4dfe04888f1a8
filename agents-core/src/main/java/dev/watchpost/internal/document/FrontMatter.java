package dev.watchpost.internal.document;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Text;
import java.util.List;

/**
 * A Markdown file that starts with YAML between two {@code ---} lines. Spaces at the ends of lines are dropped, so an
 * editor that adds or trims them changes nothing.
 *
 * @param header the YAML, with the line numbers of the whole file
 * @param body what follows it, without the blank space around it
 */
public record FrontMatter(Document header, String body) {
    /** Splits a file's text, or throws {@link InvalidInputException} if it has no front matter. */
    public static FrontMatter split(String fileName, String text) {
        List<String> lines = TextFiles.normalize(fileName, text)
                .lines()
                .map(String::stripTrailing)
                .toList();
        int open = (int) lines.stream().takeWhile(String::isBlank).count();
        if (open == lines.size()) {
            throw new InvalidInputException(fileName, "is empty");
        }
        if (!isFence(lines.get(open).strip())) {
            throw new InvalidInputException(
                    fileName + ":" + (open + 1),
                    "must start with front matter: a line of ---, the settings, and another ---");
        }
        int close = open + 1;
        while (close < lines.size() && !isFence(lines.get(close))) {
            close++;
        }
        if (close == lines.size()) {
            throw new InvalidInputException(
                    fileName + ":" + (open + 1),
                    "the front matter that starts here never ends; add a line of --- after the settings");
        }
        if (lines.subList(open + 1, close).stream().allMatch(String::isBlank)
                && holdsSettings(lines.subList(close + 1, lines.size()))) {
            throw new InvalidInputException(
                    fileName + ":" + (close + 1),
                    "this second --- ends the front matter, so the settings below it would be taken for text; remove it");
        }
        String yaml = "\n".repeat(open + 1) + String.join("\n", lines.subList(open + 1, close));
        String body = String.join("\n", lines.subList(close + 1, lines.size()));
        return new FrontMatter(Document.yaml(fileName, yaml), Text.clean(body).strip());
    }

    /** Whether these lines start with a setting and have a fence, as pasted YAML with a --- of its own leaves them. */
    private static boolean holdsSettings(List<String> lines) {
        return lines.stream().anyMatch(FrontMatter::isFence)
                && lines.stream()
                        .filter(line -> !line.isBlank() && !line.startsWith("#"))
                        .limit(1)
                        .anyMatch(line -> line.matches("[a-z_]+:( .*)?"));
    }

    private static boolean isFence(String line) {
        return line.length() >= 3 && line.chars().allMatch(c -> c == '-');
    }
}
