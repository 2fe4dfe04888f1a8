package dev.watchpost.backtest;

import dev.watchpost.agent.WatchQuery;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;

/** One tenant's backtests. Thread-safe. Hosts use this; they do not implement it. */
public interface Backtests {
    /**
     * Runs a backtest on the calling thread. It calls the runtime's models and its tools that have no outside effect,
     * and changes nothing that is live.
     *
     * @throws InvalidInputException if an agent needs what this runtime lacks, or a scratch store is not empty
     */
    BacktestReport run(Backtest backtest);

    /** Keeps a report for this tenant until it is deleted. Saving it again does nothing. */
    void save(BacktestReport report);

    /** A saved report, or {@link NotFoundException}. Subjects that were erased since are gone from it. */
    BacktestReport get(String id);

    /** The saved reports, newest first, each read in full. They cannot be filtered. */
    Page<BacktestReport> list(Query query);

    /** Removes a saved report, or throws {@link NotFoundException}. */
    void delete(String id);

    /**
     * Makes a watch query, with a title, of the SQL that an agent has stored in its memory. Nothing is saved. The
     * subject is the first of the columns {@code conversation_id}, {@code ticket_id}, {@code id} and {@code subject}
     * that the SQL returns.
     *
     * <p>The SQL may be in a code block, in backticks or bare, and is run once to see that it works. A closing {@code
     * LIMIT} is dropped, since tagged rows would fill it for ever.
     *
     * @param path the entry; if it holds several queries, the one that the tag introduces is taken
     * @param tag the flag key that the query's rows are to get
     * @throws NotFoundException if there is no such agent or entry
     * @throws InvalidInputException if the entry holds no query that runs, or it is unclear which is meant
     */
    WatchQuery proposeWatch(String agent, String path, String tag);

    /** The same, for SQL whose subject is in another column. */
    WatchQuery proposeWatch(String agent, String path, String tag, String subjectColumn);
}
