package dev.watchpost.internal.document;

import static java.util.Objects.requireNonNullElse;

import dev.watchpost.error.InvalidInputException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Hands text to SnakeYAML within the limits, and puts its complaints in words that say what to change. */
final class YamlText {
    /** Comes with text copied from a web page. It looks like a space, and to YAML it is a letter. */
    static final char NO_BREAK_SPACE = '\u00A0';

    static final String NO_BREAK_ADVICE = "has a no-break space (U+00A0) where YAML needs a plain one; type it again";

    /** How much text may be parsed in all while tabs are replaced, in code points. */
    private static final int REPARSE_BUDGET = 4 * Document.MAX_LENGTH;

    /** Enough of a line to see a comment in, so that a very long one costs no more. */
    private static final int LOOK_AHEAD = 120;

    private static final Pattern CURLY_START = Pattern.compile("(^|[:,\\[{-])\\s*+[“”„«‘‚]");
    private static final Pattern NO_BREAK_AFTER_KEY = Pattern.compile("[ -]*+[\\w.]++:" + NO_BREAK_SPACE);
    private static final Pattern CURLY_END = Pattern.compile("[^\"'#]*+(\"[^\"“]*+|'[^'‘]*+)(?<=[”’])\\s*+");

    private final Document document;
    private final int[] points; // SnakeYAML's marks count code points.
    private final Map<Integer, String> tagsByStart = new HashMap<>();
    private final Set<String> aliases = new HashSet<>();

    YamlText(Document document, String text) {
        this.document = document;
        this.points = text.codePoints().toArray();
    }

    /** The node graph; null if the text is blank or all comments. */
    @Nullable
    Node compose() {
        LoaderOptions options = new LoaderOptions();
        options.setMaxAliasesForCollections(Document.MAX_ALIASES);
        options.setNestingDepthLimit(Document.MAX_DEPTH);
        for (int parsed = 0; ; parsed += points.length) {
            try {
                return new Composer(new CountingParser(options), new Resolver(), options).getSingleNode();
            } catch (MarkedYAMLException e) {
                if (parsed > REPARSE_BUDGET || !replaceTabs(e.getProblemMark())) {
                    throw unreadable(e);
                }
            } catch (ReaderException e) {
                throw document.unreadable(
                        firstLineWith(e.getCodePoint()),
                        "has the control character U+%04X; remove it".formatted(e.getCodePoint()));
            } catch (YAMLException | NumberFormatException e) { // The second comes from an escape past Unicode.
                throw document.unreadable(0, "not valid YAML: " + e.getMessage());
            }
        }
    }

    /**
     * YAML allows tabs between tokens, but SnakeYAML stops at them. Replacing only those that it stops at leaves the
     * ones inside values as they are.
     */
    private boolean replaceTabs(Mark mark) {
        if (!isTab(mark.getIndex()) || indents(mark)) {
            return false;
        }
        for (int i = mark.getIndex(); isTab(i); i++) {
            points[i] = ' ';
        }
        return true;
    }

    private boolean isTab(int index) {
        return index < points.length && points[index] == '\t';
    }

    private boolean indents(Mark mark) {
        String rest = restOfLine(mark).strip();
        return startOfLine(mark).isBlank() && !rest.isEmpty() && !rest.startsWith("#");
    }

    private InvalidInputException unreadable(MarkedYAMLException e) {
        int line = e.getProblemMark().getLine() + 1;
        // After these mistakes a value runs on, and the parser complains of a later line.
        List<String> lines =
                new String(points, 0, points.length).lines().limit(line).toList();
        for (int i = 0; i < lines.size(); i++) {
            if (CURLY_END.matcher(lines.get(i)).matches()) {
                return document.unreadable(i + 1, YamlTraps.CURLY_ADVICE);
            }
            if (NO_BREAK_AFTER_KEY.matcher(lines.get(i)).lookingAt()) {
                return document.unreadable(i + 1, NO_BREAK_ADVICE);
            }
        }
        return document.unreadable(line, explain(e));
    }

    private String explain(MarkedYAMLException e) {
        Mark at = e.getProblemMark();
        String problem = e.getProblem();
        String context = requireNonNullElse(e.getContext(), "");
        if ((startOfLine(at) + restOfLine(at)).matches(" *\t.*")) {
            return "is indented with a tab, which YAML does not allow; use spaces";
        }
        if (hasNoBreakSpace(at) || hasNoBreakSpace(e.getContextMark())) {
            return NO_BREAK_ADVICE;
        }
        if (CURLY_START.matcher(startOfLine(at)).find()) {
            return YamlTraps.CURLY_ADVICE;
        }
        if (restOfLine(at).startsWith("```")) {
            return "has a Markdown code fence, which is no part of YAML; remove it";
        }
        if (context.contains("alias") || problem.contains("undefined alias")) {
            return "a value that starts with * is a YAML alias, and this one names no anchor; put the value in quotes";
        }
        if (problem.contains("indicator") && startOfLine(at).matches(".*: +>[0-9]*")) {
            return "YAML reads > as the start of a block of text; write a threshold as the number alone, and a comparison as {gt: N}";
        }
        if (problem.contains("mapping values are not allowed")) {
            return "has a ': ' where no key can be; put the value in quotes, or mend the indentation";
        }
        if (problem.contains("expected <block end>")) {
            return startOfLine(at).isBlank()
                    ? "is not indented like the keys or list items that it belongs with"
                    : "goes on after a closing quote or bracket; put the value in quotes";
        }
        if (problem.contains("cannot start any token") && !isTab(at.getIndex())) {
            return "YAML allows no value to start with " + Character.toString(points[at.getIndex()])
                    + "; put the value in quotes";
        }
        Mark start = e.getContextMark();
        boolean startedEarlier = start != null && start.getLine() != at.getLine();
        return "not valid YAML: " + problem
                + (startedEarlier ? " (" + context + " from line " + (start.getLine() + 1) + ")" : "");
    }

    private boolean hasNoBreakSpace(@Nullable Mark mark) {
        return mark != null && (startOfLine(mark) + restOfLine(mark)).indexOf(NO_BREAK_SPACE) >= 0;
    }

    private String startOfLine(Mark mark) {
        int length = Math.min(mark.getColumn(), mark.getIndex());
        return new String(points, mark.getIndex() - length, length);
    }

    String restOfLine(Mark mark) {
        int length = Math.min(LOOK_AHEAD, points.length - mark.getIndex());
        return new String(points, mark.getIndex(), length).lines().findFirst().orElse("");
    }

    /** A node's source, with its quotes, tag and line breaks. */
    String typed(Node node) {
        int start = node.getStartMark().getIndex();
        return new String(points, start, node.getEndMark().getIndex() - start);
    }

    /** The tag that was typed in front of a node. The node's own may be one that SnakeYAML inferred. */
    Optional<String> tagOf(Node node) {
        return Optional.ofNullable(tagsByStart.get(node.getStartMark().getIndex()));
    }

    boolean hasAlias(String anchor) {
        return aliases.contains(anchor);
    }

    private int firstLineWith(int point) {
        return 1
                + (int) Arrays.stream(points)
                        .takeWhile(other -> other != point)
                        .filter(other -> other == '\n')
                        .count();
    }

    /** Stops at the limit on values while the graph is still small: half a million nodes fill a small heap. */
    private final class CountingParser extends ParserImpl {
        /** A value has at most a key, a start and an end; the stream and the document have four events of their own. */
        private static final int MAX_EVENTS = 3 * Document.MAX_VALUES + 4;

        private int events;

        CountingParser(LoaderOptions options) {
            super(new StreamReader(new String(points, 0, points.length)), options);
        }

        @Override
        public Event getEvent() {
            if (++events > MAX_EVENTS) {
                throw document.tooManyValues(0);
            }
            Event event = super.getEvent();
            if (event instanceof ScalarEvent scalar && scalar.getTag() != null) {
                tagsByStart.put(event.getStartMark().getIndex(), scalar.getTag());
            } else if (event instanceof CollectionStartEvent start && start.getTag() != null) {
                tagsByStart.put(event.getStartMark().getIndex(), start.getTag());
            } else if (event instanceof AliasEvent alias) {
                aliases.add(alias.getAnchor());
            }
            return event;
        }
    }
}
