package dev.watchpost.spend.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Text;
import dev.watchpost.internal.document.Value;
import dev.watchpost.spend.Budget;

/** The {@code budget} field of an agent or a workflow. */
public final class Budgets {
    private Budgets() {}

    public static Budget read(Value value) {
        if (value.isPresent() && !value.json().isObject()) {
            value.problem("must say what it is counted over, as in budget: {per_run: 0.50, per_month: 20}");
            return Budget.none();
        }
        Budget budget = Budget.none();
        for (Budget.Period period : Budget.Period.values()) {
            Value limit = value.fields().get(Text.name(period));
            // A limit that was left blank must not read as no limit.
            if (value.fields().has(Text.name(period))) {
                budget = limit.required().applyTo(budget, Value::text, (before, text) -> before.with(period, text));
            }
        }
        return budget;
    }

    /** Sets or removes the field. Amounts are text, which no JSON reader turns into a binary fraction. */
    public static void write(Budget budget, ObjectNode definition) {
        definition.remove("budget");
        budget.limits()
                .forEach((period, limit) ->
                        definition.withObjectProperty("budget").put(Text.name(period), limit.toPlainString()));
    }
}
