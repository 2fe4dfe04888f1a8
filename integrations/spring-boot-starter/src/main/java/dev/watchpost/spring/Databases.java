package dev.watchpost.spring;

import static dev.watchpost.spring.WatchpostProperties.ifSet;
import static dev.watchpost.spring.WatchpostProperties.resolved;
import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.time.BusinessDays;
import dev.watchpost.tools.BusinessCalendar;
import dev.watchpost.tools.SqlData;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.sql.DataSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.util.ClassUtils;

/** The databases that Watchpost uses. A pool of its own is no bean, or Boot would not make the application's. */
final class Databases implements AutoCloseable {
    private static final int POOL_SIZE = 5;

    private final ObjectProvider<DataSource> applications;
    private final List<HikariDataSource> pools = new CopyOnWriteArrayList<>();

    Databases(ObjectProvider<DataSource> applications) {
        this.applications = applications;
    }

    static boolean hasSpringJdbc() {
        return ClassUtils.isPresent(
                "org.springframework.jdbc.datasource.ConnectionHolder", Databases.class.getClassLoader());
    }

    JdbcStore store(WatchpostProperties.Storage settings) {
        JdbcStore store = settings.file() == null
                ? JdbcStore.of(ofApplication("watchpost.store.file"))
                : JdbcStore.sqlite(settings.file());
        store = settings.prefix() == null ? store : store.withPrefix(settings.prefix());
        return settings.migrate() ? store : store.withoutMigrations();
    }

    SqlData data(String property, WatchpostProperties.Data settings, BusinessDays calendar) {
        if (settings.allow().isEmpty()) {
            throw new InvalidInputException(property + ".allow", "must name at least one view that agents may read");
        }
        SqlData.Builder data = SqlData.readOnly(dataSource(property, settings))
                .allow(settings.allow().toArray(String[]::new));
        ifSet(settings.timeLimit(), data::timeLimit);
        if (calendar instanceof BusinessCalendar days) {
            data.calendar(days);
        }
        return data.build();
    }

    private DataSource dataSource(String property, WatchpostProperties.Data settings) {
        if (settings.url() == null) {
            if (settings.username() != null || settings.password() != null) {
                throw new InvalidInputException(property + ".url", "is needed to connect as another user");
            }
            return ofApplication(property + ".url");
        }
        HikariDataSource pool = new HikariDataSource();
        pools.add(pool);
        pool.setPoolName(property);
        pool.setMaximumPoolSize(POOL_SIZE);
        pool.setJdbcUrl(resolved(property + ".url", settings.url()));
        ifSet(settings.username(), pool::setUsername);
        ifSet(settings.password(), password -> pool.setPassword(resolved(property + ".password", password)));
        return pool;
    }

    private DataSource ofApplication(String otherwise) {
        DataSource pool = applications.getIfUnique();
        if (pool == null) {
            throw new InvalidInputException(
                    otherwise, "is needed, since the application has no single or primary DataSource");
        }
        // Watchpost begins and ends transactions of its own, which must not be the caller's.
        return hasSpringJdbc() && pool instanceof TransactionAwareDataSourceProxy proxy
                ? requireNonNull(proxy.getTargetDataSource())
                : pool;
    }

    @Override
    public void close() {
        pools.forEach(HikariDataSource::close);
    }
}
