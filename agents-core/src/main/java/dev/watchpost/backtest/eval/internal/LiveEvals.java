package dev.watchpost.backtest.eval.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.backtest.eval.Eval;
import dev.watchpost.backtest.eval.EvalReport;
import dev.watchpost.backtest.eval.EvalSet;
import dev.watchpost.backtest.eval.Evals;
import dev.watchpost.backtest.internal.Live;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.store.Query;
import java.util.List;

/** {@link Evals} on a live runtime. */
public record LiveEvals(Live live) implements Evals {
    @Override
    public EvalSet cut(Query runs) {
        List<JsonNode> cases = new CaseExtractor(live).cut(runs);
        if (cases.isEmpty()) {
            throw new InvalidInputException(
                    "runs", "none that match succeeded with a model and still have a transcript");
        }
        return EvalSet.of(cases);
    }

    @Override
    public EvalReport run(Eval eval) {
        return new EvalSession(live, (EvalPlan) eval).run();
    }
}
