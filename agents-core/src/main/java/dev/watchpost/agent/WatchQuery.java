package dev.watchpost.agent;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Durations;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Slugs;
import dev.watchpost.internal.document.Fields;
import dev.watchpost.internal.document.Value;
import dev.watchpost.watch.Similar;
import dev.watchpost.watch.internal.WatchRows;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A query whose rows are subjects that may deserve a tag. Immutable. */
public final class WatchQuery {

    private static final Pattern COMMENT_OR_TEXT = Pattern.compile("--.*+|/\\*(?s:.*?)\\*/|'[^']*+'|\"[^\"]*+\"");
    private static final Pattern ROW_LIMIT =
            Pattern.compile("(?<![.\\w])(LIMIT\\s++[0-9]|FETCH\\s++(FIRST|NEXT)\\b)[^()]*+$", Pattern.CASE_INSENSITIVE);

    private final String tag;
    private final String sql;
    private final @Nullable String title;
    private final @Nullable String summary;
    private final @Nullable Similar similar;
    private final @Nullable String data;
    private final Rearm rearm;
    private final Duration pendingFor;

    private WatchQuery(
            String tag,
            String sql,
            @Nullable String title,
            @Nullable String summary,
            @Nullable Similar similar,
            @Nullable String data,
            Rearm rearm,
            Duration pendingFor) {
        this.tag = tag;
        this.sql = sql;
        this.title = title;
        this.summary = summary;
        this.similar = similar;
        this.data = data;
        this.rearm = rearm;
        this.pendingFor = pendingFor;
    }

    /**
     * A query for one tag.
     *
     * @param tag a bare flag key such as {@code three-plus-agents}
     * @param sql one SELECT with a column named {@code subject}
     * @throws InvalidInputException if the tag is malformed or the SQL is blank
     */
    public static WatchQuery of(String tag, String sql) {
        return new WatchQuery(
                Slugs.checked("tag", tag), notBlank("sql", sql), null, null, null, null, Rearm.never(), Duration.ZERO);
    }

    /**
     * This query with a title for its alerts, in which <code>{column}</code> stands for that column of the row. Columns
     * match in any letter case, NULL is empty, and braces in the row's own text stay. A column that the query does not
     * return is an error. Without a title, alerts have the tag for one.
     */
    public WatchQuery withTitle(String template) {
        return new WatchQuery(tag, sql, notBlank("title", template), summary, similar, data, rearm, pendingFor);
    }

    /** This query with a summary for its alerts, filled in like the title. */
    public WatchQuery withSummary(String template) {
        return new WatchQuery(tag, sql, title, notBlank("summary", template), similar, data, rearm, pendingFor);
    }

    /**
     * This query with a search for tickets like each row's {@code text} column. A row gains the column {@code similar},
     * or drops out if the search keeps no candidate. In a title, <code>{similar}</code> stands for their subjects.
     */
    public WatchQuery withSimilar(Similar search) {
        return new WatchQuery(tag, sql, title, summary, requireNonNull(search, "search"), data, rearm, pendingFor);
    }

    /** This query on the source that the runtime has under this name, in place of its usual data. */
    public WatchQuery withData(String name) {
        return new WatchQuery(tag, sql, title, summary, similar, Slugs.checked("data", name), rearm, pendingFor);
    }

    /** This query with a rule for when a subject may be alerted on again. */
    public WatchQuery withRearm(Rearm rule) {
        return new WatchQuery(tag, sql, title, summary, similar, data, requireNonNull(rule, "rule"), pendingFor);
    }

    /** This query with a time for which a row must keep matching before it is alerted on: {@code for} in a file. */
    public WatchQuery withPendingFor(Duration time) {
        return new WatchQuery(tag, sql, title, summary, similar, data, rearm, Durations.notNegative("for", time));
    }

    /** The flag key, without the agent's namespace. */
    public String tag() {
        return tag;
    }

    /** The SQL, with its placeholders. */
    public String sql() {
        return sql;
    }

    /** The title's template. */
    public Optional<String> title() {
        return Optional.ofNullable(title);
    }

    /** The summary's template. */
    public Optional<String> summary() {
        return Optional.ofNullable(summary);
    }

    /** The search for tickets like each row. */
    public Optional<Similar> similar() {
        return Optional.ofNullable(similar);
    }

    /** The name of the source that it runs on; empty for the runtime's usual data. */
    public Optional<String> data() {
        return Optional.ofNullable(data);
    }

    /** When a subject may be alerted on again; by default, never. */
    public Rearm rearm() {
        return rearm;
    }

    /** How long a row must keep matching; zero by default. */
    public Duration pendingFor() {
        return pendingFor;
    }

    /** Whether the statement ends in a clause that leaves rows out. One in a subquery has a bracket after it. */
    boolean limitsRows() {
        return ROW_LIMIT.matcher(COMMENT_OR_TEXT.matcher(sql).replaceAll(" ")).find();
    }

    boolean narrowsToSubject() {
        return WatchRows.narrowsToSubject(sql);
    }

    /** The query; null if its tag or SQL has a problem. */
    static @Nullable WatchQuery read(Fields fields, String slug) {
        Optional<String> tag = fields.get("tag").required().parsed(text -> FlagKeys.bare(text, slug));
        Optional<String> sql = SqlText.read(fields.get("sql").required());
        String title = fields.get("title").freeText().orElse(null);
        String summary = fields.get("summary").freeText().orElse(null);
        Similar similar = readSimilar(fields.get("similar")).orElse(null);
        Rearm rearm = Rearm.read(fields);
        Duration pendingFor = fields.get("for").duration().orElse(Duration.ZERO);
        for (String key : List.of("severity", "to")) {
            if (fields.has(key)) {
                fields.get(key)
                        .problem("belongs in the alerts block, as in alerts: {tags: {" + tag.orElse("my-tag") + ": {"
                                + key + ": …}}}");
            }
        }
        String data =
                fields.get("data").parsed(name -> Slugs.checked("data", name)).orElse(null);
        return tag.isPresent() && sql.isPresent()
                ? new WatchQuery(tag.get(), sql.get(), title, summary, similar, data, rearm, pendingFor)
                : null;
    }

    private static Optional<Similar> readSimilar(Value block) {
        if (!block.isPresent()) {
            return Optional.empty();
        }
        Fields fields = block.fields();
        Optional<String> among = SqlText.read(fields.get("among").required());
        Similar search = Similar.among(among.orElse("missing"));
        search = fields.get("top").applyTo(search, Value::integer, Similar::withTop);
        search = fields.get("min").applyTo(search, Value::share, Similar::withMin);
        return among.isPresent() ? Optional.of(search) : Optional.empty();
    }

    ObjectNode toJson() {
        ObjectNode json = Json.object().put("tag", tag);
        title().ifPresent(template -> json.put("title", template));
        summary().ifPresent(template -> json.put("summary", template));
        similar()
                .ifPresent(search -> json.putObject("similar")
                        .put("among", search.among())
                        .put("top", search.top())
                        .put("min", search.min()));
        data().ifPresent(name -> json.put("data", name));
        rearm.writeTo(json);
        if (!pendingFor.isZero()) {
            json.put("for", Durations.format(pendingFor));
        }
        return json.put("sql", sql);
    }

    private static String notBlank(String setting, String text) {
        if (text.isBlank()) {
            throw new InvalidInputException(setting, "must not be blank");
        }
        return text.strip();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof WatchQuery that && toJson().equals(that.toJson());
    }

    @Override
    public int hashCode() {
        return Objects.hash(tag, sql, title, summary, similar, data, rearm, pendingFor);
    }

    @Override
    public String toString() {
        return "WatchQuery[" + tag + "]";
    }
}
