package dev.watchpost.demo.log;

import java.util.List;
import java.util.regex.Pattern;

/** Reads a cell that lists tags. */
final class Tags {
    private static final Pattern SEPARATOR = Pattern.compile("[,;|、\\v]");

    /** A database or a script writes a list as {@code ["a", "b"]}, {@code ['a', 'b']} or <code>{a,b}</code>. */
    private static final Pattern LIST = Pattern.compile("(?s)\\[\\s*+([\"'].*[\"'])?\\s*]|\\{([^{}]*)}");

    private static final Pattern LIST_SYNTAX = Pattern.compile("^\\s*+[\\[{]?\\s*+[\"']?|[\"']?\\s?[]}]?$");

    private Tags() {}

    /** The distinct tags, in lower case. */
    static List<String> of(String cell) {
        boolean list = LIST.matcher(cell).matches();
        return SEPARATOR
                .splitAsStream(Cells.narrow(cell))
                .map(tag -> Cells.keyword(list ? LIST_SYNTAX.matcher(tag).replaceAll("") : tag))
                .filter(tag -> !tag.isEmpty())
                .distinct()
                .toList();
    }
}
