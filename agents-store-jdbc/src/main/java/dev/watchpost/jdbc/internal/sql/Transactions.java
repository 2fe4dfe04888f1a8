package dev.watchpost.jdbc.internal.sql;

import java.util.function.Function;

/** Where statements run: in transactions of their own, or all in one that is open already. */
public interface Transactions {
    <T> T write(Function<Transaction, T> work);

    <T> T autoCommit(Function<Transaction, T> work);

    static Transactions within(Transaction open) {
        return new Transactions() {
            @Override
            public <T> T write(Function<Transaction, T> work) {
                return work.apply(open);
            }

            @Override
            public <T> T autoCommit(Function<Transaction, T> work) {
                return work.apply(open);
            }
        };
    }
}
