package dev.watchpost.tools.internal.sql;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Decides which MySQL and MariaDB functions a query may call. A read-only transaction does not stop one from sleeping,
 * taking a lock or reading with its definer's rights, and loadable ones are in no catalog that a reader can see. So
 * whatever stands before a bracket must be listed here, and must not also be the name of a stored function.
 */
final class MySqlFunctions {
    private static final Set<String> KEYWORDS = words("""
            against all and any as between binary both by case char character datetime decimal distinct div double else
            except exists float from having in intersect interval is join lateral leading like match not on or over
            regexp rlike row select some straight_join then trailing union using values varchar when where xor""");

    private static final Set<String> HARMLESS = words("""
            avg bit_and bit_or count group_concat json_arrayagg json_objectagg max median min std stddev stddev_pop
            stddev_samp sum var_pop var_samp variance any_value
            cume_dist dense_rank first_value lag last_value lead nth_value ntile percent_rank percentile_cont
            percentile_disc rank row_number
            cast coalesce convert greatest if ifnull isnull least nullif
            abs ceil ceiling conv crc32 exp floor ln log log10 log2 mod pi pow power rand round sign sqrt truncate
            ascii bin_to_uuid bit_length char_length character_length concat concat_ws elt field find_in_set format
            from_base64 hex insert instr lcase left length locate lower lpad ltrim md5 mid octet_length position quote
            regexp_instr regexp_like regexp_replace regexp_substr repeat replace reverse right rpad rtrim sha1 sha2 soundex
            space strcmp substr substring substring_index to_base64 trim ucase unhex upper uuid_to_bin
            adddate addtime convert_tz curdate current_date current_time current_timestamp curtime date date_add
            date_format date_sub datediff day dayname dayofmonth dayofweek dayofyear extract from_days from_unixtime hour
            last_day makedate maketime microsecond minute month monthname now quarter sec_to_time second str_to_date
            subdate subtime time time_format time_to_sec timediff timestamp timestampadd timestampdiff to_days to_seconds
            unix_timestamp utc_date utc_time utc_timestamp week weekday weekofyear year yearweek
            json_array json_contains json_contains_path json_extract json_keys json_length json_object json_overlaps
            json_query json_quote json_search json_type json_unquote json_valid json_value""");

    private MySqlFunctions() {}

    /** Asks the catalog each time, since a function may be created after a query has been checked. */
    static List<String> unsafe(Connection connection, CheckedQuery query) throws SQLException {
        Set<String> stored = names(
                connection, "SELECT routine_name FROM information_schema.routines WHERE routine_schema = database()");
        // Some versions let a table win over an outer WITH query of its name, where the guard has it the other way.
        if (!query.withNames().isEmpty()) {
            Set<String> tables = names(
                    connection, "SELECT table_name FROM information_schema.tables WHERE table_schema = database()");
            query.withNames().stream().filter(tables::contains).findFirst().ifPresent(name -> {
                throw SqlGuard.refusal("gives a WITH query the name of a table, " + name + ". Choose another name");
            });
        }
        return query.calls().stream()
                .filter(name -> stored.contains(name) || !(HARMLESS.contains(name) || KEYWORDS.contains(name)))
                .toList();
    }

    private static Set<String> names(Connection connection, String sql) throws SQLException {
        Set<String> names = new HashSet<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                names.add(rows.getString(1).toLowerCase(Locale.ROOT));
            }
        }
        return names;
    }

    private static Set<String> words(String text) {
        return Set.of(text.split("\\s+", -1));
    }
}
