package dev.watchpost.benchmarks.pipeline;

import dev.dbos.transact.DBOS;
import dev.dbos.transact.config.DBOSConfig;
import dev.dbos.transact.workflow.Workflow;
import javax.sql.DataSource;

/** DBOS with workflows that do nothing. They start at once in this process, which is faster than its queues. */
public final class DbosEngine implements Engine {
    /** DBOS reaches a workflow through a proxy of its interface. */
    public interface Work {
        void perform(int item);
    }

    /** The workflow. */
    public record Nothing(Tally tally) implements Work {
        @Override
        @Workflow
        public void perform(int item) {
            tally.done(item);
        }
    }

    private final DBOS dbos;
    private final Work work;

    DbosEngine(DataSource pool, Tally tally) {
        dbos = new DBOS(DBOSConfig.defaults("benchmark").withDataSource(pool));
        work = dbos.registerProxy(Work.class, new Nothing(tally));
        dbos.launch();
    }

    @Override
    public void submit(int item) {
        dbos.startWorkflow(() -> work.perform(item));
    }

    @Override
    public void close() {
        dbos.close();
    }
}
