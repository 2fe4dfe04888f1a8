package dev.watchpost.similar;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.doctor.Checkable;
import dev.watchpost.doctor.Checkup;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.tool.Tool;
import dev.watchpost.trigger.TriggerKind;
import dev.watchpost.watch.Similar;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The host's data, able to find tickets about the same issue: through a watch query's {@code similar}, and the tool
 * {@code find_similar}. Give it to the runtime in place of the data that it wraps, which still runs every query.
 * Thread-safe.
 *
 * <pre>{@code
 * builder.data(SimilarTickets.over(sqlData).build());
 * }</pre>
 */
public final class SimilarTickets implements WatchSource, Checkable {
    private final WatchSource data;
    private final Search search;
    private final List<Tool> tools;

    private SimilarTickets(Builder builder) {
        data = builder.data;
        Embeddings embeddings =
                builder.model == null ? null : new Embeddings(builder.model, builder.timeLimit, builder.cacheBytes);
        search = new Search(data, builder.maxCandidates, builder.cacheBytes, embeddings);
        tools = Stream.concat(data.tools().stream(), Stream.of(new FindSimilarTool(search).tool()))
                .toList();
    }

    /** Starts with ranking by words alone, which needs no model or key. */
    public static Builder over(WatchSource data) {
        return new Builder(requireNonNull(data, "data"));
    }

    @Override
    public List<Tool> tools() {
        return tools;
    }

    @Override
    public Map<String, TriggerKind> triggerKinds() {
        return data.triggerKinds();
    }

    @Override
    public WatchSource named(String name) {
        return data.named(name);
    }

    @Override
    public void check(String sql) {
        data.check(sql);
    }

    @Override
    public void stream(WatchRequest request, Predicate<ObjectNode> receiver) {
        data.stream(request, receiver);
    }

    @Override
    public int streamEach(List<WatchRequest> requests, BiPredicate<WatchRequest, ObjectNode> receiver) {
        return data.streamEach(requests, receiver);
    }

    @Override
    public List<String> columns(WatchRequest request) {
        return data.columns(request);
    }

    @Override
    public void checkUp(Checkup checkup) {
        if (data instanceof Checkable checkable) {
            checkable.checkUp(checkup);
        }
    }

    @Override
    public void checkSimilar(Similar search) {
        data.check(search.among());
    }

    @Override
    public List<ObjectNode> findSimilar(Similar search, String text, WatchRequest origin) {
        return this.search.run(search, text, origin);
    }

    /** Says how to rank, and within what limits. Not thread-safe. */
    public static final class Builder {
        private final WatchSource data;
        private @Nullable Function<List<String>, List<float[]>> model;
        private Duration timeLimit = Duration.ofMinutes(1);
        private int maxCandidates = 20_000;
        private long cacheBytes = 64L << 20;

        private Builder(WatchSource data) {
            this.data = data;
        }

        /**
         * Adds an embedding model, so that a score is the mean of that by words and that by meaning.
         *
         * @param model gives a vector for each text, in order. It gets at most 64 texts of at most 600 characters, none
         *     blank, and must be thread-safe. The runtime's mask and budgets do not apply to it
         */
        public Builder embeddings(Function<List<String>, List<float[]>> model) {
            this.model = requireNonNull(model, "model");
            return this;
        }

        /** How long one call of the embedding model may take. By default a minute. */
        public Builder embeddingTimeLimit(Duration limit) {
            if (limit.isNegative() || limit.isZero() || limit.compareTo(Duration.ofDays(1)) > 0) {
                throw new InvalidInputException("embeddingTimeLimit", "must be more than nothing, and at most a day");
            }
            timeLimit = limit;
            return this;
        }

        /** The most rows that a search's query may return. By default 20,000. */
        public Builder maxCandidates(int rows) {
            if (rows < 1) {
                throw new InvalidInputException("maxCandidates", "must be at least 1");
            }
            maxCandidates = rows;
            return this;
        }

        /** The most bytes kept of the texts that have been seen: once for words, and once for vectors. By default 64 MB. */
        public Builder cacheBytes(long bytes) {
            if (bytes < 0) {
                throw new InvalidInputException("cacheBytes", "must not be negative");
            }
            cacheBytes = bytes;
            return this;
        }

        /** The data, with empty caches. */
        public SimilarTickets build() {
            return new SimilarTickets(this);
        }
    }
}
