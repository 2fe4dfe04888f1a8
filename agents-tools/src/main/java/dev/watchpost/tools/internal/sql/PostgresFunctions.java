package dev.watchpost.tools.internal.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides which PostgreSQL functions a query may call. A read-only transaction does not stop a function from changing
 * a setting, taking a lock, reading a file or running SQL that it is given as text, so a function is refused unless it
 * is known to be safe: built in or from an extension and immutable, or built in and listed here.
 */
final class PostgresFunctions {
    /** Not immutable, but what they depend on is the time, the zone, the locale, chance or a type's text form. */
    private static final String SAFE_BUILT_INS = """
            age array_to_json array_to_string bernoulli clock_timestamp concat concat_ws convert convert_from convert_to date
            date_add date_part date_subtract date_trunc extract format gen_random_uuid generate_series json_agg
            json_agg_strict json_build_array json_build_object json_object_agg json_to_record json_to_recordset
            jsonb_agg jsonb_agg_strict jsonb_build_array jsonb_build_object jsonb_object_agg jsonb_to_record
            jsonb_to_recordset length make_timestamptz money now numeric overlaps pg_typeof phraseto_tsquery
            plainto_tsquery quote_literal quote_nullable random row_to_json statement_timestamp system text time timestamp
            timeofday timestamptz timetz timezone to_char to_date to_json to_jsonb to_number to_timestamp to_tsquery to_tsvector
            transaction_timestamp ts_headline websearch_to_tsquery""";

    private static final String UNSAFE = """
            SELECT DISTINCT proname FROM pg_catalog.pg_proc p
            WHERE (proname = ANY ({names})
                OR proname = ANY ({names}) AND pronargs >= 1 AND pronargs - pronargdefaults <= 1)
              AND pg_catalog.pg_function_is_visible(oid)
              AND NOT CASE WHEN pronamespace = 'pg_catalog'::regnamespace
                THEN provolatile = 'i' OR proname = ANY ({safe})
                ELSE provolatile = 'i' AND EXISTS (
                  SELECT FROM pg_catalog.pg_depend
                  WHERE classid = 'pg_catalog.pg_proc'::regclass AND objid = p.oid AND deptype = 'e') END
            UNION
            SELECT proname FROM pg_catalog.pg_proc
            WHERE proname = ANY ({names}) AND pronamespace = 'pg_catalog'::regnamespace
              AND provolatile <> 'i' AND proname <> ALL ({safe})
            ORDER BY 1"""
            // A subquery hides the names from the planner, which would else plan anew, for a millisecond, on each call.
            .replace("{names}", "CAST((SELECT CAST(? AS name[])) AS name[])")
            .replace("{safe}", "CAST('{" + SAFE_BUILT_INS.replaceAll("\\s+", ",") + "}' AS name[])");

    private PostgresFunctions() {}

    /** Asks the catalog each time, since a function may be created after a query has been checked. */
    static List<String> unsafe(Connection connection, CheckedQuery query) throws SQLException {
        List<String> unsafe = new ArrayList<>();
        query.calls().stream().filter(name -> name.contains(".")).forEach(unsafe::add);
        try (PreparedStatement statement = connection.prepareStatement(UNSAFE)) {
            Object[] calls = query.calls().toArray();
            List<Object[]> parameters = List.of(calls, query.fields().toArray(), calls);
            for (int i = 0; i < parameters.size(); i++) {
                statement.setArray(i + 1, connection.createArrayOf("text", parameters.get(i)));
            }
            try (ResultSet names = statement.executeQuery()) {
                while (names.next()) {
                    unsafe.add(names.getString(1));
                }
            }
        }
        return unsafe;
    }
}
