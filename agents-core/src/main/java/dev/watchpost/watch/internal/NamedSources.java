package dev.watchpost.watch.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Slugs;
import dev.watchpost.internal.Spelling;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolContext;
import dev.watchpost.tool.ToolResult;
import dev.watchpost.tool.internal.ForwardingTool;
import dev.watchpost.trigger.TriggerKind;
import dev.watchpost.watch.Similar;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A runtime's usual data, and further sources by name. What a named source brings is known by its name too: the tool
 * {@code billing_query_data}, and the kind of trigger {@code billing.poll}.
 */
public record NamedSources(@Nullable WatchSource usual, Map<String, WatchSource> others) implements WatchSource {
    /** The source that a watch query runs on. */
    public static WatchSource choose(WatchSource data, Optional<String> name) {
        return name.map(data::named).orElse(data);
    }

    /** What a builder has so far, with this as its usual data. */
    public static WatchSource withUsual(@Nullable WatchSource before, WatchSource usual) {
        return before instanceof NamedSources sources ? new NamedSources(usual, sources.others) : usual;
    }

    /** What a builder has so far, with one more source. */
    public static WatchSource with(@Nullable WatchSource before, String name, WatchSource source) {
        NamedSources sources = before instanceof NamedSources several ? several : new NamedSources(before, Map.of());
        Map<String, WatchSource> others = new TreeMap<>(sources.others);
        others.put(Slugs.checked("data", name), requireNonNull(source, "source"));
        return new NamedSources(sources.usual, others);
    }

    @Override
    public WatchSource named(String name) {
        WatchSource source = others.get(name);
        if (source == null) {
            throw new InvalidInputException(
                    "",
                    "the runtime has no data named " + Spelling.quote(name) + "; "
                            + Spelling.advice(name, others.keySet()));
        }
        return source;
    }

    @Override
    public List<Tool> tools() {
        List<Tool> tools = new ArrayList<>(usual == null ? List.of() : usual.tools());
        others.forEach((name, source) -> {
            List<Tool> own = source.tools();
            Pattern mentions = Pattern.compile(own.stream()
                    .map(tool -> Pattern.quote(tool.name()))
                    .collect(Collectors.joining("|", "\\b(?:", ")\\b")));
            own.forEach(tool -> tools.add(new Prefixed(name + "_", tool, mentions)));
        });
        return tools;
    }

    @Override
    public Map<String, TriggerKind> triggerKinds() {
        Map<String, TriggerKind> kinds = new HashMap<>(usual == null ? Map.of() : usual.triggerKinds());
        others.forEach(
                (name, source) -> source.triggerKinds().forEach((kind, code) -> kinds.put(name + "." + kind, code)));
        return kinds;
    }

    @Override
    public void check(String sql) {
        requireUsual().check(sql);
    }

    @Override
    public void stream(WatchRequest request, Predicate<ObjectNode> receiver) {
        requireUsual().stream(request, receiver);
    }

    @Override
    public int streamEach(List<WatchRequest> requests, BiPredicate<WatchRequest, ObjectNode> receiver) {
        return requireUsual().streamEach(requests, receiver);
    }

    @Override
    public List<String> columns(WatchRequest request) {
        return requireUsual().columns(request);
    }

    @Override
    public void checkSimilar(Similar search) {
        requireUsual().checkSimilar(search);
    }

    @Override
    public List<ObjectNode> findSimilar(Similar search, String text, WatchRequest origin) {
        return requireUsual().findSimilar(search, text, origin);
    }

    private WatchSource requireUsual() {
        if (usual == null) {
            throw new InvalidInputException(
                    "", "the runtime has only named data; add 'data:' with one of " + others.keySet());
        }
        return usual;
    }

    /** A tool under its source's name, which its words for the model use for it and its siblings too. */
    private record Prefixed(String prefix, Tool tool, Pattern mentions) implements ForwardingTool {
        @Override
        public String name() {
            return prefix + tool.name();
        }

        @Override
        public String group() {
            return prefix + tool.group();
        }

        @Override
        public String description() {
            return renamed(tool.description());
        }

        @Override
        public String guidance() {
            return renamed(tool.guidance());
        }

        @Override
        public ToolResult call(JsonNode input, ToolContext context) {
            return tool.call(input, context);
        }

        private String renamed(String text) {
            return mentions.matcher(text).replaceAll(prefix + "$0");
        }
    }
}
